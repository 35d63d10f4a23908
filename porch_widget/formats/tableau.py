"""The seven columns of a typed table, whether each has a line or they stand side by side."""

import re
from itertools import combinations
from typing import NamedTuple

from ..klondike import COLUMNS, Card, Unreadable
from ..klondike.errors import quoted
from ..klondike.sketch import Cards
from ..text import labelled, tr
from .words import CARD, at, line_number

UNKNOWN = re.compile(r"\?\??|##|xx?", re.IGNORECASE)
WORD = re.compile(r"""[^\s,;:|"'`\[\]()]+""")
_CELL = re.compile(f"{CARD.pattern}|{UNKNOWN.pattern}", CARD.flags)
_NOTHING = re.compile(r"[-·.–—]+|empty|none", re.IGNORECASE)
_DELIMITER = re.compile(r"[\t,;|]")
_PADDING = re.compile(r"^[\s,;]|  |[\t,;|] ?[\t,;|]")


def cards_in(word: str) -> Cards:
    """One, or several that are run together; none for a mark of an empty pile."""
    if _NOTHING.fullmatch(word):
        return ()
    cells = _CELL.findall(word := word.removesuffix("."))
    if "".join(cells) != word:
        raise Unreadable(
            tr(
                "{text} is not a card: write rank and suit, as in 7H, or ?? if it is unknown",
                text=quoted(word),
            )
        )
    return tuple(None if UNKNOWN.fullmatch(cell) else Card(cell) for cell in cells)


class Row(NamedTuple):
    """A line of the table, with its indentation."""

    number: int
    text: str

    @property
    def cells(self) -> list[Cards]:
        with at(line_number(self.number)):
            return [cards_in(word) for word in WORD.findall(self.text)]

    @property
    def cards(self) -> Cards:
        return sum(self.cells, ())

    @property
    def middles(self) -> list[float]:
        """How far along each cell is: in fields if the line has any, and else in characters."""
        words = WORD.finditer(self.text)
        if _DELIMITER.search(self.text):
            return [len(_DELIMITER.findall(self.text, 0, word.start())) for word in words]
        return [sum(word.span()) / 2 for word in words]


def columns_of(rows: list[Row], heading: Row | None) -> list[Cards]:
    """`heading` is a line that numbers the columns, if there is one."""
    lines = [row.cards for row in rows]
    is_row = (None in cards[cards.count(None) :] for cards in lines)
    if not heading and len(rows) == COLUMNS and (len(lines[0]) < COLUMNS or not any(is_row)):
        return lines
    if not heading and len(rows) == 1 and len(rows[0].cells) == 1:
        return [(card,) for card in lines[0]]
    guide = heading or rows[0]
    if len(guide.middles) != COLUMNS:
        raise Unreadable(
            labelled(
                line_number(guide.number),
                tr(
                    "a table has 7 columns. Give each a line, such as 3: ?? ?? 7H, "
                    "or start with a row of seven cards. Write - for an empty column"
                ),
            )
        )
    is_padded = any(_PADDING.search(row.text.rstrip(",;\t ")) for row in rows)
    columns: list[Cards] = [()] * COLUMNS
    for depth, row in enumerate(rows):
        unbroken = [place for place, column in enumerate(columns) if len(column) >= depth]
        cells = row.cells
        with at(line_number(row.number)):
            if len(cells) == COLUMNS:
                places = list(range(COLUMNS))
            else:
                places = _aligned(row, guide) if is_padded else _fitted(cells, columns, unbroken)
            for place, cell in zip(places, cells, strict=True):
                if cell and place not in unbroken:
                    raise Unreadable(tr("column {column} goes on after a blank", column=place + 1))
                columns[place] += cell
    return columns


def _aligned(row: Row, guide: Row) -> list[int]:
    middles = guide.middles
    places = [
        min(range(COLUMNS), key=lambda place: abs(middles[place] - middle))
        for middle in row.middles
    ]
    if len(set(places)) < len(places):
        raise Unreadable(tr("two cards stand under one column"))
    return places


def _fitted(cells: list[Cards], columns: list[Cards], unbroken: list[int]) -> list[int]:
    """With nothing to line a row up by, its cards must show where they belong."""
    unfinished = {place for place in unbroken if columns[place][-1:] == (None,)}

    def fits(cell: Cards, place: int) -> bool:
        top = columns[place][-1] if columns[place] else None
        return not (top and cell) or bool(cell[0] and cell[0].fits_on(top))

    ways = [
        list(places)
        for places in combinations(unbroken, len(cells))
        if unfinished <= set(places) and all(map(fits, cells, places))
    ]
    if len(ways) != 1 and ways[:1] != [list(range(len(cells)))]:
        raise Unreadable(
            tr(
                "it is not clear which columns these cards are in: "
                "line them up, or write - for a blank"
            )
        )
    return ways[0]
