"""The charts as SVG, for where there is no matplotlib."""

import base64
from collections.abc import Sequence
from html import escape
from typing import NoReturn, Self

from ..extras import MissingExtra
from .chart_parts import Panel
from .reports import GREY, INK

_WIDTH, _LABELS, _FIGURES, _ROW, _TITLE = 700, 220, 70, 34, 44
"""In pixels."""
_LONGEST_LABEL = 30


class Chart:
    """A chart that a notebook shows. `svg` is its text."""

    def __init__(self, title: str, svg: str) -> None:
        self._title, self.svg = title, svg

    @classmethod
    def of(cls, panels: Sequence[Panel], footnote: str) -> Self:
        parts, top = [], 0
        for panel in panels:
            parts += _drawn(panel, top)
            top += _TITLE + _ROW * len(panel.rows)
        parts.append(_text(footnote, _WIDTH - 12, top + 16, "end", f'fill="{GREY}" font-size="12"'))
        size = f'width="{_WIDTH}" height="{top + 32}"'
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {top + 32}" '
            f'font-family="sans-serif" font-size="14" fill="{INK}">'
            f'<rect {size} fill="white"/>{"".join(parts)}</svg>'
        )
        return cls(panels[0].title, svg)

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


def _drawn(panel: Panel, top: int) -> list[str]:
    (title, rows, _), (least, most) = panel, panel.span
    scale = (_WIDTH - _LABELS - _FIGURES - 12) / (most - least)

    def x(value: float) -> int:
        return round(_LABELS + 12 + (value - least) * scale)

    parts = [_text(title, 12, top + 24, "start", 'font-weight="bold"')]
    for place, row in enumerate(rows):
        y = top + _TITLE + _ROW * place + _ROW // 2
        low, high = row.ends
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
