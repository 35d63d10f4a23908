"""Puzzles: real positions, each with one decision that teaches a habit or a common mistake."""

from ..advice.habits import Theme
from .difficulty import LEVELS
from .finder import find_puzzles
from .library import pick_puzzle, puzzle, puzzles
from .maker import make_puzzle
from .problem import Problem

__all__ = [
    "LEVELS",
    "Problem",
    "Theme",
    "find_puzzles",
    "make_puzzle",
    "pick_puzzle",
    "puzzle",
    "puzzles",
]
