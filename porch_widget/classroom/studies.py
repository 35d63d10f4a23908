"""What the report needs to know of one game: its lapses, and where it was lost."""

from dataclasses import asdict
from typing import NamedTuple

from ..analysis.peek import last_winnable_steps
from ..english import counted
from ..klondike import Game, HelpUsed
from ..solver.steps import Steps
from ..trainer.analysis import Analysis, analysis_steps

_NODES = 100_000
"""For finding the losing move: a fiftieth of a review's, since there is a class to get through."""
_HELP_NOUNS = {"hints": "hint", "coach": "coach's answer", "peeks": "peek", "undos": "undo"}


class Study(NamedTuple):
    analysis: Analysis
    lost_at: int | None = None
    """The index of the move that is proved to have lost the game."""
    winnable: bool = False
    """Whether it is proved that the game could be won from where it stands."""
    hopeless: bool = False
    """Whether it is proved that it never could."""


def study_steps(game: Game) -> Steps[Study]:
    analysis = yield from analysis_steps(game, quick=True)
    if game.won:
        return Study(analysis)
    last = yield from last_winnable_steps(game, _NODES)
    return Study(
        analysis, last.losing_move, last.move_count == game.move_count, last.lost_from == 0
    )


def result_of(game: Game) -> str:
    return f"won in {game.move_count:,}" if game.won else f"{game.position.cards_home} home"


def why_lost(game: Game, study: Study | None) -> str | None:
    """None unless it is proved that the game cannot be won from where it stands."""
    if study and study.hopeless:
        return "this deal cannot be won"
    if study and study.lost_at is not None:
        move = game.after(study.lost_at).position.describe(game.moves[study.lost_at])
        return f"lost at move {study.lost_at + 1} ({move})"
    return None


def help_in_words(used: HelpUsed) -> str:
    counts = asdict(used)
    parts = [counted(counts[kind], noun) for kind, noun in _HELP_NOUNS.items() if counts[kind]]
    return ", ".join(parts + ["Seen cards"] * bool(used.seen_cards)) or "no help"
