"""Tries and results for the stores' tests."""

from porch_widget.klondike import Game, Rules
from porch_widget.storage import SavedGame, results
from porch_widget.storage.coroutines import finish
from porch_widget.storage.export import read_export
from porch_widget.storage.slots import slot_key
from porch_widget.storage.transfer import export_games, import_games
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


def keep(store, saved, slot="main"):
    store.save(saved, {slot_key(slot): None})
    return saved


def lose(store, saved):
    finish(store.give_up(keep(store, saved)))
    return saved


def shown(store, slot="main"):
    return finish(store.load_pointed_at(slot_key(slot)))


def settings(store):
    return finish(store.open()).settings


def listed(store):
    """The store's history, oldest first."""
    return finish(store.history())[::-1]


def outcomes(store):
    return [(entry.id, entry.status) for entry in listed(store)]


def played_and_won(store):
    figures = finish(results.statistics(store))["draws"]["1"]
    return figures["played"], figures["won"]


def notices(store):
    """What is told once, and then "unsaved" for as long as that is so."""
    told = [notice.kind for notice in store.backend.take_notices()]
    return told + ["unsaved"] * bool(store.backend.unsaved)


def exported(store):
    (text,) = finish(export_games(store))
    return text


def imported(store, text):
    return finish(import_games(store, read_export(text)))
