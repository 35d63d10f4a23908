"""Fair advice: it sees what the player sees, and says why."""

from .hints import Hint, Reason, best_column, explain, hint, hinted_move, ranked_hints
from .simple import simple_habits

__all__ = [
    "Hint",
    "Reason",
    "best_column",
    "explain",
    "hint",
    "hinted_move",
    "ranked_hints",
    "simple_habits",
]
