import json

import pytest

from porch_widget import Puzzle, Table, hint, language
from porch_widget.hosting.dashboard import Dashboard
from porch_widget.text import in_language

from .remote import Remote, snapshot


def spoken(widget):
    return json.loads(widget._words)["code"] if widget._words else "en"


def test_a_table_follows_its_page_unless_it_is_told_otherwise():
    free, told = Table(11), Table(11, language="de")
    with language("zh"):
        asked = Puzzle("dig-deep-1")
    for widget in (free, told, asked):
        Remote(widget).send("hello", languages="nl-NL,fr-FR,en")
    assert list(map(spoken, (free, told, asked))) == ["fr", "de", "zh"]


def test_a_change_of_language_keeps_the_game_and_the_note():
    table, other = Table(11), Table(11)
    table.play("d")
    record, advice = table.game.record, hint(table.game).text
    before = Remote(table).send("hint")
    after = Remote(table).send("setting", name="language", value="es")
    assert after["note"]["text"] == table.advice == in_language(advice, "es") != advice
    assert (after["note"]["cards"], after["board"]) == (before["note"]["cards"], before["board"])
    table.language = "en"
    assert snapshot(table)["note"] == before["note"]
    assert spoken(other) == "en"
    assert table.game.moves == Table(record).game.moves


def test_the_setting_is_kept_and_can_be_taken_back():
    Remote(Table()).send("setting", name="language", value="es")
    remote = Remote(table := Table())
    remote.send("hello", languages="es,de-DE")
    assert spoken(table) == "es"
    remote.send("setting", name="language", value="auto")
    assert spoken(table) == "de"


def test_a_links_language_holds_on_every_tab_until_the_visitor_chooses():
    dashboard = Dashboard("lang=fr&deal=11")
    dashboard.address.choose("puzzles")
    assert spoken(dashboard.table) == spoken(dashboard.children[-1]) == "fr"
    dashboard.address.choose("play")
    Remote(dashboard.table).send("setting", name="language", value="zh")
    for tab in ("puzzles", "today"):
        dashboard.address.choose(tab)
        assert spoken(dashboard.children[-1]) == dashboard.address.language == "zh"


def test_a_language_that_is_not_spoken_is_refused_with_those_that_are():
    with pytest.raises(ValueError, match="en, de, es, fr, zh"):
        Table(language="klingon")
