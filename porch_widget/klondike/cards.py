"""Suits and the 52 cards."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import NoReturn

from ..art import row_picture
from ..text import joined, tr, tr_plural
from .errors import Unreadable, quoted

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
_SUITS = 4
_RANK_LETTERS = "A23456789TJQK"


class Suit(IntEnum):
    """A suit. Its value is the index of its foundation."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Card:
    """A playing card, made from a `code` of rank and suit: `Card("7H")`, "TD" or "10D".

    Attributes:
        rank, suit, red, code, fits_on(other): The rank is 1 to 13.
        index: 13 times the suit, in the order ♣ ♦ ♥ ♠, plus the rank, less 1.
    """

    __slots__ = ("code", "index", "rank", "red", "suit")

    rank: int
    """1 for an Ace, up to 13 for a King."""
    suit: Suit
    red: bool
    code: str
    index: int
    """The card's place in `DECK`: 13 * suit + rank - 1."""

    def __new__(cls, code: str | Card) -> Card:
        if isinstance(code, Card):
            return code
        card = _BY_SPELLING.get(code.strip().upper()) if isinstance(code, str) else None
        if card is None:
            raise Unreadable(
                tr(
                    "{given} is not a card: write rank and suit, as in 7H or TD.",
                    given=quoted(code),
                )
            )
        return card

    @staticmethod
    def of(rank: int, suit: int) -> Card:
        """The card of this rank (1 to 13) and suit."""
        if not (ACE <= rank <= KING and 0 <= suit < _SUITS):
            raise Unreadable(f"There is no card of rank {rank} and suit {suit}.")
        return DECK[KING * suit + rank - 1]

    def fits_on(self, other: Card | str) -> bool:
        """Whether this card may lie on `other` in a column."""
        other = Card(other) if isinstance(other, str) else other
        return self.rank + 1 == other.rank and self.red != other.red

    def __str__(self) -> str:
        return self.code[0].replace("T", "10") + self.suit.symbol

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    def _repr_html_(self) -> str:
        return row_picture([self.code]).html(alt=str(self))

    def __hash__(self) -> int:
        # Not the address, so that a set of cards has one order on every run.
        return self.index

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self.code,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")


def _printed(rank: int, suit: Suit) -> Card:
    card = object.__new__(Card)
    code = _RANK_LETTERS[rank - 1] + suit.name[0]
    index = KING * suit + rank - 1
    fields = {"rank": rank, "suit": suit, "red": suit.red, "code": code, "index": index}
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


DECK = tuple(_printed(rank, suit) for suit in Suit for rank in range(ACE, KING + 1))
"""♣ ♦ ♥ ♠, each from Ace to King."""
_OF_RANK = {rank: DECK[rank - 1 :: KING] for rank in range(ACE, KING + 1)}
HOLDERS = tuple(tuple(filter(card.fits_on, _OF_RANK.get(card.rank + 1, ()))) for card in DECK)
"""By `Card.index`, the two cards that it may lie on."""
RIDERS = tuple(
    tuple(other for other in _OF_RANK.get(card.rank - 1, ()) if other.fits_on(card))
    for card in DECK
)
"""By `Card.index`, the two cards that may lie on it."""

_BY_SPELLING = {
    rank + suit: card
    for card in DECK
    for rank in (card.code[0], str(card)[:-1])
    for suit in (card.code[1], card.suit.symbol)
}


def twin(card: Card) -> Card:
    """The other card of this rank and colour, which fits in just the same places."""
    return _OF_RANK[card.rank][3 - card.suit]


def require_whole_deck(cards: Iterable[Card]) -> None:
    """Raise `Unreadable` unless these are the 52 cards, each once."""
    cards = list(cards)
    present = set(cards)
    if len(cards) == len(DECK) and present.issuperset(DECK):
        return
    faults = (
        []
        if len(cards) == len(DECK)
        else [tr_plural("{count} card, not 52", "{count} cards, not 52", len(cards))]
    )
    if repeated := [card.code for card in DECK if cards.count(card) > 1]:
        faults.append(tr("more than once: {cards}", cards=" ".join(repeated)))
    if missing := [card.code for card in DECK if card not in present]:
        faults.append(tr("missing: {cards}", cards=" ".join(missing)))
    raise Unreadable(joined("; ", faults))
