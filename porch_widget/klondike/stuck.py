"""Whether a game can still get anywhere.

A position is stuck when no run of moves can turn up a column card, play a waste card, or get
more cards home than now. Until one of those happens, turning the stock and moving cards do not
affect each other, so the two are explored apart.

The search does not track which card lies on which. Two cards of one rank and colour are equal
as landing places, and a run on one of them can always hop to the other while that is bare. So
all that matters is how many of each such pair are bare, which follows from the foundations'
heights and from the cards that stand at the foot of a column.
"""

from collections import Counter
from collections.abc import Iterator

from .cards import KING, RIDERS, Card
from .piles import replaced
from .position import Position
from .reach import Reach

_State = tuple[tuple[int, ...], frozenset[Card]]
"""The foundations, and the first face-up card of each column that has one."""


def is_stuck(position: Position) -> bool:
    """Whether the game is not won and can get no further. The answer is exact."""
    in_order = position.waste + position.stock
    in_reach = [in_order[place] for place in Reach.of(position.view).places]
    if position.won or _gets_on_at_once(position, in_reach):
        return False
    search = _Search(position, in_reach)
    start = (position.foundations, frozenset(run[0] for run in position.face_up if run))
    seen, waiting = {start}, [start]
    while waiting:
        for state in search.after(*waiting.pop()):
            if state is None:
                return False
            if state not in seen:
                seen.add(state)
                waiting.append(state)
    return True


def _gets_on_at_once(position: Position, in_reach: list[Card]) -> bool:
    """Most positions do, which spares them the search."""
    tops = [run[-1] for run in position.face_up if run]
    if any(map(position.is_next_home, tops + in_reach)):
        return True
    riders = (rider for top in tops for rider in RIDERS[top.index])
    return any(rider in in_reach or position.hidden_under(rider) for rider in riders)


class _Search:
    def __init__(self, position: Position, in_reach: list[Card]) -> None:
        self._covering = set(position.covering)
        self._waste = set(in_reach)
        self._cards_home = position.cards_home
        self._columns = len(position.face_up)
        self._showing = [card for run in position.face_up for card in run] + [
            Card.of(rank, suit)
            for suit, height in enumerate(position.foundations)
            for rank in range(1, height + 1)
        ]

    def after(self, heights: tuple[int, ...], feet: frozenset[Card]) -> Iterator[_State | None]:
        """The states one move away, and None for each move that gets somewhere."""
        in_columns = [card for card in self._showing if card.rank > heights[card.suit]]
        bare = Counter((card.rank, card.red) for card in in_columns)
        bare.subtract((card.rank + 1, not card.red) for card in in_columns if card not in feet)

        def can_land(card: Card) -> bool:
            if card.rank == KING:
                return len(feet) < self._columns
            return bare[card.rank + 1, not card.red] > 0

        if any(map(can_land, self._covering | self._waste)):
            yield None
        if any(card.rank == heights[card.suit] + 1 for card in self._waste):
            yield None
        for card in in_columns:
            if card.rank == heights[card.suit] + 1 and bare[card.rank, card.red] > 0:
                gets_on = card in self._covering or sum(heights) == self._cards_home
                yield None if gets_on else (replaced(heights, card.suit, card.rank), feet - {card})
        for card in feet:
            if card.rank != KING and can_land(card):
                yield heights, feet - {card}
        for suit, height in enumerate(heights):
            if height and can_land(card := Card.of(height, suit)):
                yield replaced(heights, suit, height - 1), feet | {card} if height == KING else feet
