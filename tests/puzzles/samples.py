"""Puzzles and games for the tests."""

import random
from functools import cache

from porch_widget.advice import simple_habits
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.puzzles import Theme, puzzle, puzzles


def sample(of_each_theme):
    """Always the same ones. The slow checks go through them all."""
    lot = random.Random(0)
    return [one for theme in Theme for one in lot.sample(in_order(theme)[:400], of_each_theme)]


def in_order(theme):
    return sorted(puzzles(theme), key=lambda problem: int(problem.name.rpartition("-")[2]))


@cache
def _amateurs_game(number, draw):
    game = Game(Deal.numbered(number), Rules(draw))
    while move := simple_habits(game.view):
        game.play(move)
    return game


def amateurs_game(number, draw=1):
    return _amateurs_game(number, draw).copy()


def game_with_a_blunder():
    """Its last move gives the only place to the shallower of two Queens."""
    problem = puzzle("dig-deep-1")
    game = problem.game
    game.play(problem.tempting)
    return game, problem
