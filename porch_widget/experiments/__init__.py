"""Strategies played over many deals, and compared."""

from ..reporting.rates import Difference, WinRate
from .comparison import Comparison
from .contests import contest
from .games import Fault, play
from .lab import compare
from .leaderboard import Leaderboard
from .rollouts import playouts
from .shuffles import secret_deals
from .strategies import Strategy, with_memory

__all__ = [
    "Comparison",
    "Difference",
    "Fault",
    "Leaderboard",
    "Strategy",
    "WinRate",
    "compare",
    "contest",
    "play",
    "playouts",
    "secret_deals",
    "with_memory",
]
