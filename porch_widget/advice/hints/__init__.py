"""The hint: it sees only the table, and gives one move with the reason that decided it."""

from .ranking import best_column, explain, hint, hinted_move, ranked_hints
from .reasons import Hint, Reason

__all__ = ["Hint", "Reason", "best_column", "explain", "hint", "hinted_move", "ranked_hints"]
