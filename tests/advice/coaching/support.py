"""Games for the coach's tests."""

from functools import cache

import pytest

from porch_widget.advice.coaching import coached_move, is_reduced
from porch_widget.klondike import Deal, Game
from tests.support import position

needs_compiled = pytest.mark.skipif(is_reduced(), reason="the playout kernel is not compiled")

FEW = 2 if is_reduced() else 16
"""Few guesses make the coach quick, and as erratic as it can be."""

DEAD_END = position("| 5C", "| 5S", "| 7C", "| 7S", "| 9C", "| 9S", "| JC", stock="KC KS KH")


def follow_coach(game, guesses=FEW):
    """Play the coach's moves to the end. Fails if a position ever comes round again."""
    met = set()
    while move := coached_move(game.memory, guesses):
        now = game.position
        passes_used = now.pass_number if now.rules.passes else 0
        place = (now.face_up, now.stock, now.waste, passes_used, game.memory.unseen)
        assert place not in met, f"round in a circle:\n{game}"
        met.add(place)
        game.play(move)
    return game


@cache
def coached_game(number, rules):
    return follow_coach(Game(Deal.numbered(number), rules))
