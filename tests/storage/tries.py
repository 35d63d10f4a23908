"""Tries and results for the stores' tests."""

from porch_widget.klondike import Game, Rules
from porch_widget.storage import SavedGame
from tests.support import position, random_game


def won(rules=None, detours=0, **facts):
    """A try won in 2 + `detours` moves."""
    game = Game.from_position(position("KS", "KH", home="KC KD QH QS", rules=rules or Rules()))
    for detour in range(detours):
        game.play(f"KS-{3 + detour % 2}")
    game.play("KS-f")
    game.play("KH-f")
    return SavedGame(game, **facts)


def begun(seed=1, rules=None, moves=5, **facts):
    return SavedGame(random_game(seed, rules, moves), **facts)


def answer(ask):
    """What a method such as `store.results` calls back with."""
    answers = []
    ask(answers.append)
    (only,) = answers
    return only


def outcomes(store):
    return [(result.id, result.won) for result in answer(store.results)]


def notices(store):
    return [notice.kind for notice in store.take_notices()]
