"""Pictures for notebooks. A table is drawn from a `View`, so no picture holds a hidden card."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from ..art import row_picture, table_picture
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
    return picture.html(_in_words(view), caption)


def cards_html(
    cards: Iterable[Card | str], highlight: Iterable[Card | str] = (), caption: str = ""
) -> str:
    """A row of cards as HTML."""
    codes = _codes(cards)
    return row_picture(codes, _codes(highlight)).html(_listed(map(Card, codes)), caption)


def _codes(cards: Iterable[Card | str]) -> list[str]:
    return [Card(card).code for card in cards]


def _listed(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards)) or "empty"


def _in_words(view: _Visible) -> str:
    sentences = [
        f"A Klondike table. Stock: {view.stock_size}.",
        f"Waste: {_listed(view.waste)}.",
        f"Foundations: {_listed(filter(None, view.foundation_tops))}.",
    ]
    for number, (hidden, run) in enumerate(zip(view.face_down, view.face_up, strict=True), 1):
        under = f"{hidden} face down, " if hidden else ""
        sentences.append(f"Column {number}: {under}{_listed(run)}.")
    return " ".join(sentences)
