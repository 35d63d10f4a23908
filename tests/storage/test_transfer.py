"""Export and import carry all that a player has, in any order."""

import random
from itertools import count

import pytest

from porch_widget.klondike import HelpUsed
from porch_widget.storage import Store, results
from porch_widget.storage.backend import InMemory
from porch_widget.storage.coroutines import finish
from porch_widget.storage.exercises import mark_done
from porch_widget.storage.rows import Query
from porch_widget.storage.transfer import export_games
from porch_widget.trainer.lessons import course
from porch_widget.trainer.puzzle_session import remember_draw
from porch_widget.trainer.tries import Try
from tests.storage.tries import begun, exported, imported, keep, listed, lose, settings, won

SEEDS = range(60)


@pytest.fixture(autouse=True)
def ticking_clock(monkeypatch):
    monkeypatch.setattr("time.time", map(float, count(1)).__next__)


def do_anything(store, chance):
    """One thing that a player might do, at a table that has just been opened."""
    entries = listed(store)
    saved = finish(store.load_one(chance.choice(entries).reference)) if entries else None
    deed = chance.choice(["begin", "choose", "learn", "reset", *["play"] * 6 * bool(saved)])
    if deed == "begin":
        nearly_won = won(detours=chance.randrange(3))
        nearly_won.game.undo()
        keep(store, chance.choice([begun(chance.randint(1, 3)), nearly_won]), chance.choice("ab"))
    elif deed == "choose":
        store.save_settings({"felt": chance.choice(["green", "blue", "red"])})
        remember_draw(store, chance.choice([1, 3]))
    elif deed == "learn":
        store.backend.write(Try(chance.randrange(99), "dig-deep-1", None, 991, True).as_row())
        mark_done(store.backend, chance.choice(list(course()["1-rules"].exercises)))
    elif deed == "reset":
        finish(chance.choice([results.reset, results.undo_reset])(store))
    else:
        for _ in range(chance.randint(1, 3)):
            play_on(store, saved, chance)


def play_on(store, saved, chance):
    game, deed = saved.game, chance.choice(["move", "move", "undo", "hint", "give up"])
    if deed == "hint" and not game.won:
        game.help_used |= HelpUsed(hints=game.help_used.hints + 1)
        finish(store.save_in_passing(saved))
    elif deed == "give up":
        lose(store, saved)
    elif (deed == "undo" or game.won) and game.move_count:
        game.undo()
        keep(store, saved)
    else:
        homes = [move for move in game.legal_moves() if move.is_home]
        game.play(chance.choice(homes or game.legal_moves()))
        keep(store, saved)


def lives(seed):
    """Three computers of one player, and the files that were carried between them."""
    chance, stores, files = random.Random(seed), [Store(InMemory()) for _ in range(3)], []
    for _ in range(60):
        store = chance.choice(stores)
        do_anything(store, chance)
        if chance.random() < 0.2:
            files.append(exported(store))
        if files and chance.random() < 0.2:
            imported(store, chance.choice(files))
    return stores, files


def all_of(store):
    rows = finish(store.backend.read(Query(("puzzle:", "exercise:", "picker:"))))
    return listed(store), finish(results.statistics(store)), settings(store), dict(rows)


def filled_from(files):
    store = Store(InMemory())
    for text in files:
        imported(store, text)
    return store


@pytest.mark.parametrize("seed", SEEDS)
def test_an_export_brings_everything_to_an_empty_store_and_nothing_to_its_own(seed):
    for store in lives(seed)[0]:
        before, text = all_of(store), exported(store)
        copy = filled_from([text])
        assert (all_of(copy), exported(copy)) == (before, text)
        assert (imported(store, text)[1:], all_of(store)) == ((0, 0, 0, 0), before)
        while finish(results.undo_reset(store)):
            assert finish(results.undo_reset(copy))
            assert all_of(copy) == all_of(store)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_imports_makes_no_difference(seed):
    def outcome(store):
        entries, *rest = all_of(store)
        # Help that was taken before two lines parted goes with whichever arrives first.
        hints = {}
        for entry in entries:
            hints[entry.id] = max(hints.get(entry.id, 0), entry.game.help_used.hints)
        return [(entry.key, entry.game.moves) for entry in entries], hints, rest

    stores, files = lives(seed)
    files += map(exported, stores)
    first = outcome(filled_from(files))
    for _ in range(3):
        random.Random(seed).shuffle(files)
        assert outcome(filled_from(files)) == first


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stores_own_earlier_exports_add_no_game_to_it(seed):
    chance, store, files = random.Random(seed), Store(InMemory()), []
    for _ in range(30):
        do_anything(store, chance)
        files.append(exported(store))
    before = listed(store)
    for text in chance.sample(files, len(files)):
        imported(store, text)
    assert listed(store) == before


def test_an_export_too_long_for_one_file_comes_in_several_that_can_be_imported(monkeypatch):
    store = max(lives(1)[0], key=lambda one: len(listed(one)))
    monkeypatch.setattr("porch_widget.storage.export.LONGEST_IMPORT", 1200)
    files = finish(export_games(store))
    assert len(files) > 2
    assert all_of(filled_from(reversed(files))) == all_of(store)


def test_one_damaged_record_does_not_spoil_an_export():
    store = Store(InMemory())
    sound, damaged = (keep(store, begun()).kept for _ in range(2))
    store.backend.write({damaged.key: damaged.to_json().replace("-d1-", "-d3-")})
    assert listed(filled_from([exported(store)])) == [sound]
