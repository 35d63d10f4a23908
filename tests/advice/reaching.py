"""Positions that players reach: by the hint's moves, mixed with moves of their own."""

import random
from dataclasses import replace
from functools import cache

from porch_widget.advice import hinted_move
from porch_widget.klondike import Deal, Game
from porch_widget.klondike.rules import EVERY_RULES

# Unlimited passes twice over, since those games go furthest.
_RULES = [*EVERY_RULES, *(rules for rules in EVERY_RULES if rules.passes is None)]


@cache
def wayward_game(seed):
    """A whole game in which some moves, from one in two to one in fifty, are made at random."""
    chance = random.Random(seed)
    scoring = (None, "windows", "vegas")[seed % 3]
    game = Game(Deal.numbered(seed), replace(_RULES[seed % len(_RULES)], scoring=scoring))
    waywardness = chance.choice([0.02, 0.02, 0.1, 0.5])
    while game.move_count < 300 and (move := hinted_move(game.view)):
        game.play(chance.choice(game.legal_moves()) if chance.random() < waywardness else move)
    return game


def moments(seeds, every=1):
    """Those games, each as it stood at the end, and at every so many moves before."""
    for seed in seeds:
        game = wayward_game(seed)
        for count in range(game.move_count, -1, -every):
            yield game.after(count)
