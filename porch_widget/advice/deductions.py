"""What a player can work out from the cards that they have seen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from ..klondike import KING, Card, Memory, Move, Position
from ..klondike.cards import RIDERS
from ..klondike.memory import filled_in as filled_in
from ..klondike.position import unchecked
from ..klondike.reach import turns_to_reach
from .terms import has_waited, helps_to_uncover, keeps_level

_MOVES_AHEAD = 3
"""How far a move's purpose may lie and still be plain to see."""


class Use(NamedTuple):
    """What a stock card is needed for: as a covering card's place or way home, or to go home."""

    need: Literal["landing", "way home", "home"]
    foot: Card | None = None
    """The covering card."""


@dataclass(frozen=True)
class Deductions:
    """A memory on which moves can be tried.

    Stand-ins fill the places of the unseen cards, so that the rules can play on it. They come
    from the memory alone, and no answer here ever counts on one.
    """

    position: Position
    unseen: frozenset[Card]
    waited: bool = False
    """Whether the passes so far have made it time to be less choosy."""

    @staticmethod
    @lru_cache(maxsize=4)  # Several moves are often judged in one position.
    def of(memory: Memory) -> Deductions:
        unseen = memory.unseen
        position = filled_in(memory, unseen, unchecked)
        return Deductions(position, frozenset(unseen), has_waited(memory.view))

    def after(self, move: Move) -> Deductions:
        return Deductions(self.position.play(move), self.unseen)

    @property
    def memory(self) -> Memory:
        """What is known here, as long as the moves tried have shown no new card."""
        stock, waste = (
            tuple(None if card in self.unseen else card for card in pile)
            for pile in (self.position.stock, self.position.waste)
        )
        return Memory(self.position.view, stock, waste)

    @cached_property
    def card_moves(self) -> list[Move]:
        """The legal moves of seen cards, leaving out those back from a foundation."""
        return [
            move
            for move in self.position.legal_moves()
            if move.card and move.card not in self.unseen and not self.position.is_home(move.card)
        ]

    @cached_property
    def covering(self) -> dict[Card, int]:
        """The cards that lie straight on face-down ones, and on how many; the most first."""
        piles = (pile for pile in self.position.covering.items() if pile[0] not in self.unseen)
        return dict(sorted(piles, key=lambda pile: -pile[1]))

    @cached_property
    def in_reach(self) -> list[Card]:
        """The seen cards that turning alone brings to the top of the waste, the lowest first."""
        position = self.position
        turns_up_all = position.rules.draw == 1 and not position.on_last_pass
        cards = position.stock + position.waste if turns_up_all else turns_to_reach(position)
        return sorted(set(cards) - self.unseen, key=lambda card: (card.rank, card.suit))

    @property
    def waste_top(self) -> Card | None:
        waste = self.position.waste
        return waste[-1] if waste and waste[-1] not in self.unseen else None

    @property
    def gaps(self) -> int:
        return self.position.face_up.count(())

    @property
    def uncovering_moves(self) -> list[Move]:
        """The moves that turn up a card, from the deepest pile first."""
        return [move for card in self.covering for move in self.moves_of(card)]

    def moves_of(self, card: Card | None) -> list[Move]:
        return [move for move in self.card_moves if move.card is card]

    def can_land(self, card: Card) -> bool:
        """Whether some column would take `card`."""
        if card.rank == KING:
            return self.gaps > 0
        return card.index in self._with_a_holder

    @cached_property
    def _with_a_holder(self) -> set[int]:
        tops = (run[-1] for run in self.position.face_up if run)
        return {card.index for top in tops if top not in self.unseen for card in RIDERS[top.index]}

    def has_a_place(self, card: Card) -> bool:
        return self.position.is_next_home(card) or self.can_land(card)

    def kings_ready(self) -> list[Card]:
        """The Kings with a use for an empty column: on face-down cards, or seen in the stock."""
        position = self.position
        to_come = position.stock + position.waste[-1 if position.on_last_pass else 0 :]
        return [c for c in (*self.covering, *to_come) if c.rank == KING and c not in self.unseen]

    def waiting_for(self, card: Card) -> Card | None:
        """A card that covers face-down ones, has nowhere to land, and would fit on `card`."""
        riders = RIDERS[card.index]
        return next((f for f in self.covering if f in riders and not self.can_land(f)), None)

    def queen_for(self, card: Card) -> Card | None:
        """If `card` is a King with nothing on it, a Queen who waits for it on face-down cards."""
        is_free = self.position.is_bare(card) or not self.position.column_of(card)
        return self.waiting_for(card) if card.rank == KING and is_free else None

    def crowded_out_by(self, move: Move) -> Move | None:
        """The move of a covering card, the deepest, that has no place but the one `move` takes."""
        for other in self.uncovering_moves if move.column else ():
            rivals = other.column == move.column and other.card is not move.card
            if rivals and self.moves_of(other.card) == [other]:
                return other
        return None

    def can_wait(self, card: Card) -> bool:
        """Whether leaving `card` alone may yet pay: something better may come first."""
        if self.waited or not self.covering:
            return False
        if self.uncovering_moves or not self.memory.has_seen_stock:
            return True
        position = self.position
        return any(
            (self.can_land(other) and helps_to_uncover(position, other))
            or (position.is_next_home(other) and keeps_level(position, other))
            for other in self.in_reach
            if other is not card
        )

    def use_for(self, card: Card) -> Use | None:
        """Why the table needs this stock card now, if it does."""
        if self.can_land(card) and (foot := self.waiting_for(card)):
            return Use("landing", foot)
        if self.position.is_next_home(card):
            tops = [run[-1] for run in self.position.face_up if run]
            for foot in self.covering:
                if foot in tops and foot.index == card.index + 1 and foot.suit == card.suit:
                    return Use("way home", foot)
            if card.rank <= 2:
                return Use("home")
        return None

    def leads_to_uncovering(self, move: Move, moves_ahead: int = _MOVES_AHEAD) -> bool:
        """Whether `move` turns up a card, or starts a short chain of moves that does."""
        if move.card in self.covering:
            return True
        if not moves_ahead:
            return False
        after = self.after(move)
        opened = self.opened_by(move, after)
        return any(after.leads_to_uncovering(next_move, moves_ahead - 1) for next_move in opened)

    def opened_by(self, move: Move, after: Deductions) -> Iterator[Move]:
        """The moves that `move` makes possible. A second place for a card is no new move."""
        before = {(old.card, old.is_home) for old in self.card_moves}
        for new in after.card_moves:
            if new.card is not move.card and (new.card, new.is_home) not in before:
                yield new
