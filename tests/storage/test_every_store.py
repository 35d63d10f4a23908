"""The one suite that stores in memory, on disk and in the browser share."""

import json
from datetime import date
from pathlib import Path

import pytest

from porch_widget.klondike import Deal, Game, Rules, Unreadable
from porch_widget.storage import SavedGame, Settings, Store, results
from porch_widget.storage.backend import InMemory, NotWritten
from porch_widget.storage.coroutines import finish
from porch_widget.storage.rows import VERSION, Query
from tests.storage.tries import (
    begun,
    exported,
    imported,
    keep,
    listed,
    lose,
    notices,
    outcomes,
    played_and_won,
    settings,
    shown,
    won,
)

FIXTURES = Path(__file__).parent / "fixtures"
SOUND = begun(id="x").entry()._replace(name="y")


def test_a_new_store_is_empty_and_has_nothing_to_say(store):
    assert (shown(store), settings(store), outcomes(store)) == (None, Settings(), [])
    assert notices(store) == []


def test_each_slot_points_at_its_own_game(store):
    slots = ["main", "main two", "Zoë's 'lesson' 🂡", "settings"]
    ids = [keep(store, begun(seed), slot).id for seed, slot in enumerate(slots, 1)]
    assert [shown(store, slot).id for slot in slots] == ids


def test_a_deal_left_before_any_move_is_not_kept_or_counted(store):
    lose(store, begun(moves=0))
    assert (shown(store), outcomes(store)) == (None, [])


def test_a_game_given_up_later_is_a_loss_even_with_its_moves_undone(store):
    saved = begun(moves=1)
    saved.game.undo()
    lose(store, saved)
    assert outcomes(store) == [(saved.id, "lost")]


def test_a_win_stays_and_counts_once_whatever_is_undone_afterwards(store):
    saved = keep(store, won(detours=2))
    saved.game = won().game
    keep(store, saved).game.undo()
    lose(store, saved)
    assert [(entry.moves, entry.counted) for entry in listed(store)] == [(4, True), (2, False)]
    assert played_and_won(store) == (1, 1)


@pytest.mark.parametrize("loss_first", [True, False])
def test_a_try_with_several_lines_counts_once_and_its_first_win_stands(store, loss_first):
    if loss_first:
        lose(store, begun(id="same"))
    keep(store, won(detours=2, id="same"))
    keep(store, won(id="same"))
    lose(store, begun(id="same"))
    figures = finish(results.statistics(store))["draws"]["1"]
    assert (figures["played"], figures["fewest_moves"]) == (1, 4)


def test_resets_are_undone_one_at_a_time_and_forget_no_game(store):
    for _ in range(2):
        keep(store, won())
        assert finish(results.reset(store)) == 1
    keep(store, shown(store))
    assert (played_and_won(store), len(listed(store))) == ((0, 0), 2)
    for wins in (1, 2):
        assert (finish(results.undo_reset(store)), played_and_won(store)[1]) == (True, wins)
    assert not finish(results.undo_reset(store))


def test_an_import_merges_and_may_be_repeated(store):
    elsewhere = Store(InMemory())
    lose(store, begun(id="both"))
    lose(store, begun(id="here"))
    keep(elsewhere, won(id="both"))
    lose(elsewhere, begun(id="there"))
    export = exported(elsewhere)
    counts = [imported(store, text) for text in (export, "\ufeff" + export)]
    assert (counts, played_and_won(store)) == ([(2, 2, 0, 0, 0), (2, 0, 0, 0, 0)], (3, 1))


def test_tries_at_puzzles_travel_with_the_games_and_analyses_do_not(store):
    elsewhere = Store(InMemory())
    elsewhere.backend.write({"puzzle:a": '{"n":1}', "puzzle:b": '{"n":2}', "analysis:x:y": "[]"})
    store.backend.write({"puzzle:b": '{"n":"mine"}'})
    export = exported(elsewhere)
    assert [imported(store, export) for _ in "12"] == [(0, 0, 1, 0, 0), (0, 0, 0, 0, 0)]
    rows = finish(store.backend.read(Query(("puzzle:", "analysis:"))))
    assert rows == {"puzzle:a": '{"n":1}', "puzzle:b": '{"n":"mine"}'}


@pytest.mark.parametrize(
    "tries", [[], {"slot:main": "[]"}, {"puzzle:a": 1}, {"puzzle:a": "\ud800"}]
)
def test_an_import_with_damaged_tries_at_puzzles_is_refused(tries):
    export = json.loads((FIXTURES / "export-2.json").read_text(encoding="utf-8"))
    with pytest.raises(Unreadable, match="tries at puzzles"):
        imported(Store(InMemory()), json.dumps(export | {"puzzles": tries}))


