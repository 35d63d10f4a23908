"""What a fair player knows of the deal that a game began with."""

from collections.abc import Iterable
from typing import NamedTuple

from .cards import DECK, Card
from .deals import DEALT_TO, Deal, Selection
from .position import Position
from .rules import Rules

_PLACES = (
    *sorted(range(len(DEALT_TO)), key=lambda place: (DEALT_TO[place], -place)),
    *range(len(DEALT_TO), len(DECK)),
)
"""A deal's places: each column from its face-up card down, and then the stock as it is drawn."""


class Origin(NamedTuple):
    """How a deal was picked, and where those of its cards that have been seen were dealt."""

    selection: Selection
    rules: Rules
    cards: tuple[Card | None, ...]
    """As in `Deal.cards`, with None for a card not yet seen."""

    def start_with(self, unseen: Iterable[Card]) -> Position:
        """The first position, had these been the unseen cards: column by column, then the stock.

        No move changes the order of the unseen cards, so they can be listed from any later table.
        """
        cards, guessed = list(self.cards), iter(unseen)
        for place in _PLACES:
            cards[place] = cards[place] or next(guessed)
        return Deal(filter(None, cards)).position(self.rules)
