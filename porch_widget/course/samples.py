"""Samples of deals: how large to make them, what the solver says of them, and how they stray."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..art.scenes import Picture
from ..experiments import WinRate
from ..klondike import Deal, Position, Rules
from ..reporting.reports import GREEN, Grid, Page, Report
from ..solver import COMPILED, solve, verdict_of
from ..text import tr_in

_RED = "#c4222c"
_LEFT, _SCALE, _TOP, _ROW = 24, 520, 12, 13


def sample(size: int, *, uncompiled: int) -> int:
    """`size`, or the smaller number where the kernels could not be compiled."""
    return size if COMPILED else uncompiled


def verdict_on(position: Position) -> str:
    """The solver's verdict as a word to print, in the language that is asked for."""
    return {
        "winnable": tr_in("the solver's verdict on a game", "winnable"),
        "lost": tr_in("the solver's verdict on a game", "lost"),
        "undecided": tr_in("the solver's verdict on a game", "undecided"),
    }[solve(position, shorten=False).verdict]


@dataclass(frozen=True, repr=False)
class Survey(Report):
    """The solver's verdicts on the deals numbered from 1."""

    rules: Rules
    winnable: int
    lost: int
    undecided: int

    @property
    def games(self) -> int:
        return self.winnable + self.lost + self.undecided

    @property
    def low(self) -> float:
        """The 95% interval's low end, with every undecided deal counted as lost."""
        return WinRate(self.winnable, self.games).low

    @property
    def high(self) -> float:
        """Its high end, with every undecided deal counted as winnable."""
        return WinRate(self.winnable + self.undecided, self.games).high

    def _page(self) -> Page:
        headings = ["proved winnable", "proved lost", "undecided", "share winnable, 95% interval"]
        row = [self.winnable, self.lost, self.undecided, f"{self.low:.1%} to {self.high:.1%}"]
        return [Grid(f"The solver on {self.games:,} deals, {self.rules}", headings, [row])]


def solver_survey(deals: int, rules: Rules | None = None, budget: int | None = None) -> Survey:
    """Let the solver settle that many deals, searching at most `budget` positions in each."""
    rules, budget = rules or Rules(), budget or sample(100_000, uncompiled=1_000)
    positions = (Deal.numbered(number).position(rules) for number in range(1, deals + 1))
    found = Counter(verdict_of(position, budget) for position in positions)
    return Survey(rules, found["winnable"], found["lost"], found["undecided"])


@dataclass(frozen=True, repr=False)
class IntervalPicture:
    """Several samples' intervals, one under another, with a line at the true rate."""

    rates: Sequence[WinRate]
    truth: float

    def __repr__(self) -> str:
        caught = sum(map(self._catches, self.rates))
        return f"{caught} of these {len(self.rates)} intervals hold {self.truth:.1%}."

    def _repr_html_(self) -> str:
        bottom = _TOP + _ROW * len(self.rates)
        bars = "".join(self._bar(rate, _TOP + _ROW * row) for row, rate in enumerate(self.rates))
        ticks = "".join(
            f"<text x='{_x(percent / 100)}' y='{bottom + 16}'>{percent}%</text>"
            for percent in range(0, 101, 20)
        )
        width = 2 * _LEFT + _SCALE
        svg = (
            f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {bottom + 26}' "
            "font-family='sans-serif' font-size='13' text-anchor='middle'>"
            f"<rect width='100%' height='100%' rx='8' fill='#fbf8f1'/>{bars}{ticks}"
            f"<path d='M{_x(self.truth)} 4V{bottom}' stroke='#1d2330'/></svg>"
        )
        counts = ", ".join(f"{rate.wins} of {rate.games}" for rate in self.rates)
        return Picture(svg, width).html(f"Intervals for wins of {counts}.", repr(self))

    def _catches(self, rate: WinRate) -> bool:
        return rate.low <= self.truth <= rate.high

    def _bar(self, rate: WinRate, y: int) -> str:
        colour, dashes = (GREEN, "none") if self._catches(rate) else (_RED, "5 3")
        return (
            f"<path d='M{_x(rate.low)} {y}H{_x(rate.high)}' stroke='{colour}' stroke-width='3' "
            f"stroke-dasharray='{dashes}'/>"
            f"<circle cx='{_x(rate.rate)}' cy='{y}' r='4' fill='{colour}'/>"
        )


def interval_picture(rates: Sequence[WinRate], truth: float) -> IntervalPicture:
    """Draw each win rate's 95% interval. Those that miss `truth` are red and dashed."""
    return IntervalPicture(tuple(rates), truth)


def _x(share: float) -> int:
    return _LEFT + round(share * _SCALE)
