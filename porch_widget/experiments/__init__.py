"""Strategies played over many deals, and a class's results."""

from .classroom import BadRow, ClassResults, HandIn
from .comparison import Comparison
from .handins import read_class
from .lab import compare
from .picking import pick_deals
from .playing import Fault, play
from .rates import Difference, WinRate
from .strategies import Strategy, with_memory

__all__ = [
    "BadRow",
    "ClassResults",
    "Comparison",
    "Difference",
    "Fault",
    "HandIn",
    "Strategy",
    "WinRate",
    "compare",
    "pick_deals",
    "play",
    "read_class",
    "with_memory",
]
