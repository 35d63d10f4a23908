"""Which game a table opens with, and what it saves."""

import datetime

import pytest

from porch_widget import Game, IllegalMove, Rules, Table, history
from porch_widget.dealer import daily_deal
from tests.browser.layouts import ONE_TO_UNCOVER
from tests.widgets.remote import Remote, snapshot


def turned(table, times):
    for _ in range(times):
        table.play("d")
    return table


def results():
    return [entry.won for entry in reversed(history()) if entry.finished and entry.counted]


def test_a_table_resumes_the_saved_game_with_its_undo_history():
    first = turned(Table(), 3)
    second = Table()
    assert second.game.record == first.game.record
    second.undo()
    assert Table().move_count == 2


def test_each_kind_of_table_has_a_slot_of_its_own():
    kinds = [{}, {"draw": 3}, {"draw": 1}, {"deal": "today"}, {"save": "mine"}, {"grade": "gentle"}]
    for count, arguments in enumerate(kinds, 1):
        turned(Table(**arguments), count)
    turned(Table(deal=815), 9)
    assert [Table(**arguments).move_count for arguments in kinds] == [1, 2, 3, 4, 5, 6]
    assert Table(deal=815).move_count == 0
    assert results() == []


def test_a_given_deal_resumes_only_in_a_slot_that_holds_that_deal():
    turned(Table(deal=815, save="link"), 2)
    assert Table(deal=815, save="link").move_count == 2
    assert Table(deal=816, save="link").move_count == 0


def test_save_false_touches_no_storage(porch_home):
    table = turned(Table(save=False), 2)
    Remote(table).send("setting", name="timer", value=True)
    table.new_game()
    assert not porch_home.exists()


def test_arguments_never_change_the_saved_settings_but_the_menu_does():
    Remote(Table(draw=3, timer=True)).send("setting", name="left_handed", value=True)
    settings = snapshot(Table())["menu"]["settings"]
    assert (settings["draw"], settings["timer"], settings["left_handed"]) == (1, False, True)


def test_a_given_deal_takes_omitted_rules_from_the_defaults():
    Remote(Table()).send("setting", name="draw", value=3)
    assert Table(deal=815).game.rules == Table(deal="today").game.rules == Rules()


def test_of_two_tables_on_one_slot_the_last_to_move_is_resumed():
    one, other = Table(), Table()
    turned(one, 3)
    turned(other, 1)
    Remote(one).send("hint")
    Remote(one).send("time", seconds=5)
    assert (one.move_count, other.move_count, Table().move_count) == (3, 1, 1)


def test_a_game_counts_once_as_a_loss_or_a_win_or_not_at_all():
    table = Table()
    table.new_game()
    assert results() == []
    turned(table, 1).new_game()
    assert results() == [False]
    Remote(table).send("load", text=Game.from_position(ONE_TO_UNCOVER).record)
    for _ in range(2):
        table.play("KH-3")
        won = table.game.record
        table.undo()
    Remote(table).send("load", text=won)
    assert results() == [False, True]
    assert Table().status == "won"


def test_time_is_saved_with_the_game():
    remote = Remote(turned(Table(), 1))
    remote.send("turn", seconds=2.5)
    remote.send("time", seconds=4)
    assert snapshot(Table())["clock"]["seconds"] == 6.5


def test_todays_deal_follows_the_players_date():
    table = Table()
    Remote(table).send("today", date="2031-02-03")
    assert table.game.deal == daily_deal(datetime.date(2031, 2, 3))


def test_under_voila_a_table_is_loading_until_the_browser_answers(monkeypatch, porch_home):
    monkeypatch.setenv("VOILA_KERNEL_ID", "any")
    table = Table()
    assert (table.status, table.deal) == ("loading", None)
    with pytest.raises(IllegalMove, match="loading"):
        table.play("d")
    Remote(table).send("storage", body={"type": "opening"})
    assert turned(table, 1).status == "playing"
    assert not porch_home.exists()


@pytest.mark.parametrize(
    ("choices", "passes"),
    [
        ([("passes", 3), ("scoring", "windows")], 3),
        ([("scoring", "windows"), ("passes", 1), ("scoring", None)], 1),
        ([("scoring", "vegas"), ("draw", 3)], 3),
        ([("scoring", "vegas"), ("scoring", None)], None),
        ([("scoring", "vegas"), ("passes", 3), ("scoring", "windows")], 3),
        ([("passes", 3), *[("scoring", one) for one in ("windows", "vegas", None)]], 3),
        ([("passes", 1), ("draw", 3), ("scoring", "vegas"), ("scoring", "windows")], 1),
        ([("scoring", "vegas"), ("passes", 3), ("draw", 3), ("draw", 1)], 3),
    ],
)
def test_only_vegas_proposes_passes(choices, passes):
    remote = Remote(Table())
    for name, value in choices:
        remote.send("setting", name=name, value=value)
    assert snapshot(Table())["menu"]["settings"]["passes"] == passes
