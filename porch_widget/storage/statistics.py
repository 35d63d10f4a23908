"""What the results add up to. No total is stored, so none can drift from the results."""

from collections.abc import Iterable, Sequence
from typing import get_args

from ..klondike.rules import Scoring
from ..protocol import BestTry, Figures, Outline, Statistics
from .entry import Entry

RECENT = 30


def summarise(entries: Sequence[Entry], showing: str | None = None) -> Statistics:
    """The figures for each draw, and the best try of each daily deal, finished or not."""
    results = standing(entries, showing)
    days: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.daily:
            days.setdefault(entry.daily, []).append(entry)
    return {
        "draws": {
            str(draw): _figures([result for result in results if result.draw == draw])
            for draw in (1, 3)
        },
        "daily": {day: _best_try(days[day]) for day in sorted(days)},
    }


def has_ended(entry: Entry, showing: str | None) -> bool:
    """A stuck game is a loss once it is left, which the try that is `showing` has not been."""
    return entry.finished or (entry.status == "stuck" and entry.id != showing)


def standing(entries: Iterable[Entry], showing: str | None) -> list[Entry]:
    """Each try's first win, or else its first loss, oldest first."""
    results = (entry for entry in entries if has_ended(entry, showing))
    firsts: dict[str, Entry] = {}
    for result in sorted(results, key=lambda result: (not result.won, result.played)):
        firsts.setdefault(result.id, result)
    return sorted(firsts.values(), key=lambda result: result.played)


def _figures(results: Sequence[Entry]) -> Figures:
    wins = [result for result in results if result.won]
    stakes = [result.score or 0 for result in results if result.scoring == "vegas"]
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
        "vegas_balance": sum(stakes) if stakes else None,
        "recent": [_outline(result) for result in results[-RECENT:]],
    }


def _best_score(results: Sequence[Entry], scoring: Scoring) -> int | None:
    scores = (result.score for result in results if result.scoring == scoring)
    return max((score for score in scores if score is not None), default=None)


def _best_try(tries: Sequence[Entry]) -> BestTry:
    best = min(tries, key=lambda result: (-result.home, result.moves))
    count, first = len({one.id for one in tries}), min(one.played for one in tries)
    return {**_outline(best), "seconds": best.seconds, "tries": count, "first": first}


def _outline(result: Entry) -> Outline:
    return {"won": result.won, "moves": result.moves, "home": result.home}
