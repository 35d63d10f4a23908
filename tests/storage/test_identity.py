"""Whose game it is, and which line of it: from what is stored, and never from its moves."""

import datetime
import json

import pytest

from porch_widget import Deal, Game
from porch_widget.dealer import daily_deal
from tests.storage.places import DAY, Folder, Tab
from tests.storage.test_tables import games, get_stuck, way_to_win, win
from tests.storage.tries import listed


@pytest.fixture
def elsewhere(tmp_path):
    return Folder(tmp_path / "another computer")


def export_of(tab):
    (text,) = tab.ask("export")
    return text


def helps(place):
    used = (entry.game.help_used for entry in listed(place.open()))
    return [(one.hints, one.peeks) for one in used]


def test_a_friends_record_of_the_deal_under_way_is_no_win_of_ones_own(place):
    theirs = Game(daily_deal(datetime.date.fromisoformat(DAY)))
    *most, last = way_to_win(theirs.position)
    for move in most:
        theirs.play(move)
    tab = Tab(place).send("today").turn(2)
    tab.ask("load", text=theirs.record)
    assert tab.play([last]).table.status == "won"
    assert (tab.played_and_won(), tab.ask("statistics")["daily"][DAY]["won"]) == ((0, 0), False)
    assert tab.send("today").table.move_count == 2


def test_a_friends_record_that_begins_as_ones_own_game_did_is_still_theirs(place):
    theirs = Game(Deal.numbered(815))
    theirs.play("d")
    tab = Tab(place).send("new", deal=815).turn(5)
    tab.ask("load", text=theirs.record)
    assert "does not count" in json.loads(tab.table._snapshot)["note"]["text"]
    assert [row["facts"][-1] == "not counted" for row in tab.rows()] == [True, False]


def test_a_record_copied_in_my_games_is_known_again_on_another_computer(place, elsewhere):
    tab = Tab(place).send("new", deal=815).turn(3).send("new")
    (row,) = tab.rows()
    tab.act_on(row, "copied")
    tab.act_on(row, "resume")
    there = Tab(elsewhere)
    there.ask("import", text=export_of(tab.turn(2)))
    there.ask("load", text=row["record"])
    assert (there.table.move_count, win(there).played_and_won()) == (3, (1, 1))


@pytest.mark.parametrize("reloaded", [False, True])
def test_an_export_from_before_an_undo_does_not_double_the_game(place, reloaded):
    tab = Tab(place).turn(4)
    text = export_of(tab)
    (tab.reload() if reloaded else tab).send("undo")
    assert "0 new" in tab.ask("import", text=text)
    assert (games(place), tab.table.move_count) == ([("playing", 3)], 3)


def test_an_export_of_a_stuck_game_that_was_taken_back_makes_no_loss(place):
    tab = get_stuck(Tab(place))
    text = export_of(tab)
    tab.send("undo").send("undo").ask("import", text=text)
    assert (games(place), tab.send("today").played_and_won()) == ([("playing", 1)], (0, 0))


@pytest.mark.parametrize("order", ["AB", "BA", "B"])
def test_exports_from_both_sides_of_a_reset_lose_no_result(place, elsewhere, order):
    tab = Tab(elsewhere).turn(1).send("new")
    files = {"A": export_of(tab)}
    tab.ask("reset")
    files["B"], here = export_of(tab), Tab(place)
    for name in order:
        here.ask("import", text=files[name])
    if order == "B":
        assert here.played_and_won() == (0, 0)
        here.ask("undo-reset")
    assert (here.played_and_won(), here.ask("statistics")["can_undo_reset"]) == ((1, 0), False)


def test_a_win_from_elsewhere_keeps_the_help_that_was_taken_here(place, elsewhere):
    here, there = Tab(place).send("new", deal=815).turn(2), Tab(elsewhere)
    there.ask("import", text=export_of(here))
    there.act_on(there.rows()[0], "resume")
    here.send("hint").send("review").send("back")
    here.settled().ask("import", text=export_of(win(there)))
    assert (helps(place), here.played_and_won(), here.table.status) == ([(1, 1)], (1, 1), "won")


@pytest.mark.parametrize("moved_first", [False, True])
def test_help_taken_in_another_tab_goes_with_the_game(place, moved_first):
    one = Tab(place).turn(2)
    other = Tab(place)
    one.turn(moved_first)
    other.send("hint")
    one.turn(1)
    assert (helps(place), one.table.game.help_used.hints, one.note) == ([(1, 0)], 1, "")


@pytest.mark.parametrize("longer_first", [False, True])
def test_each_tab_returns_to_its_own_line_of_todays_deal(place, longer_first):
    one = Tab(place).turn(1).send("today").turn(2)
    other = Tab(place).send("today")
    for tab, turns in [(one, 5), (other, 1)][:: 1 if longer_first else -1]:
        tab.turn(turns)
    one.press("Back to my game")
    other.turn(1)
    assert (one.send("today").table.move_count, other.table.move_count) == (7, 4)


def test_a_browser_tab_has_its_own_line_of_todays_deal_after_a_reload(browser):
    one = Tab(browser, deal="today").turn(2)
    other = Tab(browser, deal="today")
    one.turn(5)
    other.turn(1)
    assert (one.reload().table.move_count, other.reload().table.move_count) == (7, 3)


def test_an_import_brings_todays_progress_and_the_settings_to_the_table(place, elsewhere):
    there = Tab(elsewhere, deal="today").turn(6).send("setting", name="felt", value="blue")
    here = Tab(place, deal="today")
    here.ask("import", text=export_of(there))
    assert (here.table.move_count, here.shown["look"]["felt"]) == (6, "blue")
    assert Tab(place).send("today").table.move_count == 6


def test_an_import_puts_the_game_under_way_in_place_of_an_untouched_deal(place, elsewhere):
    there = Tab(elsewhere).turn(3)
    here = Tab(place)
    here.ask("import", text=export_of(there))
    assert here.table.game.record == Tab(place).table.game.record == there.table.game.record
    said = here.ask("import", text=export_of(there.turn(1)))
    assert said == "Read 1 game: 1 new or played on, and 0 already here."


def test_a_game_that_was_given_up_elsewhere_leaves_the_table_on_import(place, elsewhere):
    here, there = Tab(place).turn(2), Tab(elsewhere)
    there.ask("import", text=export_of(here))
    there.act_on(there.rows()[0], "resume")
    here.ask("import", text=export_of(there.send("new")))
    assert (games(place), here.table.move_count) == ([("lost", 2)], 0)


@pytest.mark.parametrize("arguments", [{}, {"deal": "today"}])
def test_the_game_showing_is_back_on_the_table_when_its_deletion_is_undone(place, arguments):
    tab = Tab(place, **arguments).turn(3)
    record = tab.table.game.record
    tab.act_on(tab.rows()[0], "delete")
    tab.ask("undelete-game")
    assert tab.table.game.record == tab.reload().table.game.record == record
