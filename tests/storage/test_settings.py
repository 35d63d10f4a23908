from dataclasses import asdict

import pytest

from porch_widget.klondike import Rules
from porch_widget.storage import Settings, rules_slot


def test_changed_settings_give_their_rules():
    assert Settings(passes=3).changed({"draw": 3, "timer": True}).rules == Rules(3, 3)


@pytest.mark.parametrize("name", asdict(Settings()))
@pytest.mark.parametrize("value", ["yes", 1.0, 0, []])
def test_a_wrong_value_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        Settings().changed({name: value})


def test_an_unknown_setting_is_refused():
    with pytest.raises(ValueError, match="not 'colour'"):
        Settings().changed({"colour": "red"})


def test_each_set_of_rules_has_its_own_slot():
    scorings = (None, "windows", "vegas")
    every = [Rules(d, p, scoring) for d in (1, 3) for p in (None, 1, 3) for scoring in scorings]
    assert len(set(map(rules_slot, every))) == 18
