"""How a game stands, as far as its player can know."""

from typing import Literal

from .game import Game

Status = Literal["playing", "stuck", "won"]


def status_of(game: Game) -> Status:
    if game.won:
        return "won"
    # Being stuck depends on the stock, so saying it before the stock was seen would be a peek.
    position = game.position
    been_through = game._has_seen(position.stock) and (
        position.on_last_pass or game._has_seen(position.waste)
    )
    return "stuck" if been_through and game.stuck else "playing"
