"""What the results add up to. No total is stored, so none can drift from the results."""

from collections.abc import Sequence
from typing import Any, get_args

from ..klondike.rules import Scoring
from .results import Result

RECENT = 30

Statistics = dict[str, Any]


def summarise(results: Sequence[Result]) -> Statistics:
    """The figures for each draw and the best try of each daily deal, from results oldest first."""
    days: dict[str, list[Result]] = {}
    for result in results:
        if result.daily:
            days.setdefault(result.daily, []).append(result)
    return {
        "draws": {
            str(draw): _figures([result for result in results if result.draw == draw])
            for draw in (1, 3)
        },
        "daily": {day: _best_try(days[day]) for day in sorted(days)},
    }


def _figures(results: Sequence[Result]) -> Statistics:
    wins = [result for result in results if result.won]
    streak = best_streak = 0
    for result in results:
        streak = streak + 1 if result.won else 0
        best_streak = max(best_streak, streak)
    return {
        "played": len(results),
        "won": len(wins),
        "streak": streak,
        "best_streak": best_streak,
        "fewest_moves": min((win.moves for win in wins), default=None),
        # No time at all means that none was kept, and would be a best that nobody could beat.
        "best_seconds": min((win.seconds for win in wins if win.seconds), default=None),
        "best_score": {scoring: _best_score(results, scoring) for scoring in get_args(Scoring)},
        "recent": [_outline(result) for result in results[-RECENT:]],
    }


def _best_score(results: Sequence[Result], scoring: Scoring) -> int | None:
    scores = (result.score for result in results if result.scoring == scoring)
    return max((score for score in scores if score is not None), default=None)


def _best_try(tries: Sequence[Result]) -> Statistics:
    best = min(tries, key=lambda result: (-result.home, result.moves))
    return _outline(best) | {"seconds": best.seconds, "tries": len(tries)}


def _outline(result: Result) -> Statistics:
    return {"won": result.won, "moves": result.moves, "home": result.home}
