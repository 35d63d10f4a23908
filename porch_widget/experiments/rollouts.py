"""The coach's quick player, for a strategy of your own to search with."""

from collections.abc import Iterable
from dataclasses import replace

from ..advice.coaching import trials_steps
from ..klondike import Game, Memory, Move, Position, View
from ..klondike.errors import quoted
from ..reporting.rates import WinRate
from ..solver.steps import run_to_end


def playouts(
    start: Memory | View | Position | Game,
    moves: Iterable[Move | str] | None = None,
    guesses: int | None = None,
) -> dict[Move, WinRate]:
    """For each of these moves, or each legal one, how often a quick, fair player wins after it.

    Every move is played out on the same guesses at the unseen cards: by default 256, or 4
    uncompiled. They are of any shuffle, winnable or not. The same question always gets the same
    answer. Of a `Position`, only what is showing is used.
    """
    memory = replace(_memory_of(start), origin=None)
    if isinstance(moves, Move | str):
        moves = [moves]
    tried = memory.view.legal_moves() if moves is None else moves
    trials = run_to_end(trials_steps(memory, tried, guesses))
    return {move: WinRate(trial.wins.bit_count(), trial.guesses) for move, trial in trials.items()}


def _memory_of(start: object) -> Memory:
    match start:
        case Memory():
            return start
        case Game():
            return start.memory
        case View():
            return Memory.of_view(start)
        case Position():
            return Memory.of_view(start.view)
    raise TypeError(f"playouts needs a Memory, View, Position or Game, not {quoted(start, 60)}.")
