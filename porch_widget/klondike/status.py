"""How a game stands, as far as its player can know."""

from typing import Literal

from .game import Game


def status_of(game: Game) -> Literal["playing", "stuck", "won"]:
    if game.won:
        return "won"
    # Being stuck depends on the stock, so saying it before the stock was seen would be a peek.
    memory = game.memory
    been_through = None not in memory.stock and (
        None not in memory.waste or memory.view.on_last_pass
    )
    return "stuck" if been_through and game.stuck else "playing"
