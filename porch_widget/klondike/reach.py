"""Which places of the waste and the stock turning brings to the top, counted without playing.

Places run in the order of a fresh pass: the waste from its bottom card, then the stock. Reach
depends on no card's face, so it gives nothing hidden away.
"""

from __future__ import annotations

from typing import NamedTuple

from .cards import Card
from .moves import Move
from .position import Position
from .view import View


class Reach(NamedTuple):
    """The sizes of the two piles, and the rules for turning them."""

    waste: int
    stock: int
    draw: int
    another_pass: bool

    @classmethod
    def of(cls, view: View) -> Reach:
        return cls(view.waste_size, view.stock_size, view.rules.draw, not view.on_last_pass)

    @property
    def this_pass(self) -> set[int]:
        """The waste's top card, and the last card of each turn still to come."""
        return {*self._ends_of_turns(self.waste), self.waste - 1} - {-1}

    @property
    def next_pass(self) -> set[int]:
        return set(self._ends_of_turns(0) * self.another_pass)

    @property
    def places(self) -> set[int]:
        return self.this_pass | self.next_pass

    @property
    def turns(self) -> dict[int, int]:
        """For each place in reach, the fewest turns that bring it to the top; the nearest first."""
        now = self._ends_of_turns(self.waste)
        turns = {self.waste - 1: 0} if self.waste else {}
        turns |= {place: count for count, place in enumerate(now, 1)}
        for count, place in enumerate(self._ends_of_turns(0) * self.another_pass, len(now) + 2):
            turns.setdefault(place, count)
        return turns

    def after_playing(self, place: int) -> set[int]:
        """The places in reach, as now numbered, once this one is played in the present pass."""
        after = self._replace(waste=place, stock=self.waste + self.stock - place - 1)
        return {other + (other >= place) for other in after.places}

    def _ends_of_turns(self, first: int) -> list[int]:
        size = self.waste + self.stock
        return [min(start + self.draw, size) - 1 for start in range(first, size, self.draw)]


def turns_to_reach(position: Position) -> dict[Card, int]:
    """The cards that turning alone brings to the top, and in how many turns; the nearest first."""
    waste, stock = position.waste, position.stock
    reach = Reach(len(waste), len(stock), position.rules.draw, not position.on_last_pass)
    cards = waste + stock
    return {cards[place]: turns for place, turns in reach.turns.items()}


def turned(position: Position, turns: int) -> Position:
    for _ in range(turns):
        position = position.play(Move.TURN)
    return position
