"""The one description of a chart, from which it is drawn in either way."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .reports import INK


class Row(NamedTuple):
    label: str
    value: float
    figure: str
    interval: tuple[float, float] | None = None
    bar: str | None = None
    """The bar's colour, if it has one."""
    line: str = INK

    @property
    def ends(self) -> tuple[float, float]:
        return self.interval or (self.value, self.value)


class Panel(NamedTuple):
    title: str
    rows: Sequence[Row]
    scale: Literal["share", "points", "count"]

    @property
    def span(self) -> tuple[float, float]:
        """From the least that is drawn to the most, with zero between."""
        ends = [0, *(end for row in self.rows for end in row.ends)]
        return min(ends), max(ends) if any(ends) else 1
