"""The one suite that the memory, disk and browser stores share."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest

from porch_widget.klondike import Rules, Unreadable
from porch_widget.storage import MemoryStore, Settings
from tests.storage.tries import answer, begun, notices, outcomes, won

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_new_store_is_empty_and_has_nothing_to_say(store):
    assert store.ready
    assert (store.load("main"), store.load_settings(), outcomes(store)) == (None, Settings(), [])
    assert notices(store) == []


def test_each_slot_holds_its_own_game(store):
    tries = {"main": begun(1), "Zoë's 'lesson'": begun(2), "settings": begun(3)}
    for slot, saved in tries.items():
        store.save(slot, saved)
    assert {slot: store.load(slot).to_json() for slot in tries} == {
        slot: saved.to_json() for slot, saved in tries.items()
    }


@pytest.mark.parametrize("slot", ["", "x" * 101, "a\nb", "\ud800", 7], ids=range(5))
def test_a_slot_needs_a_name(store, slot):
    with pytest.raises(ValueError, match="slot's name"):
        store.load(slot)


def test_a_deal_left_before_any_move_is_not_counted(store):
    store.abandon(begun(moves=0))
    assert outcomes(store) == []


def test_a_game_abandoned_later_is_a_loss_even_with_its_moves_undone(store):
    saved = begun(moves=1)
    saved.game.undo()
    store.abandon(saved)
    assert outcomes(store) == [(saved.id, False)]


def test_a_win_counts_once_whatever_is_undone_afterwards(store):
    saved = won(detours=2)
    store.save("main", saved)
    saved.game = won().game
    store.save("main", saved)
    saved.game.undo()
    store.save("main", saved)
    store.abandon(store.load("main"))
    assert [(result.won, result.moves) for result in answer(store.results)] == [(True, 4)]


@pytest.mark.parametrize("loss_first", [True, False])
def test_a_try_resumed_at_several_tables_counts_once_and_its_first_win_stands(store, loss_first):
    if loss_first:
        store.abandon(begun(id="same"))
    store.save("main", won(detours=2, id="same"))
    store.save("main", won(id="same"))
    store.abandon(begun(id="same"))
    assert [(result.won, result.moves) for result in answer(store.results)] == [(True, 4)]


def test_a_reset_forgets_results_and_nothing_else(store):
    store.save_settings(Settings(draw=3))
    store.save("main", won())
    store.reset_results()
    store.save("main", store.load("main"))
    assert outcomes(store) == []
    assert (store.load_settings().draw, store.load("main").game.won) == (3, True)


def test_an_import_merges_and_may_be_repeated(store):
    elsewhere = MemoryStore()
    store.abandon(begun(id="both"))
    store.abandon(begun(id="here"))
    elsewhere.save("main", won(id="both"))
    elsewhere.abandon(begun(id="there"))
    export = answer(elsewhere.export_results)
    assert [store.import_results(export), store.import_results("\ufeff" + export)] == [2, 2]
    assert sorted(outcomes(store)) == [("both", True), ("here", False), ("there", False)]


def test_an_import_with_one_bad_result_changes_nothing(store):
    export = json.loads((FIXTURES / "export-1.json").read_text(encoding="utf-8"))
    export["results"][1]["home"] = 53
    with pytest.raises(Unreadable, match=r"Result 2 .* home cannot be 53"):
        store.import_results(json.dumps(export))
    assert outcomes(store) == []


def test_threads_may_share_a_store(store):
    def play(number):
        store.save(f"slot {number % 4}", won(id=str(number)))
        return store.load(f"slot {number % 4}").game.won and bool(outcomes(store))

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(play, range(40)))
    assert len(outcomes(store)) == 40


def test_a_game_too_long_for_a_record_leaves_its_last_save(store, monkeypatch):
    monkeypatch.setattr("porch_widget.storage.store.MOST_MOVES", 5)
    store.save("main", begun(moves=5))
    store.save("main", begun(moves=6))
    assert (store.load("main").game.move_count, notices(store)) == (5, ["unsaved"])


def test_all_that_was_saved_is_there_for_the_next_store(place):
    facts = {"seconds": 61.5, "daily": date(2026, 2, 28), "winnable": True, "grade": "hard"}
    saved, settings = begun(9, Rules(3, 3, "vegas"), 20, **facts), Settings(deck="distinct")
    first = place.open()
    first.save_settings(settings)
    first.save("today", saved)
    first.save("main", won(id="win"))
    second = place.open()
    loaded = second.load("today")
    assert {name: getattr(loaded, name) for name in facts} == facts
    assert (loaded.id, second.load_settings()) == (saved.id, settings)
    assert outcomes(second) == [("win", True)]
    loaded.game.undo()
    assert loaded.game.position == saved.game.after(19).position


def test_two_tables_keep_their_results_and_the_last_to_move_has_the_slot(place):
    one, other = place.open(), place.open()
    one.save("main", won(id="one"))
    other.save("main", won(id="other"))
    last = begun(2)
    one.save("main", last)
    assert sorted(outcomes(one)) == [("one", True), ("other", True)]
    assert place.open().load("main").game.record == last.game.record


def test_a_closed_store_writes_no_more(place):
    store = place.open()
    store.save("main", begun(moves=1))
    store.close()
    store.save("main", begun(moves=2))
    assert place.open().load("main").game.move_count == 1


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("settings", '{"draw":2}'),
        ("settings", "[]"),
        ("game:main", "[" * 100_000),
        ("game:main", begun().to_json().replace("-m", "-mz")),
        ("game:main", begun().to_json().replace("0.0", "NaN")),
        ("result:x:won", "[1,2]"),
        ("result:x:won", ""),
    ],
    ids=range(7),
)
def test_a_damaged_entry_is_kept_aside_and_the_player_is_told_once(place, key, text):
    place.open().save("other", won(id="sound"))
    place.put(key, text)
    for expected in (["damaged"], []):
        store = place.open()
        assert (store.load("main"), store.load_settings()) == (None, Settings())
        assert (outcomes(store), notices(store)) == ([("sound", True)], expected)
    aside = [json.loads(copy) for name, copy in place.entries().items() if "damaged:" in name]
    assert aside == [[key, text]]


@pytest.mark.parametrize("newer", ["store", "store while open", "record"])
def test_what_a_newer_release_wrote_is_left_untouched_and_play_goes_on(place, newer):
    store = place.open()
    store.save("main", won())
    if newer == "record":
        place.put("game:main", begun().to_json().replace("porch1", "porch2"))
    else:
        place.set_version(2)
    before = place.entries()
    if newer != "store while open":
        store = place.open()
        assert store.load("main") is None
    store.reset_results()
    store.save_settings(Settings(draw=3))
    store.save("main", won(id="later"))
    assert (store.load("main").id, outcomes(store)[-1]) == ("later", ("later", True))
    assert notices(store) == ["newer"]
    store.close()
    assert place.entries() == before


def test_entries_of_version_1_are_read_for_ever(place):
    for key, text in json.loads((FIXTURES / "browser-1.json").read_text(encoding="utf-8")).items():
        place.put(key.removeprefix("porch-widget:"), text)
    store = place.open()
    saved = store.load("today")
    assert store.load_settings() == Settings(draw=3, scoring="vegas", left_handed=True)
    assert (saved.game.move_count, saved.daily, saved.seconds) == (12, date(2026, 3, 1), 42.5)
    assert answer(store.export_results) == (FIXTURES / "export-1.json").read_text(encoding="utf-8")
    assert notices(store) == []
