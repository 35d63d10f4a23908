"""The charts, drawn with matplotlib but without pyplot, so that no window or state is involved."""

import io
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .rates import Difference, WinRate, points
from .reports import GREEN, GREY, INK, PALE_GREEN, RED

_FAINT = "#e4e8e5"
_WIDTH, _ROW, _MARGINS = 7.0, 0.4, 0.8
"""In inches."""


class Chart(Figure):
    """A figure that a notebook shows whether or not pyplot has been set up."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=200)
        return file.getvalue(), {"width": round(100 * self.get_figwidth())}

    def __repr__(self) -> str:
        return f"<Chart: {self.axes[0].get_title('left')}>"


def rates_chart(
    title: str, rates: Mapping[str, WinRate], differences: Sequence[Difference]
) -> Figure:
    chart, panels = _chart(len(rates), len(differences))
    axes = panels[0]
    _dress(axes, f"Games won: {title}", list(rates))
    axes.barh(range(len(rates)), [r.rate for r in rates.values()], height=0.62, color=PALE_GREEN)
    for row, rate in enumerate(rates.values()):
        _interval(axes, row, rate.low, rate.rate, rate.high, f"{rate.rate:.1%}", INK)
    axes.set_xlim(0, 1.14 * max(rate.high for rate in rates.values()))
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, axes.get_xlim()[1])])
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{round(100 * x, 6):g}%"))
    if differences:
        _draw_differences(panels[1], differences)
    panels[-1].set_xlabel("Lines are 95% intervals.", loc="right", color=GREY, size=8.5)
    return chart


def _draw_differences(axes: Axes, differences: Sequence[Difference]) -> None:
    labels = [f"{d.first} against {d.second}" for d in differences]
    _dress(axes, "Deal by deal: the gain, in percentage points", labels)
    for row, d in enumerate(differences):
        colour = GREY if not d.clear else GREEN if d.gain > 0 else RED
        _interval(axes, row, d.low, d.gain, d.high, points(d.gain), colour)
    low, high = min(0, *(d.low for d in differences)), max(0, *(d.high for d in differences))
    axes.set_xlim(low - 0.04 * (high - low), high + 0.14 * (high - low))
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda x, _: f"{round(100 * x, 6):+zg}" if x else "0")
    )


def counts_chart(title: str, counts: Mapping[str, int], unit: str) -> Figure:
    chart, (axes,) = _chart(len(counts))
    _dress(axes, title, list(counts))
    bars = axes.barh(range(len(counts)), list(counts.values()), height=0.62, color=GREEN)
    axes.bar_label(bars, padding=5, color=INK)
    axes.set_xlim(0, 1.1 * max(1, *counts.values()))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set_xlabel(unit, loc="right", color=GREY, size=8.5)
    return chart


def _chart(*rows: int) -> tuple[Chart, list[Axes]]:
    """A chart with a panel for each count of rows that is not zero."""
    sizes = [count for count in rows if count]
    height = sum(_ROW * count + _MARGINS for count in sizes)
    chart = Chart(
        figsize=(_WIDTH, height),
        layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.12),
        facecolor="white",
    )
    grid = {"height_ratios": sizes, "hspace": 0.12}
    return chart, list(chart.subplots(len(sizes), squeeze=False, gridspec_kw=grid)[:, 0])


def _dress(axes: Axes, title: str, labels: list[str]) -> None:
    axes.set_title(title, loc="left", color=INK, size=11, weight="bold", pad=9)
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_facecolor("white")
    axes.spines[:].set_visible(False)
    axes.tick_params("y", length=0, pad=8, labelcolor=INK)
    axes.tick_params("x", length=0, labelcolor=GREY, labelsize=9)
    axes.grid(axis="x", color=_FAINT)
    axes.set_axisbelow(True)


def _interval(
    axes: Axes, row: int, low: float, middle: float, high: float, label: str, colour: str
) -> None:
    axes.plot([low, high], [row, row], color=colour, linewidth=1.6, solid_capstyle="butt")
    axes.plot([middle], [row], "o", color=colour, markersize=5, clip_on=False)
    axes.annotate(label, (high, row), (7, 0), textcoords="offset points", va="center", color=INK)
