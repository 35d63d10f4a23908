"""Puzzles: real positions, each with one decision that teaches a habit or a common mistake."""

from .library import pick_puzzle, puzzle, puzzles
from .maker import make_puzzle
from .problem import LEVELS, Problem
from .themes import Theme

__all__ = ["LEVELS", "Problem", "Theme", "make_puzzle", "pick_puzzle", "puzzle", "puzzles"]
