"""Which places of the waste and the stock turning brings to the top, counted without playing.

Places run in the order of a fresh pass: the waste from its bottom card, then the stock. Reach
depends on no card's face, so it gives nothing hidden away.
"""

from __future__ import annotations

from typing import NamedTuple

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
        return self._ends_of_turns(self.waste) | ({self.waste - 1} if self.waste else set())

    @property
    def next_pass(self) -> set[int]:
        return self._ends_of_turns(0) if self.another_pass else set()

    @property
    def places(self) -> set[int]:
        return self.this_pass | self.next_pass

    def after_playing(self, place: int) -> set[int]:
        """The places in reach, as now numbered, once this one is played in the present pass."""
        after = self._replace(waste=place, stock=self.waste + self.stock - place - 1)
        return {other + (other >= place) for other in after.places}

    def _ends_of_turns(self, first: int) -> set[int]:
        size = self.waste + self.stock
        return {min(start + self.draw, size) - 1 for start in range(first, size, self.draw)}
