"""What the lab's charts show. matplotlib draws them, or plain SVG where there is none."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .chart_parts import Panel, Row
from .rates import Difference, WinRate, points
from .reports import GREEN, GREY, PALE_GREEN, RED

if TYPE_CHECKING or find_spec("matplotlib"):
    from .matplotlib_charts import Chart
else:
    from .svg_charts import Chart


def rates_chart(
    title: str, rates: Mapping[str, WinRate], differences: Sequence[Difference]
) -> Chart:
    won = [
        Row(name, rate.rate, f"{rate.rate:.1%}", (rate.low, rate.high), PALE_GREEN)
        for name, rate in rates.items()
    ]
    panels = [Panel(f"Games won: {title}", won, "share")]
    if gains := list(map(_gain, differences)):
        panels.append(Panel("Deal by deal: the gain, in percentage points", gains, "points"))
    return Chart.of(panels, "Lines are 95% intervals.")


def counts_chart(title: str, counts: Mapping[str, int], unit: str) -> Chart:
    rows = [Row(name, count, f"{count:,}", bar=GREEN) for name, count in counts.items()]
    return Chart.of([Panel(title, rows, "count")], unit)


def _gain(found: Difference) -> Row:
    label, interval = f"{found.first} against {found.second}", (found.low, found.high)
    colour = GREY if not found.clear else GREEN if found.gain > 0 else RED
    return Row(label, found.gain, points(found.gain), interval, line=colour)
