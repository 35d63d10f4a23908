import json
from datetime import date
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from porch_widget.klondike import Rules, Unreadable
from porch_widget.klondike.record import NewerFormat
from porch_widget.storage import Store, results
from porch_widget.storage.backend import InMemory
from porch_widget.storage.coroutines import finish
from porch_widget.storage.export import LONGEST_IMPORT, read_export
from tests.storage.tries import begun, lose, won

OLD_EXPORT, EXPORT, LATEST = (
    (Path(__file__).parent / "fixtures" / f"export-{version}.json").read_text(encoding="utf-8")
    for version in (1, 2, 3)
)


@pytest.fixture(autouse=True)
def ticking_clock(monkeypatch):
    monkeypatch.setattr("porch_widget.storage.saved.time", SimpleNamespace(time=count().__next__))


def statistics(*tries):
    store = Store(InMemory())
    for saved in tries:
        lose(store, saved)
    return json.loads(json.dumps(finish(results.statistics(store))))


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
        "vegas_balance": None,
    }
    assert (draws["3"]["played"], draws["3"]["won"], draws["3"]["fewest_moves"]) == (1, 0, None)
    assert draws["3"]["best_score"] == {"windows": None, "vegas": -52}


def test_the_vegas_balance_adds_up_wins_and_losses_of_games_for_money_alone():
    vegas = Rules(scoring="vegas")
    lost = begun(rules=vegas, moves=1)
    draws = statistics(lost, won(vegas), won(Rules(scoring="windows")), won())["draws"]
    assert (lost.game.score, draws["1"]["vegas_balance"]) == (-52, 208 - 52)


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
        "2026-03-01": {"won": True, "moves": 4, "home": 52, "seconds": 9, "tries": 3, "first": 0},
        "2026-03-02": {"won": False, "moves": 7, "home": 51, "seconds": 0, "tries": 2, "first": 5},
    }


def test_an_export_of_version_1_is_read_for_ever():
    assert [
        (result.id, result.won, result.daily) for result, *_ in read_export(OLD_EXPORT).games
    ] == [
        ("first", True, "2026-02-28"),
        ("second", False, None),
    ]


@pytest.mark.parametrize(
    ("text", "section"),
    [(OLD_EXPORT, "results"), (EXPORT, "games"), (LATEST, "games")],
    ids=[1, 2, 3],
)
@pytest.mark.parametrize("value", [{}, "\ud800" * 101, float("nan"), 10**400], ids=range(4))
def test_every_field_of_an_imported_game_is_checked(text, section, value):
    for field in json.loads(text)[section][0]:
        export = json.loads(text)
        export[section][0][field] = value
        with pytest.raises(Unreadable, match=f"Game 1 .*{field}"):
            read_export(json.dumps(export))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EXPORT[:-20], "not JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "not a file of games"),
        (None, "not text"),
        (EXPORT.replace("porch1-815", "porch1-816"), "This record is damaged"),
        (EXPORT.replace('"status":"lost"', '"status":"won"'), "cannot be won with 2 cards"),
        (EXPORT.replace('"version":2', '"version":"2"'), "lacks its version"),
        (EXPORT.replace('"draw":1', '"draw":2'), "draw cannot be 2"),
        (EXPORT.replace("02-28", "02-30"), "daily cannot be"),
        (EXPORT.replace('"moves"', '"steps"'), "exactly the fields"),
        (EXPORT.replace('"vegas"', "null"), "both a scoring and a score"),
        (EXPORT.replace('"moves":2,', '"moves":1,'), "gives moves as 1, but its record gives 2"),
        (
            EXPORT.replace('"playing"', '"won"').replace('"home":1,', '"home":52,'),
            "Game 3 .* gives home as 52, but its record gives 1",
        ),
        (
            EXPORT.replace('"lost","counted"', '"won","counted"').replace(
                '"home":2,', '"home":52,'
            ),
            "no record",
        ),
    ],
    ids=range(14),
)
def test_a_bad_import_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_export(text)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Unreadable, match="too large"):
        read_export(" " * LONGEST_IMPORT + EXPORT)


def test_a_newer_export_is_not_called_damaged():
    with pytest.raises(NewerFormat):
        read_export(EXPORT.replace('"version":2', '"version":4'))
