"""The stored measurements are those of today's players."""

from functools import cache

import pytest

from porch_widget.advice.coaching import weights
from porch_widget.advice.habits import Theme
from porch_widget.advice.habits.worth import habits_match, stock_match
from porch_widget.course import habits
from porch_widget.klondike import Rules
from porch_widget.measured import Measured
from scripts.measurements import players, worth
from scripts.measurements.table import MEASUREMENTS, changed_players

todays = cache(players.fingerprint)


@pytest.mark.parametrize("name", MEASUREMENTS)
def test_a_measurement_was_made_with_todays_players(name):
    assert changed_players(name, todays) == [], "Run python -m scripts.measurements."


def test_a_change_to_one_of_the_courses_players_is_noticed(monkeypatch):
    monkeypatch.setitem(habits.BREAKERS, Theme.RIGHT_KING, habits.four_habits)
    assert changed_players("always") == ["course"]


def test_a_change_to_one_weight_is_noticed(monkeypatch, tmp_path):
    copy = Measured(tmp_path / "weights.json")
    copy.path.write_bytes(weights.STORED.path.read_bytes())
    before = todays("playouts")
    monkeypatch.setattr(weights, "STORED", copy)
    first, *others = weights.weights_for(Rules(3))
    weights.store_weights(Rules(3), [first + 0.1, *others])
    assert players.fingerprint("playouts") != before


def test_storing_what_is_stored_changes_nothing(tmp_path):
    copy = Measured(tmp_path / "weights.json")
    copy.path.write_bytes(weights.STORED.path.read_bytes())
    copy["curve d1 any"] = copy["curve d1 any"]
    assert copy.path.read_text() == weights.STORED.path.read_text()


def as_stored(match):
    return match._replace(splits={key: list(split) for key, split in match.splits.items()})


@pytest.mark.slow
def test_whole_games_come_out_as_they_are_stored():
    assert as_stored(worth.always(Rules())) == habits_match(Rules())
    assert as_stored(worth.stock_rules()) == stock_match()
