"""Pictures for notebooks. A table is drawn from a `View`, so no picture holds a hidden card."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from itertools import count
from typing import Protocol

from ..art import row_picture, table_picture
from ..text import afresh, sentences, tr, tr_in, tr_plural
from .cards import Card
from .piles import Pile


class _Visible(Protocol):
    """The parts of a `View` that are drawn. Face-down cards are only counted."""

    @property
    def face_up(self) -> tuple[Pile, ...]: ...
    @property
    def face_down(self) -> tuple[int, ...]: ...
    @property
    def foundation_tops(self) -> tuple[Card | None, ...]: ...
    @property
    def waste(self) -> Pile: ...
    @property
    def stock_size(self) -> int: ...


def picture_html(view: _Visible, highlight: Iterable[Card | str] = (), caption: str = "") -> str:
    """The table as HTML, with the cards in `highlight` lit and plain text as its caption."""
    picture = table_picture(
        stock_size=view.stock_size,
        waste=_codes(view.waste),
        foundations=[top.code if top else None for top in view.foundation_tops],
        face_down=view.face_down,
        face_up=[_codes(run) for run in view.face_up],
        highlight=_codes(highlight),
    )
    return picture.html(_in_words(view), afresh(caption))


def cards_html(
    cards: Iterable[Card | str], highlight: Iterable[Card | str] = (), caption: str = ""
) -> str:
    """A row of cards as HTML."""
    codes = _codes(cards)
    alt = _listed(map(Card, codes)) or tr_in("a pile of cards", "empty")
    return row_picture(codes, _codes(highlight)).html(alt, afresh(caption))


def only_a_picture() -> str:
    """What stands under a widget's saved output."""
    words = tr("This is only a picture. To bring it to life, run this cell and those above it.")
    # The class is how hosting/jupyterlab/extensions/porch-pictures knows our outputs.
    return f'<p class="porch-picture"><em>{escape(words)}</em></p>'


def _codes(cards: Iterable[Card | str]) -> list[str]:
    return [Card(card).code for card in cards]


def _listed(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _in_words(view: _Visible) -> str:
    waste, home = _listed(view.waste), _listed(filter(None, view.foundation_tops))
    return sentences(
        tr("A Klondike table. Stock: {count}.", count=view.stock_size),
        tr("Waste: {cards}.", cards=waste) if waste else tr("Waste: empty."),
        tr("Foundations: {cards}.", cards=home) if home else tr("Foundations: empty."),
        *map(_column_in_words, count(1), view.face_down, view.face_up),
    )


def _column_in_words(column: int, hidden: int, run: Pile) -> str:
    if hidden:
        return tr_plural(
            "Column {column}: {count} face down, {cards}.",
            "Column {column}: {count} face down, {cards}.",
            hidden,
            column=column,
            cards=_listed(run),
        )
    if run:
        return tr("Column {column}: {cards}.", column=column, cards=_listed(run))
    return tr("Column {column}: empty.", column=column)
