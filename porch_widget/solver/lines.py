"""Turns the kernels' moves into moves at the table, playing each through the real rules."""

from ..klondike import KING, Card, Move, Position
from ..klondike.finishing import finishing_moves
from .masks import CARD_AT


def line_from_search(start: Position, kernel_moves: list[int]) -> list[Move]:
    """The search's win, with the turns, the columns and the finish filled in."""
    line = _Line(start)
    for move in kernel_moves:
        card = CARD_AT[move >> 1]
        if move & 1:
            for rank in range(line.position.foundations[card.suit] + 1, card.rank + 1):
                line.send_home(Card.of(rank, card.suit))
        else:
            line.lay(card)
    for last_move in finishing_moves(line.position) or []:
        line.play(last_move)
    return line.winning_moves()


def line_from_beam(
    start: Position, kernel_moves: list[tuple[int | None, int | None, bool]]
) -> list[Move]:
    """The beam's win, with the columns filled in."""
    line = _Line(start)
    for card, parent, goes_home in kernel_moves:
        if card is None:
            line.play(Move.TURN)
        elif goes_home:
            line.play(Move.home(CARD_AT[card]))
        else:
            line.lay(CARD_AT[card], None if parent is None else CARD_AT[parent])
    return line.winning_moves()


class _Line:
    def __init__(self, start: Position) -> None:
        self.position = start
        self._moves: list[Move] = []

    def play(self, move: Move) -> None:
        self.position = self.position.play(move)
        self._moves.append(move)

    def send_home(self, card: Card) -> None:
        self._turn_to(card)
        if column := self.position.column_of(card):
            run = self.position.face_up[column - 1]
            if run[-1] is not card:
                self.lay(run[run.index(card) + 1])
        self.play(Move.home(card))

    def lay(self, card: Card, parent: Card | None = None) -> None:
        """Move a card onto `parent`, or to the first column that takes it."""
        self._turn_to(card)
        for column, run in enumerate(self.position.face_up, 1):
            if parent in (None, *run[-1:]) and (
                card.fits_on(run[-1]) if run else card.rank == KING
            ):
                return self.play(Move.to_column(card, column))
        raise _fault(f"has no place for {card}")

    def winning_moves(self) -> list[Move]:
        if not self.position.won:
            raise _fault("does not win")
        return self._moves

    def _turn_to(self, card: Card) -> None:
        if card not in self.position.stock and card not in self.position.waste:
            return
        last_pass = self.position.pass_number + 1
        while self.position.waste[-1:] != (card,):
            if self.position.pass_number > last_pass:
                raise _fault(f"cannot reach {card}")
            self.play(Move.TURN)


def _fault(what: str) -> RuntimeError:
    return RuntimeError(f"The solver's line {what}. That is a bug: please report the game.")
