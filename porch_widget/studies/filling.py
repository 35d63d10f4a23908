"""Choosing the cards that nobody has named, so that a line or a lesson holds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice

from ..klondike import Card, Game, Move, Position
from ..klondike.cards import HOLDERS
from ..solver import verdict_steps
from ..solver.steps import Steps
from .setups import Setup
from .tree import Node

_TRIES, _NODES = 40, 20_000


def winnable_filling_steps(setup: Setup, node: Node) -> Steps[tuple[Setup, bool]]:
    """Every card in a place, and whether the game can then be won from `node`."""
    moves = node.game.moves
    for filled in islice(setup.fillings(), _TRIES):
        position = reduce(Position.play, moves, filled.game.position)
        if (yield from verdict_steps(position, _NODES)) == "winnable":
            return filled, True
    return next(setup.fillings()), False


def filled_for(setup: Setup, lines: Sequence[Sequence[Move]]) -> Setup:
    """With the cards that these lines move or build on, and any card wherever else one turns up."""
    shown: set[int] = set()
    for line in lines:
        game = setup.game
        for count, move in enumerate(line):
            while named := _next_name(setup, game, move):
                setup = setup.naming(*named)
                game = setup.game
                for earlier in line[:count]:
                    game.play(earlier)
            if game.position.why_illegal(move):
                break
            game.play(move)
        unseen = game.memory.unseen
        shown |= {place for place, card in enumerate(setup.cards) if card not in unseen}
    places = enumerate(zip(setup.cards, setup.hidden, strict=True))
    return replace(setup, hidden=tuple(card if n in shown else own for n, (card, own) in places))


def _next_name(setup: Setup, game: Game, move: Move) -> tuple[Card, Card] | None:
    """A stand-in, and the card that it must be for `move` to be played."""
    card, position = move.card, game.position
    target = position.face_up[move.column - 1][-1:] if move.column else ()
    if card and card in setup.unknown:
        showing = [*position.waste[-1:], *(run[-1] for run in position.face_up if run)]
        stand_ins = [one for one in showing if one in setup.unknown and one not in target]
        # Of several that have turned up, the latest is most likely the one that is meant.
        for memory, _ in reversed(list(game.decisions())):
            if latest := [one for one in stand_ins if one in memory.unseen]:
                return latest[0], card
    elif card and target and target[0] in setup.unknown:
        return next(((target[0], one) for one in HOLDERS[card.index] if one in setup.unknown), None)
    return None
