"""Deals, and the shuffle that gives each number its cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ..text import tr
from .cards import DECK, Card, require_whole_deck
from .errors import Unreadable, is_whole, quoted
from .moves import COLUMNS
from .pictures import picture_html
from .piles import Pile
from .position import Position
from .rules import Rules

LAST_DEAL_NUMBER = 2**31 - 1
_MASK = 2**64 - 1

DEALT_TO = tuple(column for row in range(COLUMNS) for column in range(row, COLUMNS))
"""The index of the column that each of a deal's first 28 cards goes to."""

Selection = Literal["winnable", "daily", "gentle", "tricky", "hard"]
"""How a deal was picked out from the shuffles. Its player is told, and it changes the odds."""


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Deal:
    """52 `cards` in the order dealt: 28 to the columns, by rows, then the stock as it is drawn.

    Attributes:
        numbered(number): The deal of a number from 1 to 2³¹ − 1, the same for ever.
        cards, number, position(rules): The number is None for any other deal.
    """

    cards: Pile
    number: int | None = field(compare=False)
    """The number that gives these cards; None for a deal from elsewhere."""
    _selected: tuple[Selection, int, int | None] | None = field(compare=False)
    """With the draw and the passes under which it was put to the test."""

    def __init__(self, cards: Iterable[Card | str]) -> None:
        if isinstance(cards, str) or not isinstance(cards, Iterable):
            raise Unreadable(
                f"Deal takes 52 cards, not {quoted(cards)}: "
                "use Deal.numbered for a number, or read_deal for text."
            )
        dealt = tuple(map(Card, cards))
        require_whole_deck(dealt)
        object.__setattr__(self, "cards", dealt)
        object.__setattr__(self, "number", None)
        object.__setattr__(self, "_selected", None)

    @classmethod
    def numbered(cls, number: int) -> Deal:
        """The deal of this number, 1 to 2**31 - 1: the same cards everywhere and for ever.

        The deck starts as ♣ ♦ ♥ ♠, each from Ace to King. For each place i from 51 down to 1,
        it swaps places i and x mod (i + 1), where x is the next output of SplitMix64 seeded
        with the number.
        """
        if not is_whole(number, 1, LAST_DEAL_NUMBER):
            raise Unreadable(
                tr(
                    "A deal number is a whole number from 1 to {last}, not {given}.",
                    last=str(LAST_DEAL_NUMBER),
                    given=quoted(number),
                )
            )
        cards = list(DECK)
        for place, x in zip(range(len(cards) - 1, 0, -1), splitmix64(int(number)), strict=False):
            other = x % (place + 1)
            cards[place], cards[other] = cards[other], cards[place]
        deal = cls(cards)
        object.__setattr__(deal, "number", int(number))
        return deal

    def selected(self, selection: Selection, rules: Rules) -> Deal:
        """The same deal, known to have been picked in this way under these rules."""
        deal = Deal(self.cards)
        object.__setattr__(deal, "number", self.number)
        object.__setattr__(deal, "_selected", (selection, rules.draw, rules.passes))
        return deal

    def selection_under(self, rules: Rules) -> Selection | None:
        """How it was picked, if for this draw and these passes. None stands for any shuffle."""
        known = self._selected
        return known[0] if known and known[1:] == (rules.draw, rules.passes) else None

    def position(self, rules: Rules | None = None) -> Position:
        """The table as this deal lays it out."""
        columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
        for card, column in zip(self.cards, DEALT_TO, strict=False):
            columns[column].append(card)
        return Position(
            face_up=tuple((column[-1],) for column in columns),
            face_down=tuple(tuple(column[:-1]) for column in columns),
            stock=self.cards[len(DEALT_TO) :],
            rules=Rules() if rules is None else rules,
        )

    def __str__(self) -> str:
        return " ".join(card.code for card in self.cards)

    def __repr__(self) -> str:
        return f"Deal.numbered({self.number})" if self.number else f"Deal({str(self)!r}.split())"

    def _repr_html_(self) -> str:
        caption = tr("Deal {number}", number=str(self.number)) if self.number else ""
        return picture_html(self.position().view, caption=caption)


def splitmix64(state: int) -> Iterator[int]:
    """Steele, Lea and Flood's SplitMix64, spelled out so that no library can change a deal."""
    while True:
        state = (state + 0x9E3779B97F4A7C15) & _MASK
        x = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        x = ((x ^ (x >> 27)) * 0x94D049BB133111EB) & _MASK
        yield x ^ (x >> 31)
