"""Running the detectors on a move, on a table as it is played, or over a whole game."""

from ...klondike import Game, IllegalMove, Memory, Move
from ..outlook import Outlook
from .columns import early_turn, empty_column, idle_shift, rushed_home
from .kinds import Mistake
from .stock import stock_order

_DETECTORS = (empty_column, rushed_home, early_turn, idle_shift, stock_order)


def spot_mistake(memory: Memory, move: Move | str) -> Mistake | None:
    """The common mistake that `move` makes, for a player who knows `memory`; None if none."""
    move = Move(move)
    if reason := memory.view.why_illegal(move):
        raise IllegalMove(reason)
    outlook = Outlook.of(memory)
    return next(filter(None, (detector(outlook, move) for detector in _DETECTORS)), None)


def latest_mistake(game: Game) -> Mistake | None:
    """The mistake that the last move made, unless the move before made the very same one."""
    last = game.move_count - 1
    mistake = _mistake_at(game, last)
    return None if mistake is None or mistake == _mistake_at(game, last - 1) else mistake


def mistakes_in(game: Game) -> dict[int, Mistake]:
    """Each mistake by its index in `game.moves`. Turning on past one chance counts once."""
    found = [None, *(_mistake_at(game, index) for index in range(game.move_count))]
    return {
        index: mistake
        for index, mistake in enumerate(found[1:])
        if mistake is not None and mistake != found[index]
    }


def _mistake_at(game: Game, index: int) -> Mistake | None:
    return spot_mistake(game.after(index).memory, game.moves[index]) if index >= 0 else None
