"""The charts, drawn with matplotlib but without pyplot, so that no window or state is involved."""

import io
from collections.abc import Sequence
from typing import Self

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .chart_parts import Panel
from .reports import GREY, INK

_FAINT = "#e4e8e5"
_WIDTH, _ROW, _MARGINS = 7.0, 0.4, 0.8
"""In inches."""


class Chart(Figure):
    """A figure that a notebook shows whether or not pyplot has been set up."""

    @classmethod
    def of(cls, panels: Sequence[Panel], footnote: str) -> Self:
        sizes = [len(panel.rows) for panel in panels]
        chart = cls(
            figsize=(_WIDTH, sum(_ROW * count + _MARGINS for count in sizes)),
            layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.12),
            facecolor="white",
        )
        grid = {"height_ratios": sizes, "hspace": 0.12}
        chart.subplots(len(sizes), gridspec_kw=grid)
        for axes, panel in zip(chart.axes, panels, strict=True):
            _draw(axes, panel)
        chart.axes[-1].set_xlabel(footnote, loc="right", color=GREY, size=8.5)
        return chart

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=200)
        return file.getvalue(), {"width": round(100 * self.get_figwidth())}

    def __repr__(self) -> str:
        return f"<Chart: {self.axes[0].get_title('left')}>"


def _draw(axes: Axes, panel: Panel) -> None:
    _dress(axes, panel.title, [row.label for row in panel.rows])
    for y, row in enumerate(panel.rows):
        if row.bar:
            axes.barh(y, row.value, height=0.62, color=row.bar)
        if row.interval:
            axes.plot(row.interval, [y, y], color=row.line, linewidth=1.6, solid_capstyle="butt")
            axes.plot(row.value, y, "o", color=row.line, markersize=5, clip_on=False)
        end = row.ends[1], y
        axes.annotate(row.figure, end, (7, 0), textcoords="offset points", va="center", color=INK)
    least, most = panel.span
    axes.set_xlim(least - 0.04 * (most - least) * (least < 0), most + 0.14 * (most - least))
    if panel.scale == "count":
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    elif panel.scale == "share":
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, axes.get_xlim()[1])])
        axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{round(100 * x, 6):g}%"))
    else:
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.xaxis.set_major_formatter(
            FuncFormatter(lambda x, _: f"{round(100 * x, 6):+zg}" if x else "0")
        )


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
