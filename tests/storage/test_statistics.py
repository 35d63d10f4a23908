import json
from datetime import date
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from porch_widget.klondike import Rules, Unreadable
from porch_widget.klondike.record import NewerFormat
from porch_widget.storage import MemoryStore
from porch_widget.storage.results import LONGEST_IMPORT, read_export
from tests.storage.tries import answer, begun, won

EXPORT = (Path(__file__).parent / "fixtures" / "export-1.json").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def ticking_clock(monkeypatch):
    monkeypatch.setattr("porch_widget.storage.results.time", SimpleNamespace(time=count().__next__))


def statistics(*tries):
    store = MemoryStore()
    for saved in tries:
        store.save("main", saved)
        store.abandon(saved)
    return json.loads(json.dumps(answer(store.statistics)))


def nearly_won(**facts):
    saved = won(**facts)
    saved.game.undo()
    return saved


def test_each_draw_has_its_own_figures():
    draws = statistics(
        won(detours=3, seconds=90),
        won(Rules(scoring="windows"), detours=1, seconds=70.5),
        begun(rules=Rules(3, scoring="vegas"), moves=1),
        won(detours=2),
        nearly_won(seconds=1),
        won(detours=4, seconds=80),
    )["draws"]
    assert [game["moves"] for game in draws["1"].pop("recent")] == [5, 3, 4, 1, 6]
    assert draws["1"] == {
        "played": 5,
        "won": 4,
        "streak": 1,
        "best_streak": 3,
        "fewest_moves": 3,
        "best_seconds": 70.5,
        "best_score": {"windows": 20, "vegas": None},
    }
    assert (draws["3"]["played"], draws["3"]["won"], draws["3"]["fewest_moves"]) == (1, 0, None)
    assert draws["3"]["best_score"] == {"windows": None, "vegas": -52}


def test_the_chart_gets_the_latest_thirty_games():
    recent = statistics(*(won(detours=n) for n in range(35)))["draws"]["1"]["recent"]
    assert [game["moves"] for game in recent] == list(range(7, 37))


def test_a_days_best_try_is_its_shortest_win_or_else_has_most_cards_home():
    first, second = date(2026, 3, 1), date(2026, 3, 2)
    assert statistics(
        won(detours=5, daily=first),
        won(detours=2, daily=first, seconds=9),
        nearly_won(daily=first),
        begun(moves=1, daily=second),
        nearly_won(detours=6, daily=second),
        won(),
    )["daily"] == {
        "2026-03-01": {"won": True, "moves": 4, "home": 52, "seconds": 9, "tries": 3},
        "2026-03-02": {"won": False, "moves": 7, "home": 51, "seconds": 0, "tries": 2},
    }


def test_an_export_of_version_1_is_read_for_ever():
    assert [(result.id, result.won, result.daily) for result in read_export(EXPORT)] == [
        ("first", True, "2026-02-28"),
        ("second", False, None),
    ]


@pytest.mark.parametrize("field", json.loads(EXPORT)["results"][0])
@pytest.mark.parametrize("value", [True, [], "", "\ud800", float("nan"), 10**400], ids=range(6))
def test_every_field_of_an_imported_result_is_checked(field, value):
    export = json.loads(EXPORT)
    export["results"][0][field] = value
    with pytest.raises(Unreadable, match=f"Result 1 .*{field}"):
        read_export(json.dumps(export))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EXPORT[:-20], "not JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "not a file of results"),
        (None, "not text"),
        (" " * LONGEST_IMPORT + EXPORT, "too large"),
        (EXPORT.replace('"version":1', '"version":"1"'), "lacks its version"),
        (EXPORT.replace('"draw":1', '"draw":2'), "draw must be 1 or 3"),
        (EXPORT.replace("02-28", "02-30"), "daily cannot be"),
        (EXPORT.replace('"moves"', '"steps"'), "exactly the fields"),
        (EXPORT.replace('"vegas"', "null"), "both a scoring and a score"),
    ],
    ids=range(10),
)
def test_a_bad_import_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_export(text)


def test_a_newer_export_is_not_called_damaged():
    with pytest.raises(NewerFormat):
        read_export(EXPORT.replace('"version":1', '"version":2'))
