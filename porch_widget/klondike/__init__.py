"""The rules of Klondike, and nothing else. Every other part plays through these."""

from .cards import ACE, DECK, JACK, KING, QUEEN, Card, Suit
from .deals import LAST_DEAL_NUMBER, Deal
from .errors import IllegalMove, Unreadable
from .game import Game
from .memory import Memory
from .moves import COLUMNS, Move
from .piles import Pile
from .position import Position
from .record import HelpUsed
from .rules import Rules
from .view import View

__all__ = [
    "ACE",
    "COLUMNS",
    "DECK",
    "JACK",
    "KING",
    "LAST_DEAL_NUMBER",
    "QUEEN",
    "Card",
    "Deal",
    "Game",
    "HelpUsed",
    "IllegalMove",
    "Memory",
    "Move",
    "Pile",
    "Position",
    "Rules",
    "Suit",
    "Unreadable",
    "View",
]
