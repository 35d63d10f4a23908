"""Klondike solitaire that lives in a notebook and teaches you to win."""

from typing import TYPE_CHECKING

from .klondike import Card, Deal, Game, IllegalMove, Move, Position, Rules, View
from .lazy_names import load_on_first_use
from .text import language, set_language

if TYPE_CHECKING:
    from .advice import hint
    from .advice.coaching import coach
    from .advice.judging import judge
    from .analysis.review import review
    from .formats import read_deal, read_game, read_position
    from .solver import solve
    from .storage.history import history
    from .trainer.insights import insights
    from .widgets.puzzle import Puzzle
    from .widgets.replay import Replay
    from .widgets.review import Review
    from .widgets.table import Table

__version__ = "0.2.0"

__all__ = [
    "Card",
    "Deal",
    "Game",
    "IllegalMove",
    "Move",
    "Position",
    "Puzzle",
    "Replay",
    "Review",
    "Rules",
    "Table",
    "View",
    "coach",
    "hint",
    "history",
    "insights",
    "judge",
    "language",
    "read_deal",
    "read_game",
    "read_position",
    "review",
    "set_language",
    "solve",
]

# Loaded on first use: the command line and the lab's workers never pay for the widgets.
_HOMES = {
    "Puzzle": ".widgets.puzzle",
    "Replay": ".widgets.replay",
    "Review": ".widgets.review",
    "Table": ".widgets.table",
    "coach": ".advice.coaching",
    "hint": ".advice",
    "history": ".storage.history",
    "insights": ".trainer.insights",
    "judge": ".advice.judging",
    "read_deal": ".formats",
    "read_game": ".formats",
    "read_position": ".formats",
    "review": ".analysis.review",
    "solve": ".solver",
}

load_on_first_use(__name__, _HOMES)
