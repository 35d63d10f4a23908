"""Strategies played over many deals, and compared."""

from .comparison import Comparison
from .contests import contest
from .games import Fault, play
from .lab import compare
from .leaderboard import Leaderboard
from .rates import Difference, WinRate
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
