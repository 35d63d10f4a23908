"""Win rates and paired differences, with 95% intervals."""

from dataclasses import dataclass
from math import sqrt

from ..text import number, percentage, tr

Z_95 = 1.959964
"""95% of a normal distribution lies within this many standard deviations of its mean."""


@dataclass(frozen=True, slots=True, repr=False)
class WinRate:
    """So many wins in so many games. `low` and `high` are Wilson's 95% interval for `rate`."""

    wins: int
    games: int

    def __post_init__(self) -> None:
        if not 0 <= self.wins <= self.games:
            raise ValueError(f"There cannot be {self.wins} wins in {self.games} games.")

    @property
    def rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def low(self) -> float:
        return _wilson_low(self.wins, self.games)

    @property
    def high(self) -> float:
        return 1 - _wilson_low(self.games - self.wins, self.games)

    def __repr__(self) -> str:
        """Lessons print it for players, so it is in the language that is asked for."""
        rate, low, high = (percentage(share, 1) for share in (self.rate, self.low, self.high))
        wins, games = number(self.wins), number(self.games)
        # Translators: a share of games won, and its confidence interval.
        return tr(
            "{rate} ({wins} of {games}; 95% interval {low} to {high})",
            rate=rate,
            wins=wins,
            games=games,
            low=low,
            high=high,
        )


def _wilson_low(wins: int, games: int) -> float:
    if not wins:
        return 0.0
    spread = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return (wins + Z_95**2 / 2 - spread) / (games + Z_95**2)


@dataclass(frozen=True, slots=True, repr=False)
class Difference:
    """How much more often one strategy won than another, on the same deals.

    Attributes:
        gain, only_first, only_second: The share, and the deals that only one of them won.
        low, high, clear: Agresti and Min's 95% interval, and whether it leaves out zero.
    """

    first: str
    second: str
    only_first: int
    """How many deals `first` won and `second` lost."""
    only_second: int
    games: int

    @property
    def gain(self) -> float:
        return (self.only_first - self.only_second) / self.games if self.games else 0.0

    @property
    def low(self) -> float:
        return self._bound(-Z_95)

    @property
    def high(self) -> float:
        return self._bound(Z_95)

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero, so that luck is an unlikely explanation."""
        return not self.low <= 0 <= self.high

    def _bound(self, deviations: float) -> float:
        lead, games = self.only_first - self.only_second, self.games + 2
        variance = self.only_first + self.only_second + 1 - lead**2 / games
        return max(-1.0, min(1.0, (lead + deviations * sqrt(variance)) / games))

    def __repr__(self) -> str:
        interval = f"95% interval {points(self.low)} to {points(self.high)}"
        return f"{self.first} against {self.second}: {points(self.gain)} points ({interval})"


def points(share: float) -> str:
    """A difference of two rates in percentage points: +4.5."""
    # The end of an interval that just leaves out zero must not be rounded to it.
    digits = 2 if 0 < abs(share) < 0.0005 else 1
    return number(round(100 * share, digits) or 0, digits, signed=True)
