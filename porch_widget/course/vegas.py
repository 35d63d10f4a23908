"""What the lesson on Vegas adds up: scores, with the doubt that a sample leaves."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from ..reporting.rates import Z_95


@dataclass(frozen=True, slots=True, repr=False)
class Takings:
    """Dollars a game on average, with a 95% interval for the long run."""

    mean: float
    low: float
    high: float
    games: int

    def __repr__(self) -> str:
        mean, low, high = (
            f"{'−' if one < 0 else '+'}${abs(one):.2f}" for one in (self.mean, self.low, self.high)
        )
        return f"{mean} a game ({self.games:,} games; 95% interval {low} to {high})"


def takings(scores: Iterable[float]) -> Takings:
    """The average of two or more Vegas `scores`: its `mean`, and its 95% `low` and `high`."""
    scores = list(scores)
    if len(scores) < 2:
        raise ValueError(f"An interval needs at least two scores, not {len(scores)}.")
    mean, margin = fmean(scores), Z_95 * stdev(scores) / sqrt(len(scores))
    return Takings(mean, mean - margin, mean + margin, len(scores))
