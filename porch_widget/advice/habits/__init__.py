"""The habits of good play, each defined once: its name, its test, its words and its worth.

The hint follows them, the detectors watch for them, the review names them, and the puzzles and
lessons drill them. No search and no playout runs here.
"""

from .habit import Habit, Lapse
from .themes import Theme, lapse_in

__all__ = ["Habit", "Lapse", "Theme", "lapse_in"]
