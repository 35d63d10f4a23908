"""A quick test of whether a card could ever be moved, which spares most full searches.

It works backwards from the card, and ignores that two wishes may compete for one place. So its
"no" is certain, and its "yes" only a hope.
"""

from collections.abc import Callable

from ..klondike import DECK, KING, Card, Pile
from ..klondike.cards import HOLDERS, twin


class MovableCards:
    """What might be done with the cards in the columns, at home and in `waste`."""

    def __init__(
        self,
        face_up: tuple[Pile, ...],
        face_down: tuple[int, ...],
        foundations: tuple[int, ...],
        waste: Pile,
    ) -> None:
        self._heights, self._waste = foundations, waste
        self._rider = {
            card: rider
            for run in face_up
            for card, rider in zip(run, (*run[1:], None), strict=False)
        }
        self._has_gap = () in face_up
        self._standing_alone = [
            run[0] for run, hidden in zip(face_up, face_down, strict=True) if run and not hidden
        ]
        self._answers: dict[tuple[str, int], bool] = {}

    def may_move(self, card: Card) -> bool:
        return self._ask(self._may_land, card) or self._ask(self._may_go_home, card)

    def _ask(self, question: Callable[[Card], bool], card: Card) -> bool:
        key = question.__name__, card.index
        if key not in self._answers:
            self._answers[key] = True  # A wish that comes round to itself keeps its hope.
            self._answers[key] = question(card)
        return self._answers[key]

    def _may_go_home(self, card: Card) -> bool:
        if card.rank <= self._heights[card.suit]:
            return True
        if card not in self._rider and card not in self._waste:
            return False
        follows = card.rank == 1 or self._ask(self._may_go_home, DECK[card.index - 1])
        return follows and self._may_be_bare(card)

    def _may_land(self, card: Card) -> bool:
        if card.rank == KING:
            leaving = (self._may_leave(foot) for foot in self._standing_alone)
            return self._has_gap or any(leaving)
        holders = filter(self._may_be_in_a_column, HOLDERS[card.index])
        return any(map(self._may_be_bare, holders))

    def _may_leave(self, foot: Card) -> bool:
        return self._ask(self._may_go_home, foot) if foot.rank == KING else self.may_move(foot)

    def _may_be_bare(self, card: Card) -> bool:
        rider = self._rider.get(card)
        if rider is None or self._ask(self._may_go_home, rider):
            return True
        other = twin(card)
        if not self._may_be_in_a_column(other):
            return False
        its_rider = self._rider.get(other)
        return its_rider is None or self._ask(self._may_go_home, its_rider)

    def _may_be_in_a_column(self, card: Card) -> bool:
        if card in self._rider:
            return True
        height = self._heights[card.suit]
        if card.rank > height:
            return card in self._waste and self._ask(self._may_land, card)
        lifted = DECK[card.index : card.index + 1 + height - card.rank]
        return all(self._ask(self._may_land, one) for one in reversed(lifted))
