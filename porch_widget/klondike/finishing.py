"""Completing a game that has nothing left to uncover.

While cards only go home, none changes its place among the others. So the foundations' heights
say which cards are left, and the size of the waste says which of them is on top of it. The search
works on those few numbers, and leaps over turns of the stock to the cards that can go home.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .cards import DECK, KING, Card
from .moves import Move
from .piles import replaced
from .position import Position


class _State(NamedTuple):
    heights: tuple[int, ...]
    waste_size: int
    pass_number: int


def finishing_moves(position: Position) -> list[Move] | None:
    """Moves home and turns that win from here; None if a card is face down or none do.

    The answer is exact. A column card that goes home can never spoil such a finish, and in
    Draw 1 neither can a waste card. In Draw 3 a waste card shifts the groups of three behind
    it, so passing it by is tried as well.
    """
    if any(position.face_down):
        return None
    search = _Search(position)
    start = _State(position.foundations, len(position.waste), position.pass_number)
    seen = {start}
    waiting: list[tuple[_State, list[Move]]] = [(start, [])]
    while waiting:
        state, moves = waiting.pop()
        if sum(state.heights) == len(DECK):
            return moves
        for after, leap in search.after(state):
            if after not in seen:
                seen.add(after)
                waiting.append((after, moves + leap))
    return None


class _Search:
    def __init__(self, position: Position) -> None:
        self._rules = position.rules
        self._stock_order = position.waste + position.stock
        self._in_columns = {card for run in position.face_up for card in run}
        self._covered_by = dict(pair for run in position.face_up for pair in pairwise(run))

    def after(self, state: _State) -> Iterator[tuple[_State, list[Move]]]:
        """Each state worth trying with one more card home, and the moves to it; the best last."""
        heights = state.heights
        wanted = [
            DECK[KING * suit + height] for suit, height in enumerate(heights) if height < KING
        ]
        if free := [card for card in wanted if self._ends_a_column(card, heights)]:
            # The lowest first, so that the foundations rise together.
            card = min(free, key=lambda card: card.rank)
            yield _State(_raised(heights, card), *state[1:]), [Move.home(card)]
            return
        left = [card for card in self._stock_order if card.rank > heights[card.suit]]
        ways = sorted(
            (way, place)
            for place in (left.index(card) for card in wanted if card not in self._in_columns)
            if (way := self._way_to(place + 1, len(left), state))
        )
        for (turns, pass_number), place in reversed(ways[:1] if self._rules.draw == 1 else ways):
            leap = [Move.TURN] * turns + [Move.home(left[place])]
            yield _State(_raised(heights, left[place]), place, pass_number), leap

    def _ends_a_column(self, card: Card, heights: tuple[int, ...]) -> bool:
        cover = self._covered_by.get(card)
        return card in self._in_columns and (cover is None or cover.rank <= heights[cover.suit])

    def _way_to(self, waste_size: int, cards_left: int, state: _State) -> tuple[int, int] | None:
        """The fewest turns that bring the waste to this size, if any do, and the pass by then."""
        draw, passes = self._rules.draw, self._rules.passes
        ahead = waste_size - state.waste_size
        is_last = waste_size == cards_left
        if ahead >= 0 and (ahead % draw == 0 or is_last):
            return _turns(ahead, draw), state.pass_number
        if state.pass_number == passes or waste_size % draw:
            return None
        turns = _turns(cards_left - state.waste_size, draw) + 1 + _turns(waste_size, draw)
        # Without a limit passes go uncounted, so that states which differ only in that are one.
        return turns, state.pass_number + bool(passes)


def _turns(cards: int, draw: int) -> int:
    return (cards + draw - 1) // draw


def _raised(heights: tuple[int, ...], card: Card) -> tuple[int, ...]:
    return replaced(heights, card.suit, card.rank)
