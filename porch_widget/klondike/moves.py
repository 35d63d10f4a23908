"""Moves and their notation: `d`, `7H-f`, `7H-3`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, NoReturn

from ..text import tr
from .cards import DECK, Card
from .errors import IllegalMove, Unreadable, quoted

COLUMNS = 7


class Move:
    """A move. Its `notation` is "d" to turn, "7H-f" for home, or "7H-3" for column 3.

    Whatever takes a move or a card also takes its notation.

    Attributes:
        TURN, home(card), to_column(card, column): Other ways to get one.
        card, column, is_turn, is_home: The column is 1 to 7, or None.
    """

    __slots__ = ("card", "column")

    TURN: ClassVar[Move]
    """Turn the stock or, when it is empty, turn the waste over."""

    card: Card | None
    """The card that moves, with all that lie on it; None for a turn."""
    column: int | None
    """Where it goes, 1 to 7 as on the table; None for a move home or a turn."""

    def __new__(cls, notation: str | Move) -> Move:
        if isinstance(notation, Move):
            return notation
        if isinstance(notation, str):
            code, dash, place = notation.strip().lower().partition("-")
            if code == "d" and not dash:
                return Move.TURN
            if place in _PLACES:
                try:
                    return _CARD_MOVES[Card(code).index][_PLACES[place]]
                except Unreadable as error:
                    raise IllegalMove(str(error)) from None
        raise IllegalMove(
            # Translators: d, 7H-f and 7H-3 are notation, the same in every language.
            tr(
                "{given} is not a move: write d to turn the stock, "
                "7H-f to send 7♥ home, or 7H-3 to put it on column 3.",
                given=quoted(notation),
            )
        )

    @staticmethod
    def home(card: Card | str) -> Move:
        """The move of `card` to its foundation."""
        card = Card(card) if isinstance(card, str) else card
        return _CARD_MOVES[card.index][0]

    @staticmethod
    def to_column(card: Card | str, column: int) -> Move:
        """The move of `card`, with all on it, to a column from 1 to 7."""
        if not 1 <= column <= COLUMNS:
            raise IllegalMove(
                tr("There is no column {column}: they are numbered 1 to 7.", column=column)
            )
        card = Card(card) if isinstance(card, str) else card
        return _CARD_MOVES[card.index][column]

    @property
    def is_turn(self) -> bool:
        return self.card is None

    @property
    def is_home(self) -> bool:
        return self.card is not None and self.column is None

    def __str__(self) -> str:
        return "d" if self.card is None else f"{self.card.code}-{self.column or 'f'}"

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"

    def __hash__(self) -> int:
        return -2 if self.card is None else 8 * self.card.index + (self.column or 0)

    def __reduce__(self) -> tuple[type[Move], tuple[str]]:
        return Move, (str(self),)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A move cannot be changed.")


def alike(move: Move, other: Move | None) -> bool:
    """Whether two legal moves come to the same: a card's two places are twins, or both gaps."""
    return other is not None and move.card is other.card and move.is_home == other.is_home


def begins(plan: Sequence[Move], moves: Sequence[Move]) -> bool:
    """Whether `plan` begins with all of `moves`, or with moves that come to the same."""
    return len(moves) <= len(plan) and all(map(alike, moves, plan))


def _made(card: Card | None, column: int | None) -> Move:
    move = object.__new__(Move)
    object.__setattr__(move, "card", card)
    object.__setattr__(move, "column", column)
    return move


_PLACES = {place: index for index, place in enumerate("f1234567")}
_CARD_MOVES = [[_made(card, place or None) for place in _PLACES.values()] for card in DECK]
Move.TURN = _made(None, None)
