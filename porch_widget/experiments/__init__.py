"""Strategies played over many deals, and compared."""

from ..forwards import forward_moved_names
from .comparison import Comparison
from .games import Fault, play
from .lab import compare
from .rates import Difference, WinRate
from .strategies import Strategy, with_memory

__all__ = [
    "Comparison",
    "Difference",
    "Fault",
    "Strategy",
    "WinRate",
    "compare",
    "play",
    "with_memory",
]

forward_moved_names(globals())
