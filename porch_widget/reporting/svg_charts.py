"""The charts as SVG, for where there is no matplotlib."""

import base64
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple, NoReturn

from ..extras import MissingExtra
from .rates import Difference, WinRate, points
from .reports import GREEN, GREY, INK, PALE_GREEN, RED

_WIDTH, _LABELS, _FIGURES, _ROW, _TITLE = 700, 220, 70, 34, 44
"""In pixels."""
_LONGEST_LABEL = 30


class _Row(NamedTuple):
    label: str
    value: float
    figure: str
    interval: tuple[float, float] | None = None
    bar: str | None = None
    """The bar's colour, if it has one."""
    line: str = INK


class SvgChart:
    """A chart that a notebook shows. `svg` is its text."""

    def __init__(self, panels: Mapping[str, Sequence[_Row]], footnote: str) -> None:
        self._title = next(iter(panels))
        parts, top = [], 0
        for title, rows in panels.items():
            parts += _panel(title, rows, top)
            top += _TITLE + _ROW * len(rows)
        parts.append(_text(footnote, _WIDTH - 12, top + 16, "end", f'fill="{GREY}" font-size="12"'))
        size = f'width="{_WIDTH}" height="{top + 32}"'
        self.svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {top + 32}" '
            f'font-family="sans-serif" font-size="14" fill="{INK}">'
            f'<rect {size} fill="white"/>{"".join(parts)}</svg>'
        )

    def savefig(self, *_: object, **__: object) -> NoReturn:
        text = (
            "Saving a chart needs matplotlib. Without it, the chart's .svg is its picture as text."
        )
        raise MissingExtra(text, name="matplotlib")

    def _repr_html_(self) -> str:
        # An untrusted notebook strips inline SVG, but draws an image.
        source = f"data:image/svg+xml;base64,{base64.b64encode(self.svg.encode()).decode()}"
        return f'<img src="{source}" alt="{escape(self._title)}">'

    def __repr__(self) -> str:
        return f"<Chart: {self._title}>"


def rates_chart(
    title: str, rates: Mapping[str, WinRate], differences: Sequence[Difference]
) -> SvgChart:
    panels = {
        f"Games won: {title}": [
            _Row(name, rate.rate, f"{rate.rate:.1%}", (rate.low, rate.high), PALE_GREEN)
            for name, rate in rates.items()
        ]
    }
    if differences:
        panels["Deal by deal: the gain, in percentage points"] = [
            _Row(
                f"{d.first} against {d.second}",
                d.gain,
                points(d.gain),
                (d.low, d.high),
                line=GREY if not d.clear else GREEN if d.gain > 0 else RED,
            )
            for d in differences
        ]
    return SvgChart(panels, "Lines are 95% intervals.")


def counts_chart(title: str, counts: Mapping[str, int], unit: str) -> SvgChart:
    rows = [_Row(name, count, f"{count:,}", bar=GREEN) for name, count in counts.items()]
    return SvgChart({title: rows}, unit)


def _panel(title: str, rows: Sequence[_Row], top: int) -> list[str]:
    ends = [0, *(end for row in rows for end in row.interval or [row.value])]
    scale = (_WIDTH - _LABELS - _FIGURES - 12) / (max(ends) - min(ends) or 1)

    def x(value: float) -> int:
        return round(_LABELS + 12 + (value - min(ends)) * scale)

    parts = [_text(title, 12, top + 24, "start", 'font-weight="bold"')]
    for place, row in enumerate(rows):
        y = top + _TITLE + _ROW * place + _ROW // 2
        low, high = row.interval or (row.value, row.value)
        if row.bar:
            parts.append(_line(f"M{x(0)} {y}H{x(row.value)}", row.bar, 20))
        if row.interval:
            parts.append(_line(f"M{x(low)} {y}H{x(high)}", row.line, 2))
            parts.append(f'<circle cx="{x(row.value)}" cy="{y}" r="4" fill="{row.line}"/>')
        label = row.label[: _LONGEST_LABEL - 1] + "…" if row.label[_LONGEST_LABEL:] else row.label
        parts += [_text(label, _LABELS, y, "end"), _text(row.figure, x(high) + 9, y, "start")]
    return [*parts, _line(f"M{x(0)} {top + _TITLE}v{_ROW * len(rows)}", INK, 1)]


def _line(path: str, colour: str, width: int) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}"/>'


def _text(words: str, x: int, y: int, anchor: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" text-anchor="{anchor}" {style}>{escape(words)}</text>'
