"""A table as somebody describes it, before it is known to be possible."""

from __future__ import annotations

import random
from collections import Counter
from itertools import chain, takewhile
from typing import NamedTuple

from ..text import tr, tr_plural
from .cards import DECK, KING, Card, Suit
from .errors import Unreadable
from .memory import Memory, filled_in
from .position import STOCK_SIZE
from .rules import Rules
from .view import View

Cards = tuple[Card | None, ...]
"""None is a card that is not known."""

_MOST_FACE_DOWN = 21


class Sketch(NamedTuple):
    columns: tuple[Cards, ...]
    """Each from its deepest card."""
    stock: Cards
    waste: Cards
    foundations: tuple[int, ...]
    rules: Rules
    pass_number: int
    idle_passes: int
    played_this_pass: bool
    passed_a_card: bool

    def memory(self) -> Memory:
        """Raises `Unreadable`, with the cause, unless a game could stand like this."""
        self._require_each_card_once()
        face_down = tuple(map(_face_down, range(1, len(self.columns) + 1), self.columns))
        if sum(face_down) > _MOST_FACE_DOWN:
            raise Unreadable(
                tr_plural(
                    "{count} card is face down, and a deal has only 21",
                    "{count} cards are face down, and a deal has only 21",
                    sum(face_down),
                )
            )
        if (size := len(self.stock) + len(self.waste)) > STOCK_SIZE:
            raise Unreadable(
                tr_plural(
                    "that leaves {count} card for the stock and the waste, which hold 24 at most: "
                    "give every face-down card in the columns, and every suit that is home",
                    "that leaves {count} cards for the stock and the waste, which hold 24 at most: "
                    "give every face-down card in the columns, and every suit that is home",
                    size,
                )
            )
        if self.waste[-1:] == (None,):
            raise Unreadable(tr("the top card of the waste is not named"))
        readable = takewhile(bool, reversed(self.waste[-self.rules.draw :]))
        view = View(
            tuple(tuple(filter(None, column)) for column in self.columns),
            face_down,
            self.foundations,
            tuple(filter(None, readable))[::-1],
            len(self.waste),
            len(self.stock),
            self.rules,
            self.pass_number,
            self.idle_passes,
            self.played_this_pass,
            self.passed_a_card,
        )
        memory = Memory(view, self.stock, self.waste)
        filled_in(memory, memory.unseen)  # A position checks the rest.
        return memory

    def with_idle_tops(self, chance: random.Random) -> Sketch:
        """A card on each column that ends in an unknown one. None of them makes a move possible."""
        columns = list(self.columns)
        home = [Card.of(rank, suit) for suit in Suit if (rank := self.foundations[suit])]
        for place, column in enumerate(self.columns):
            if column[-1:] != (None,):
                continue
            named = [*filter(None, chain(*columns, self.stock, self.waste)), *home]
            idle = [
                card
                for card in DECK
                if self.foundations[card.suit] + 1 < card.rank
                and (card.rank < KING or all(columns))
                and not any(card is one or card.fits_on(one) or one.fits_on(card) for one in named)
            ]
            if not idle:
                raise Unreadable(
                    tr("any card on column {column} would add a move: name one", column=place + 1)
                )
            columns[place] = (*column[:-1], chance.choice(idle))
        return self._replace(columns=tuple(columns))

    def _require_each_card_once(self) -> None:
        given = Counter(filter(None, chain(*self.columns, self.stock, self.waste)))
        for card, times in given.items():
            if times > 1:
                raise Unreadable(tr("{card} is given twice", card=card))
            if card.rank <= (height := self.foundations[card.suit]):
                top = Card.of(height, card.suit)
                raise Unreadable(
                    tr(
                        "{card} is on the table, but its suit is home up to {top}",
                        card=card,
                        top=top,
                    )
                )


def _face_down(number: int, column: Cards) -> int:
    count = column.count(None)
    if column[-1:] == (None,):
        raise Unreadable(tr("the top card of column {column} is not named", column=number))
    if any(column[:count]):
        raise Unreadable(tr("column {column} has an unknown card on a named one", column=number))
    return count