def test_what_was_worked_out_from_a_game_is_deleted_with_it(store):
    keep(store, won(id="gone"))
    store.backend.write({"analysis:gone:1": "[]", "mistakes:gone": "[]", "analysis:kept:1": "[]"})
    finish(results.delete_game(store, listed(store)[0]))
    assert listed(store) == []
    assert list(finish(store.backend.read(Query(("analysis:", "mistakes:"))))) == [
        "analysis:kept:1"
    ]


def test_an_import_with_one_bad_game_changes_nothing(store):
    export = json.loads((FIXTURES / "export-1.json").read_text(encoding="utf-8"))
    export["results"][1]["home"] = 53
    with pytest.raises(Unreadable, match=r"Game 2 .* home cannot be 53"):
        imported(store, json.dumps(export))
    assert outcomes(store) == []


def test_a_game_too_long_for_a_record_leaves_its_last_save(store, monkeypatch):
    monkeypatch.setattr("porch_widget.storage.store.MOST_MOVES", 5)
    saved = keep(store, begun(moves=5))
    saved.game.play("d")
    lose(store, saved)
    assert [(entry.game.move_count, entry.status) for entry in listed(store)] == [(5, "lost")]
    assert notices(store) == ["too long"]


def test_all_that_was_saved_is_there_for_the_next_store(place):
    facts, rules = {"seconds": 61.5, "daily": date(2026, 2, 28)}, Rules(3, 3, "vegas")
    game = Game(Deal.numbered(9).selected("hard", rules), rules)
    game.play("d")
    saved = keep(place.open(), SavedGame(game, **facts))
    loaded = shown(place.open())
    assert (loaded.kept.winnable, loaded.grade, loaded.game.selection) == (True, "hard", "hard")
    assert {name: getattr(loaded, name) for name in facts} == facts
    assert (loaded.id, loaded.game.record) == (saved.id, saved.game.record)


def test_a_part_of_the_history_has_the_latest_of_the_finished_games(place):
    first = won().entry()
    entries = [first._replace(id=f"{n}", played=(n * 211 % 500) * 1e5) for n in range(500)]
    place.open().backend.write({entry.key: entry.to_json() for entry in entries})
    latest_first = sorted(entries, reverse=True)
    assert finish(place.open().history(3)) == latest_first[:3]
    assert finish(place.open().history()) == latest_first


def test_what_only_a_later_release_knows_survives(place):
    later = {"setting:theme": '"plaid"', "setting:deck": '"tarot"', "analysis:x": "[1]"}
    for key, text in later.items():
        place.put(key, text)
    place.open().save_settings({"draw": 3})
    store = place.open()
    assert (settings(store), outcomes(store), notices(store)) == (Settings(draw=3), [], [])
    assert later.items() < place.rows().items()


def test_a_closed_store_writes_no_more(place):
    with place.open() as store:
        keep(store, begun(moves=1))
    keep(store, begun(moves=2))
    assert shown(place.open()).game.move_count == 1


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000,
        SOUND.to_json().replace("-m", "-mz"),
        SOUND.to_json().replace(",0.0,", ",NaN,"),
        f"{SOUND.to_json()},{SOUND.to_json()}",
        SOUND._replace(record=None).to_json(),
        "[1,2]",
        "",
    ],
    ids=range(7),
)
def test_a_damaged_game_is_kept_aside_and_the_player_is_told_once(place, text):
    keep(place.open(), won(id="sound"), "other")
    place.put(SOUND.key, text)
    place.put("slot:main", '[["x","y"],null]')
    for expected in (["damaged"], []):
        store = place.open()
        assert (shown(store), outcomes(store), notices(store)) == (
            None,
            [("sound", "won")],
            expected,
        )
    aside = [json.loads(copy) for key, copy in place.rows().items() if "damaged:" in key]
    assert aside == [[SOUND.key, text]]


@pytest.mark.parametrize("text", ["", "7", "[]", "[[1,2]]", '[["a"]]', "[null,null]"])
def test_a_damaged_slot_loses_no_game(disk, text):
    keep(disk.open(), begun(id="sound"))
    disk.put("slot:main", text)
    assert (shown(disk.open()), outcomes(disk.open())) == (None, [("sound", "playing")])


@pytest.mark.parametrize("newer", ["store", "store while open", "record"])
def test_what_a_newer_release_wrote_is_left_untouched_and_play_goes_on(place, newer):
    store = place.open()
    entry = keep(store, won()).kept
    if newer == "record":
        place.put(entry.key, entry.to_json().replace("porch1", "porch9"))
    else:
        place.set_version(VERSION + 1)
    before = place.rows()
    if newer != "store while open":
        store = place.open()
        assert shown(store) is None
    with pytest.raises(NotWritten, match="newer release"):
        finish(results.reset(store))
    store.save_settings({"draw": 3})
    keep(store, won(id="later"))
    assert (shown(store).id, outcomes(store)[-1]) == ("later", ("later", "won"))
    assert notices(store) == ["newer", "unsaved"]
    store.backend.close()
    assert place.rows() == before
