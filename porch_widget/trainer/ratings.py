"""A player's rating at puzzles, by Glickman's Glicko system, with each puzzle's rating fixed."""

from math import log, sqrt
from typing import NamedTuple

_SCALE = log(10) / 400
_SURE_ENOUGH = 110
_LEAST_DOUBT = 65
"""Keeps a try worth about a dozen points, so that the rating follows a player who improves."""


class Rating(NamedTuple):
    """A newcomer starts among the easy puzzles, and may be far better."""

    points: float = 900
    doubt: float = 350
    """The standard deviation of the guess."""

    @property
    def provisional(self) -> bool:
        return self.doubt > _SURE_ENOUGH

    def chance_at(self, puzzle: float) -> float:
        """How often this player would solve a puzzle of that rating."""
        return float(1 / (1 + 10 ** ((puzzle - self.points) / 400)))

    def after(self, puzzle: float, solved: bool) -> "Rating":
        expected = self.chance_at(puzzle)
        variance = 1 / (self.doubt**-2 + _SCALE**2 * expected * (1 - expected))
        points = self.points + _SCALE * variance * (solved - expected)
        return Rating(points, max(sqrt(variance), _LEAST_DOUBT))
