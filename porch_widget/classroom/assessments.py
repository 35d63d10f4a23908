"""What the report needs to know of one game: its mistakes, and where it was lost."""

from collections import Counter
from typing import NamedTuple

from ..advice.habits import Theme
from ..advice.mistakes import Mistake, spot_mistake
from ..analysis.peeking import last_winnable_steps
from ..klondike import Game, HelpUsed
from ..solver.searching import COMPILED
from ..solver.steps import Steps
from ..text import facts, tr, tr_plural
from ..trainer.analysis import Analysis
from ..trainer.tallies import THEMES, count_steps
from .task_progress import home_in_words

MOST_MOVES_CHECKED = 1_000
"""For mistakes, in each game, so that one endless game cannot hold up the class."""

_NODES = 100_000 if COMPILED else 3_000
"""For finding the losing move: a fiftieth of a review's, since there is a class to get through."""
_THEMES = tuple(dict.fromkeys([*THEMES, *Theme]))
"""A move that breaks two habits counts for the first, so those that have a price lead."""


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
    if not game.won:
        return home_in_words(game.position.cards_home)
    # Translators: {count} is a number of moves.
    return tr_plural("won in {count}", "won in {count}", game.move_count)


def help_in_words(used: HelpUsed) -> str:
    kinds = [
        used.hints and tr_plural("{count} hint", "{count} hints", used.hints),
        used.coach and tr_plural("{count} coach's answer", "{count} coach's answers", used.coach),
        used.peeks and tr_plural("{count} peek", "{count} peeks", used.peeks),
        used.undos and tr_plural("{count} undo", "{count} undos", used.undos),
        used.seen_cards and tr("Seen cards"),
    ]
    return facts(*filter(None, kinds)) or tr("no help")
