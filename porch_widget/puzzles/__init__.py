"""Puzzles: real positions, each with one decision that teaches a habit or a common mistake."""

from ..advice.habits import Theme
from .library import pick_puzzle, puzzle, puzzles
from .maker import make_puzzle
from .problem import LEVELS, Problem

__all__ = ["LEVELS", "Problem", "Theme", "make_puzzle", "pick_puzzle", "puzzle", "puzzles"]
