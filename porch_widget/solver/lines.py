"""Turns the kernels' moves into moves at the table, playing each through the real rules."""

from ..klondike import COLUMNS, KING, Card, Move, Position
from ..klondike.finishing import finishing_moves
from .masks import CARD_AT


def line_of(start: Position, kernel_moves: list[int]) -> list[Move]:
    """The whole winning line, with the turns, the columns and the finish filled in."""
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
    if not line.position.won:
        raise RuntimeError(f"The solver's line does not win. Please report this deal:\n{start}")
    return line.moves


class _Line:
    def __init__(self, start: Position) -> None:
        self.position = start
        self.moves: list[Move] = []

    def play(self, move: Move) -> None:
        self.position = self.position.play(move)
        self.moves.append(move)

    def send_home(self, card: Card) -> None:
        self._turn_to(card)
        if column := self.position.column_of(card):
            run = self.position.face_up[column - 1]
            if run[-1] is not card:
                self.lay(run[run.index(card) + 1])
        self.play(Move.home(card))

    def lay(self, card: Card) -> None:
        self._turn_to(card)
        for column, run in zip(range(1, COLUMNS + 1), self.position.face_up, strict=True):
            if card.fits_on(run[-1]) if run else card.rank == KING:
                return self.play(Move.to_column(card, column))
        raise RuntimeError(f"The solver found no place for {card}. Please report this deal.")

    def _turn_to(self, card: Card) -> None:
        if card in self.position.stock or card in self.position.waste:
            while self.position.waste[-1:] != (card,):
                self.play(Move.TURN)
