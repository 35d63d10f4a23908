"""One measure, game by game: where it began, where it is now, and whether that could be luck."""

from dataclasses import dataclass
from itertools import accumulate
from math import sqrt

from ..reporting.rates import Z_95

FEWEST_GAMES = 10
"""Under this many, an average says more of the deals than of the player."""
_LONGEST_SPAN = 50
_MOST_POINTS = 60


@dataclass(frozen=True, repr=False)
class Trend:
    """A share for each game, the oldest first.

    Attributes:
        values, mean: Chances given away are below 0 for play that beats the coach's playouts.
        first, latest, span, clear: The means of the first and the latest `span` games, and whether
            luck would part them so far less than one time in 20.
    """

    values: tuple[float, ...]

    @property
    def span(self) -> int:
        """How many games `first`, `latest` and each point of `line` are the mean of."""
        count = len(self.values)
        return min(count, max(FEWEST_GAMES, min(_LONGEST_SPAN, count // 3)))

    @property
    def mean(self) -> float | None:
        return _mean(self.values)

    @property
    def first(self) -> float | None:
        """None until the first games and the latest no longer overlap."""
        return _mean(self.values[: self.span]) if len(self.values) >= 2 * self.span else None

    @property
    def latest(self) -> float | None:
        return _mean(self.values[-self.span :])

    @property
    def clear(self) -> bool:
        """Whether luck alone would part `first` and `latest` this far less than one time in 20."""
        if self.first is None or self.latest is None:
            return False
        both, middle = (
            self.values[: self.span] + self.values[-self.span :],
            self.first + self.latest,
        )
        variance = sum((value - middle / 2) ** 2 for value in both) / (len(both) - 1)
        return abs(self.latest - self.first) > Z_95 * sqrt(2 * variance / self.span)

    @property
    def line(self) -> list[tuple[int, float]]:
        """Points to draw: a game's number from 1, and the mean of the `span` games up to it."""
        count, span = len(self.values), self.span
        if count < FEWEST_GAMES:
            return []
        totals = [0.0, *accumulate(self.values)]
        ends = reversed(range(count, span - 1, -1 - (count - span) // _MOST_POINTS))
        return [(end, (totals[end] - totals[end - span]) / span) for end in ends]

    def __repr__(self) -> str:
        if self.latest is None:
            return "<Trend: no games>"
        if self.first is None:
            return f"<Trend: {self.mean:.0%}, over {len(self.values):,} games>"
        return (
            f"<Trend: from {self.first:.0%} to {self.latest:.0%}, over {len(self.values):,} games>"
        )


def _mean(values: tuple[float, ...]) -> float | None:
    return sum(values) / len(values) if values else None
