"""The boards of PySol and Freecell Solver: a `Talon:` line, then a line for each column."""

from ..klondike import Deal, Unreadable
from ..text import labelled, tr
from .columns import deal_from_columns
from .words import WordLine, at, codes, line_number, span


def read_pysol(lines: list[WordLine]) -> Deal:
    lines = [line for line in lines if line.words]
    talon, *columns = lines
    if lines[-1].words[0].lower() == "talon":
        *columns, talon = lines
    stock = _unmarked(_stock(talon)).cards()
    piles = [_unmarked(column).cards() for column in columns]
    with at(span(lines)):
        deal = deal_from_columns(piles, stock)
    marks = [[word.startswith("<") for word in column.words] for column in columns]
    if any(map(any, marks)):
        for column, (*under, top) in zip(columns, marks, strict=True):
            if top or not all(under):
                raise Unreadable(
                    labelled(
                        line_number(column.number),
                        tr(
                            "in a new deal, a column's last card is face up "
                            "and all the others are <face down>"
                        ),
                    )
                )
    return deal


def write_pysol(deal: Deal) -> str:
    start = deal.position()
    columns = [
        "".join(f"<{card.code}> " for card in hidden) + codes(run)
        for hidden, run in zip(start.face_down, start.face_up, strict=True)
    ]
    return "\n".join([f"Talon: {codes(start.stock)}", *columns])


def _stock(talon: WordLine) -> WordLine:
    """Klondike-Solver writes the waste, and then the stock between arrows."""
    waste, arrow, stock = talon.text.partition("==>")
    if not arrow:
        return talon._replace(words=talon.words[1:])
    if WordLine.of(talon.number, waste).words[1:]:
        raise Unreadable(
            labelled(
                line_number(talon.number),
                tr(
                    "the cards before ==> are in the waste, "
                    "so this is a game under way and not a deal"
                ),
            )
        )
    return WordLine.of(talon.number, stock.replace("<==", " "))


def _unmarked(line: WordLine) -> WordLine:
    return line._replace(words=[word.strip("<>") for word in line.words])
