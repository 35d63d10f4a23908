"""Results as plain text and as HTML, from one description. Nothing in one is read as markup."""

import unicodedata
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ..text import afresh, number


class Bar(NamedTuple):
    """A cell with a bar, whose length is a share from 0 to 1."""

    share: float
    label: str


class Grid(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    """Whole numbers stand to the right of their cells, and all else to the left."""


class Preformatted(NamedTuple):
    text: str


Page = list[str | Grid | Preformatted]

GREEN, PALE_GREEN, RED, INK, GREY = "#2f7d5b", "#9fd0b8", "#b5482f", "#26302b", "#7a837e"
_BAR_CHARACTERS, _BAR_PIXELS = 20, 160


class Report:
    """Something that shows itself as a page, the same on every run."""

    def _page(self) -> Page:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(map(_as_text, self._page()))

    def _repr_html_(self) -> str:
        # The classes keep MathJax from reading $...$ in a name as a formula.
        parts = "".join(map(_as_html, self._page()))
        return f'<div class="tex2jax_ignore mathjax_ignore">{parts}</div>'


def _as_text(part: str | Grid | Preformatted) -> str:
    if not isinstance(part, Grid):
        return afresh(part) if isinstance(part, str) else part.text
    cells = [list(map(_cell_text, row)) for row in (part.headings, *part.rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(_padded, row, widths, _to_the_right(part))).rstrip() for row in cells]
    return "\n".join([afresh(part.title), *lines])


def _to_the_right(table: Grid) -> list[bool]:
    return [
        any(isinstance(row[index], int) for row in table.rows)
        for index in range(len(table.headings))
    ]


def _cell_text(cell: object) -> str:
    if isinstance(cell, Bar):
        return f"{afresh(cell.label):>6} {'#' * round(cell.share * _BAR_CHARACTERS)}"
    return number(cell) if isinstance(cell, int) else afresh(str(cell))


def _padded(text: str, width: int, to_the_right: bool) -> str:
    gap = " " * (width - _width(text))
    return gap + text if to_the_right else text + gap


def _width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    spacing = (sign for sign in text if unicodedata.category(sign) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in spacing)


def _as_html(part: str | Grid | Preformatted) -> str:
    if isinstance(part, str):
        return f"<p>{_inert(part)}</p>"
    if isinstance(part, Preformatted):
        return f'<pre style="white-space:pre-wrap">{_inert(part.text)}</pre>'
    sides = ["right" if right else "left" for right in _to_the_right(part)]

    def row(tag: str, cells: Sequence[object]) -> str:
        pairs = zip(cells, sides, strict=True)
        inner = (f'<{tag} style="text-align:{side}">{_cell_html(c)}</{tag}>' for c, side in pairs)
        return f"<tr>{''.join(inner)}</tr>"

    body = "".join(row("td", cells) for cells in part.rows)
    return (
        f'<p><b>{_inert(part.title)}</b></p><table style="margin-left:0">'
        f"<thead>{row('th', part.headings)}</thead><tbody>{body}</tbody></table>"
    )


def _cell_html(cell: object) -> str:
    if not isinstance(cell, Bar):
        return _inert(_cell_text(cell))
    box = "display:inline-block;vertical-align:middle"
    return (
        f'<span style="{box};width:3.6em;text-align:right;margin-right:8px">'
        f"{_inert(cell.label)}</span>"
        f'<span style="{box};height:10px;width:{round(cell.share * _BAR_PIXELS)}px;'
        f'background-color:{GREEN}"></span>'
    )


def _inert(text: str) -> str:
    # Not every host heeds the ignore classes, but no formula can start across an element's edge.
    return escape(afresh(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
