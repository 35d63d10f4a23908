"""Which moves are legal, and why the others are not.

Legality depends only on what is showing, so `Position` and `View` share this one copy of it,
and no refusal can give away a hidden card.
"""

from ..text import tr
from .cards import ACE, DECK, KING, RIDERS, Card
from .moves import Move
from .piles import Pile, Piles
from .rules import Rules

_KINGS = tuple(card for card in DECK if card.rank == KING)


class Showing(Piles):
    """The face-up part of a table, and the moves that it allows."""

    __slots__ = ()

    waste: Pile
    rules: Rules
    pass_number: int

    def _stock_is_empty(self) -> bool:
        raise NotImplementedError

    @property
    def on_last_pass(self) -> bool:
        """Whether the waste may not be turned over again."""
        return self.pass_number == self.rules.passes

    @property
    def can_turn(self) -> bool:
        """Whether the stock can be turned, or the waste turned over."""
        return not self._stock_is_empty() or (bool(self.waste) and not self.on_last_pass)

    def legal_moves(self) -> list[Move]:
        """Every legal move: those home, then those to each column from the left, then the turn."""
        waste_top = self.waste[-1:]
        tops = [run[-1] for run in self.face_up if run]
        moves = [Move.home(card) for card in (*waste_top, *tops) if self.is_next_home(card)]
        movable = sum(self.face_up, waste_top)
        for number, run in enumerate(self.face_up, 1):
            for card in RIDERS[run[-1].index] if run else _KINGS:
                if card in movable or card.rank == self.foundations[card.suit]:
                    moves.append(Move.to_column(card, number))
        if self.can_turn:
            moves.append(Move.TURN)
        return moves

    def why_illegal(self, move: Move | str) -> str | None:
        """Why `move` cannot be played, in a beginner's words; None if it can."""
        move = Move(move) if isinstance(move, str) else move
        card = move.card
        if card is None:
            return None if self.can_turn else self._why_no_turn()
        source = self.column_of(card)
        if source is None and (reason := self._why_out_of_reach(card)):
            return reason
        if move.column is None:
            return self._why_not_home(card, source)
        if move.column == source:
            return tr("{card} is already in column {column}.", card=card, column=source)
        run = self.face_up[move.column - 1]
        return why_not_on(card, run[-1] if run else None)

    def describe(self, move: Move | str) -> str:
        """A legal move in words: "7♥ onto 8♠"."""
        move = Move(move)
        card = move.card
        if card is None:
            # Translators: The names of moves, for use in a list or inside a sentence.
            return tr("turn the waste over") if self._stock_is_empty() else tr("turn the stock")
        if move.column is None:
            # Translators: A move's name: the card goes to its foundation.
            return tr("{card} home", card=card)
        holder, column = self.holder_for(move), move.column
        if not self.is_home(card):
            if holder:
                # Translators: A move's name: "7♥ onto 8♠".
                return tr("{card} onto {holder}", card=card, holder=holder)
            return tr("{card} to empty column {column}", card=card, column=column)
        if holder:
            # Translators: A move's name: the card comes back from its foundation.
            return tr("{card} back onto {holder}", card=card, holder=holder)
        return tr("{card} back to empty column {column}", card=card, column=column)

    def holder_for(self, move: Move) -> Card | None:
        """The card that a move lands on; None for a gap, a move home or a turn."""
        run = self.face_up[move.column - 1] if move.column else ()
        return run[-1] if run else None

    def _why_no_turn(self) -> str:
        if not self.waste:
            return tr("The stock and the waste are both empty: there is nothing to turn.")
        if self.rules.passes == 1:
            return tr(
                "The waste cannot be turned over: this game allows one pass through the stock."
            )
        return tr(
            "The waste cannot be turned over: this game allows three passes through the stock."
        )

    def _why_out_of_reach(self, card: Card) -> str | None:
        height = self.foundations[card.suit]
        if card.rank == height or (self.waste and card is self.waste[-1]):
            return None
        if card.rank < height:
            return tr(
                "{card} is under {top}: only a foundation's top card may come back.",
                card=card,
                top=Card.of(height, card.suit),
            )
        if card in self.waste[-self.rules.draw :]:
            return tr(
                "{card} is under {top}: only the waste's top card may be played.",
                card=card,
                top=self.waste[-1],
            )
        return tr("{card} is not showing, so it cannot be moved.", card=card)

    def _why_not_home(self, card: Card, source: int | None) -> str | None:
        height = self.foundations[card.suit]
        if card.rank <= height:
            return tr("{card} is already home.", card=card)
        if card.rank > height + 1:
            needed = Card.of(height + 1, card.suit)
            if needed.rank == ACE:
                return tr("{card} cannot go home yet: a foundation starts with its Ace.", card=card)
            return tr("{card} cannot go home yet: {needed} is next.", card=card, needed=needed)
        if source and (top := self.face_up[source - 1][-1]) is not card:
            return tr(
                "{card} cannot go home while {top} covers it: cards go home one at a time.",
                card=card,
                top=top,
            )
        return None


def why_not_on(card: Card, top: Card | None) -> str | None:
    """Why `card` cannot go on a column that ends in `top` (None: an empty one); None if it can."""
    if top is None:
        if card.rank == KING:
            return None
        return tr("{card} cannot go in an empty column: only a King may.", card=card)
    if card.rank == KING:
        return tr("{card} cannot go on {top}: a King needs an empty column.", card=card, top=top)
    if card.rank + 1 != top.rank:
        return tr("{card} cannot go on {top}: it needs a card one rank higher.", card=card, top=top)
    if card.red == top.red:
        return tr("{card} cannot go on {top}: the colours must alternate.", card=card, top=top)
    return None
