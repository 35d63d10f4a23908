"""Makes a winning line short."""

from ..klondike import Position
from .steps import Steps


def shorten_steps(position: Position, moves: list[int], budget: int) -> Steps[list[int]]:
    yield None
    return moves
