"""What a player can work out from the cards that they have seen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from ..klondike import KING, Card, Memory, Move, Position
from ..klondike.position import surfacing

_MOVES_AHEAD = 3
"""How far a move's purpose may lie and still be plain to see."""


def filled_in(memory: Memory, unseen: Iterable[Card]) -> Position:
    """The position that `memory` would be if its gaps held `unseen`, in that order."""
    view, cards = memory.view, iter(unseen)
    return Position(
        view.face_up,
        tuple(tuple(islice(cards, count)) for count in view.face_down),
        tuple(card or next(cards) for card in memory.stock),
        tuple(card or next(cards) for card in memory.waste),
        view.foundations,
        view.rules,
        view.pass_number,
    )


@dataclass(frozen=True)
class Outlook:
    """A memory on which moves can be tried.

    Stand-ins fill the places of the unseen cards, so that the rules can play on it. They come
    from the memory alone, and no answer here ever counts on one.
    """

    position: Position
    unseen: frozenset[Card]

    @staticmethod
    @lru_cache(maxsize=4)  # Several moves are often judged in one position.
    def of(memory: Memory) -> Outlook:
        unseen = memory.unseen
        return Outlook(filled_in(memory, unseen), frozenset(unseen))

    def after(self, move: Move) -> Outlook:
        return Outlook(self.position.play(move), self.unseen)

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
        cards = surfacing(self.position).keys() - self.unseen
        return sorted(cards, key=lambda card: (card.rank, card.suit))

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
        tops = (run[-1] for run in self.position.face_up if run)
        return any(card.fits_on(top) for top in tops if top not in self.unseen)

    def has_a_place(self, card: Card) -> bool:
        return self.position.is_next_home(card) or self.can_land(card)

    def kings_ready(self) -> list[Card]:
        """The Kings with a use for an empty column: on face-down cards, or seen in the stock."""
        position = self.position
        to_come = position.stock + position.waste[-1 if position.on_last_pass else 0 :]
        return [c for c in (*self.covering, *to_come) if c.rank == KING and c not in self.unseen]

    def waiting_for(self, card: Card) -> Card | None:
        """A card that covers face-down ones, has nowhere to land, and would fit on `card`."""
        stranded = (foot for foot in self.covering if not self.can_land(foot))
        return next((foot for foot in stranded if foot.fits_on(card)), None)

    def use_for(self, card: Card) -> str | None:
        """Why the table needs this stock card now, in words that follow it; None if it does not."""
        if self.can_land(card) and (foot := self.waiting_for(card)):
            return f"which {foot} needs to land on"
        if self.position.is_next_home(card):
            tops = [run[-1] for run in self.position.face_up if run]
            for foot in self.covering:
                if foot in tops and foot.index == card.index + 1 and foot.suit == card.suit:
                    return f"which {foot} needs in order to go home"
            if card.rank <= 2:
                return "which can go home"
        return None

    def leads_to_uncovering(self, move: Move, moves_ahead: int = _MOVES_AHEAD) -> bool:
        """Whether `move` turns up a card, or starts a short chain of moves that does."""
        if move.card in self.covering:
            return True
        if not moves_ahead:
            return False
        after = self.after(move)
        opened = self._opened_by(move, after)
        return any(after.leads_to_uncovering(next_move, moves_ahead - 1) for next_move in opened)

    def _opened_by(self, move: Move, after: Outlook) -> Iterator[Move]:
        # A second place for a card that had one already opens nothing.
        before = {(old.card, old.is_home) for old in self.card_moves}
        for new in after.card_moves:
            if new.card is not move.card and (new.card, new.is_home) not in before:
                yield new

    def plain_move(self, instead_of: Move) -> Move | None:
        """What the habits suggest, other than moving that card; None if they suggest nothing."""
        spare = [move for move in self.card_moves if move.is_home and self._keeps_order(move)]
        digging = [move for move in self.uncovering_moves if not move.is_home or move in spare]
        helpful = [m for m in self.moves_of(self.waste_top) if self.leads_to_uncovering(m)]
        turn = [Move.TURN] * self.position.can_turn
        moves = (*digging, *spare, *helpful, *turn)
        return next((move for move in moves if move.card is not instead_of.card), None)

    def _keeps_order(self, home: Move) -> bool:
        """Whether a move home gives up nothing: no landing place, and no order of the stock."""
        assert home.card is not None
        shifts_stock = self.position.rules.draw > 1 and home.card is self.waste_top
        return self.position.is_safe(home.card) and not shifts_stock
