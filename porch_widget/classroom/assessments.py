"""What the report needs to know of one game: its mistakes, and where it was lost."""

from collections import Counter
from dataclasses import asdict
from typing import NamedTuple

from ..advice.habits import Theme
from ..advice.mistakes import Mistake, spot_mistake
from ..analysis.peeking import last_winnable_steps
from ..english import counted
from ..klondike import Game, HelpUsed
from ..solver.searching import COMPILED
from ..solver.steps import Steps
from ..trainer.analysis import Analysis
from ..trainer.tallies import THEMES, count_steps

MOST_MOVES_CHECKED = 1_000
"""For mistakes, in each game, so that one endless game cannot hold up the class."""

_NODES = 100_000 if COMPILED else 3_000
"""For finding the losing move: a fiftieth of a review's, since there is a class to get through."""
_THEMES = tuple(dict.fromkeys([*THEMES, *Theme]))
"""A move that breaks two habits counts for the first, so those that have a price lead."""
_HELP_NOUNS = {"hints": "hint", "coach": "coach's answer", "peeks": "peek", "undos": "undo"}


class Assessment(NamedTuple):
    analysis: Analysis
    mistakes: dict[int, Mistake]
    """By index into the game's moves. Every count of a class's mistakes is made from these."""
    lost_at: int | None = None
    """The index of the move that is proved to have lost the game."""
    winnable: bool = False
    """Whether it is proved that the game could be won from where it stands."""
    hopeless: bool = False
    """Whether it is proved that it never could."""

    @property
    def lapses(self) -> Counter[Theme]:
        return Counter(mistake.kind for mistake in self.mistakes.values())


def assess_steps(game: Game) -> Steps[Assessment]:
    checked = game if game.move_count <= MOST_MOVES_CHECKED else game.after(MOST_MOVES_CHECKED)
    counts, places = yield from count_steps(checked, _THEMES)
    mistakes: dict[int, Mistake] = {}
    for theme, indexes in places.items():
        for index in set(indexes) - mistakes.keys():
            if mistake := spot_mistake(*next(game.decisions(index)), theme=theme):
                mistakes[index] = mistake
    assessment = Assessment(Analysis.of(game, counts), dict(sorted(mistakes.items())))
    if game.won:
        return assessment
    last = yield from last_winnable_steps(game, _NODES)
    winnable, hopeless = last.move_count == game.move_count, last.lost_from == 0
    return assessment._replace(lost_at=last.losing_move, winnable=winnable, hopeless=hopeless)


def result_of(game: Game) -> str:
    return f"won in {game.move_count:,}" if game.won else f"{game.position.cards_home} home"


def why_lost(game: Game, assessment: Assessment | None) -> str | None:
    """None unless it is proved that the game cannot be won from where it stands."""
    if assessment and assessment.hopeless:
        return "this deal cannot be won"
    if assessment and assessment.lost_at is not None:
        move = game.after(assessment.lost_at).position.describe(game.moves[assessment.lost_at])
        return f"lost at move {assessment.lost_at + 1} ({move})"
    return None


def help_in_words(used: HelpUsed) -> str:
    counts = asdict(used)
    parts = [counted(counts[kind], noun) for kind, noun in _HELP_NOUNS.items() if counts[kind]]
    return ", ".join(parts + ["Seen cards"] * bool(used.seen_cards)) or "no help"
