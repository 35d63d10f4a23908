"""What breaking each habit costs, under each draw and limit on passes.

`python -m benchmarks.habits --store` writes the file that is read here.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FORMAT_VERSION = 2
STORED = Path(__file__).with_name("worth.json")


class Cost(NamedTuple):
    """A share of games that is lost, with its 95% interval. It is negative for a gain."""

    share: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        return not self.low <= 0 <= self.high


class Worth(NamedTuple):
    always: Cost | None
    """To a player who always breaks the habit; None if no such player was measured."""
    once: Cost | None
    """Of a single lapse, on average, by fair playouts; None if these rules allow no such lapse."""

    @property
    def matters(self) -> bool:
        """Whole games decide where they can tell, and single lapses where they cannot."""
        if self.once is None:
            return False
        if self.always and self.always.clear:
            return self.always.share > 0
        return self.once.low > 0


@cache
def measured(draw: int, passes: int | None) -> dict[str, Any]:
    """All that is stored for these rules."""
    measures: list[dict[str, Any]] = json.loads(STORED.read_bytes())["measures"]
    return next(one for one in measures if (one["draw"], one["passes"]) == (draw, passes))


@cache
def worth_of(name: str, lapser: str | None, draw: int, passes: int | None) -> Worth:
    stored = measured(draw, passes)
    always = Cost(*stored["players"][lapser]["cost"]) if lapser else None
    once = Cost(*stored["lapses"][name]["cost"]) if name in stored["lapses"] else None
    return Worth(always, once)
