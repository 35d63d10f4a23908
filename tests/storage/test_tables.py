"""What ordinary clicks do to a player's games, on disk and in the browser."""

import datetime
import json
from functools import cache

import pytest

from porch_widget import Deal, Game, Table, history, read_game, solve
from porch_widget.dealer import daily_deal
from porch_widget.studies import Study
from tests.browser.layouts import ONE_TO_UNCOVER, STUCK_AFTER_A_PASS, record_of
from tests.storage.places import DAY, Tab
from tests.storage.tries import listed, won

YESTERDAY, TOMORROW = "2031-02-02", "2031-02-04"


@cache
def way_to_win(position):
    return solve(position).moves


def win(tab):
    for move in way_to_win(tab.table.game.position):
        if not tab.table.game.won:
            tab.table.play(move)
    return tab.settled()


def get_stuck(tab):
    tab.ask("load", text=record_of(STUCK_AFTER_A_PASS))
    assert tab.turn(3).table.status == "stuck"
    return tab


def games(place):
    return [(entry.status, entry.moves) for entry in listed(place.open())]


def deal_of(day):
    return daily_deal(datetime.date.fromisoformat(day)).number


def test_a_new_game_after_winning_todays_deal_leaves_the_waiting_game(place):
    tab = Tab(place).turn(30)
    win(tab.press("Today's deal")).press("New game")
    assert tab.played_and_won() == (1, 1)
    assert tab.reload().press("Back to my game").table.move_count == 30


def test_a_new_game_at_a_table_for_todays_deal_leaves_the_everyday_game(place):
    Tab(place).turn(30)
    today = Tab(place, deal="today").turn(2).send("new").turn(4)
    assert (Tab(place).table.move_count, today.played_and_won()) == (30, (0, 0))
    assert (today.reload().table.deal, today.table.move_count) == (deal_of(DAY), 2)
    assert today.press("Back to my game").table.move_count == 4


@pytest.mark.parametrize("look", ["hello", "time", "hint", "statistics", "new"])
def test_a_tab_that_is_behind_takes_nothing_from_one_that_has_played_on(place, look):
    first = Tab(place).turn(3)
    other = Tab(place)
    first.turn(12)
    other.send(look, seconds=5).table.close()
    assert (games(place), first.played_and_won()) == ([("playing", 15)], (0, 0))
    assert look == "new" or first.reload().table.move_count == 15


def test_a_table_that_only_looks_writes_nothing(place):
    Tab(place).turn(3)
    before = place.rows()
    tab = Tab(place).send("time", seconds=30)
    tab.act_on(tab.rows()[0], "replay")
    tab.send("back").ask("statistics")
    tab.table.close()
    assert place.rows() == before


def test_two_tables_that_play_on_from_one_try_keep_both_lines_and_are_told(place):
    one = Tab(place).turn(3)
    other = Tab(place)
    assert one.turn(2).note == ""
    assert "Both lines are kept" in other.turn(1).note
    assert "Both lines are kept" in one.turn(1).note
    assert (one.turn(1).note, games(place)) == ("", [("playing", 4), ("playing", 7)])
    one.send("new")
    assert other.send("new").played_and_won() == (1, 0)


@pytest.mark.parametrize("stuck", [True, False])
def test_a_move_in_another_tab_does_not_displace_a_new_game(place, stuck):
    one = Tab(place).turn(1)
    other = Tab(place)
    record = (get_stuck(one) if stuck else one.send("today").turn(5)).table.game.record
    other.turn(1)
    assert record in [row["record"] for row in other.rows()]
    assert (one.played_and_won(), other.played_and_won()) == ((0, 0), (stuck, 0))


def test_each_browser_tab_reloads_its_own_game(browser):
    one = Tab(browser).turn(1)
    other = Tab(browser)
    one.send("new").turn(5)
    other.turn(1)
    assert (one.reload().table.move_count, other.reload().table.move_count) == (5, 2)


@pytest.mark.parametrize("way", ["reload", "link"])
def test_no_game_can_be_played_while_a_study_is_on_its_way(browser, way, monkeypatch):
    tab, shown, show = Tab(browser), [], Table._show
    tab.send("turn")
    if way == "reload":
        tab.send("study")
        tab.send("turn")

    def watch(table, text):
        shown.append(json.loads(text))
        show(table, text)

    monkeypatch.setattr(Table, "_show", watch)
    if way == "reload":
        tab.reload()
    else:
        tab.table._scene.show_study(Study(Game(Deal.numbered(7))), lambda: None)
        tab.send("turn")
    before = [one for one in shown if "timeline" not in one]
    assert {one["dealing"] for one in before} == {"none"} and "timeline" in shown[-1]
    assert "menu" in tab.send("back").shown and tab.table.move_count == 1


def test_a_won_game_is_still_there_after_a_reload(place):
    tab = win(Tab(place).send("new", deal=815))
    record = tab.table.game.record
    assert (tab.reload().table.status, tab.outcome("record")) == ("won", record)
    assert "timeline" in tab.press("Review").shown
    assert tab.played_and_won() == (1, 1)


def test_undoing_a_win_and_making_it_again_lists_it_once(place):
    tab = Tab(place)
    tab.ask("load", text=record_of(ONE_TO_UNCOVER))
    tab.play(["KH-3"]).send("undo").reload().play(["KH-3"]).send("undo").send("new")
    assert ([status for status, _ in games(place)], tab.played_and_won()) == (["won"], (1, 1))


def test_the_review_page_finds_the_latest_game_from_any_table(place):
    record = Tab(place).turn(4).table.game.record
    today = Tab(place, deal="today")
    assert today.ask("latest-game")["game"]["record"] == record
    today.ask("review-pasted", text=read_game(record).after(2).record)
    today.settled().table.close()
    assert Tab(place).table.game.help_used.peeks == 1


def test_todays_deal_from_the_menu_is_still_showing_after_a_reload(place):
    tab = Tab(place).turn(1).press("Today's deal").reload()
    assert tab.table.deal == deal_of(DAY)
    assert tab.press("Back to my game").reload().table.move_count == 1


def test_a_given_deal_in_a_slot_is_saved_and_counted(place):
    lesson = Tab(place, deal=815, save="lesson").play(
        way_to_win(Deal.numbered(815).position())[:15]
    )
    assert lesson.reload().table.move_count == 15
    win(lesson)
    assert Tab(place).played_and_won() == (1, 1)


@pytest.mark.parametrize("same_object", [True, False])
def test_running_a_cell_again_resumes_a_game_that_was_given_with_a_move(place, same_object):
    def given():
        game = Game(Deal.numbered(815))
        game.play("AD-f")
        return game

    game = given()
    first = Tab(place, game=game, save="lesson").turn(9)
    again = Tab(place, game=game if same_object else given(), save="lesson")
    assert (again.table.move_count, again.table.game is game) == (10, same_object)
    again.turn(2)
    first.settled()
    assert (games(place), again.played_and_won(), again.note) == ([("playing", 12)], (0, 0), "")


def test_a_game_that_is_given_already_won_counts_for_nothing(disk):
    assert Tab(disk, game=won().game, save="lesson").played_and_won() == (0, 0)


def test_another_deal_in_a_slot_leaves_the_first_under_way(place):
    Tab(place, deal=815, save="lesson").turn(2)
    assert Tab(place, deal=816, save="lesson").table.move_count == 0
    assert games(place) == [("playing", 2)]


def test_a_date_that_goes_back_and_forward_loses_no_progress(place):
    tab = Tab(place).send("today").turn(7)
    for day, moves in [(YESTERDAY, 0), (DAY, 7), (YESTERDAY, 1)]:
        tab.date = day
        assert (tab.reload().send("today").table.deal, tab.table.move_count) == (
            deal_of(day),
            moves,
        )
        tab.turn(1)
    assert tab.played_and_won() == (0, 0)


def test_after_midnight_a_table_for_todays_deal_moves_on_or_offers_to(place):
    tab = Tab(place, deal="today")
    tab.date = TOMORROW
    assert tab.send("time").table.deal == deal_of(TOMORROW)
    tab.turn(2).date = "2031-02-05"
    assert (tab.send("time").table.move_count, "new day" in tab.note) == (2, True)
    assert tab.press("Today's deal").table.deal == deal_of("2031-02-05")


def test_the_calendar_shows_the_best_try_even_if_it_is_under_way(place):
    tab = Tab(place).turn(1).send("today").turn(1).press("Same deal again")
    home = tab.play(way_to_win(tab.table.game.position)[:55]).table.game.position.cards_home
    best = tab.press("Back to my game").ask("statistics")["daily"][DAY]
    assert (best["moves"], best["home"], best["tries"]) == (55, home, 2)


@pytest.mark.parametrize("since", ["nothing", "played on", "undone", "given up"])
def test_ones_own_game_loaded_and_won_is_one_win(place, since):
    tab = Tab(place).send("new", deal=815)
    copied = tab.play(way_to_win(tab.table.game.position)[:40]).outcome("record")
    if since != "nothing":
        tab.send({"played on": "turn", "undone": "undo", "given up": "new"}[since])
    tab.ask("load", text=copied)
    assert (tab.table.move_count, win(tab).played_and_won()) == (40, (1, 1))


def test_someone_elses_game_counts_for_nothing_and_costs_nothing(place):
    theirs = Game(Deal.numbered(815))
    for move in way_to_win(theirs.position)[:40]:
        theirs.play(move)
    tab = Tab(place).turn(3)
    tab.ask("load", text=theirs.record)
    assert win(tab).played_and_won() == (0, 0)
    assert tab.press("Back to my game").table.move_count == 3


@pytest.mark.parametrize("slip", ["again", "new"])
def test_a_slip_in_the_menu_is_taken_back_with_its_loss(place, slip):
    tab = Tab(place).turn(9).send(slip)
    assert tab.played_and_won() == (1, 0)
    tab.press("Back to last game")
    assert (tab.played_and_won(), tab.reload().table.move_count) == ((0, 0), 9)
    assert games(place) == [("playing", 9)]


def test_a_reset_keeps_the_games_and_can_be_undone_after_a_reload(place):
    tab = Tab(place).turn(1).send("new")
    get_stuck(tab).send("new").turn(1)
    assert (tab.ask("reset"), tab.played_and_won()) == ("Erased 2 results.", (0, 0))
    assert "no results" in tab.ask("reset")
    assert tab.send("new").reload().ask("statistics")["can_undo_reset"]
    tab.ask("undo-reset")
    assert (tab.played_and_won(), len(tab.rows())) == ((3, 0), 3)


def test_time_is_saved_between_moves(place):
    tab = Tab(place).turn(1).send("time", seconds=4).send("statistics", seconds=2.5)
    assert Tab(place).shown["clock"]["seconds"] == tab.shown["clock"]["seconds"] == 6.5


def test_a_game_is_resumed_deleted_and_brought_back_from_my_games(place):
    tab = Tab(place).turn(2).send("new").turn(5)
    showing, lost = tab.rows()
    assert (showing["showing"], lost["status"]) == (True, "lost")
    tab.act_on(lost, "resume")
    assert (tab.reload().table.move_count, tab.played_and_won()) == (2, (0, 0))
    tab.act_on(tab.rows()[0], "delete")
    assert (tab.table.move_count, games(place)) == (0, [("playing", 5)])
    tab.ask("undelete-game")
    assert games(place) == [("playing", 5), ("playing", 2)]
    assert not tab.outcome("delete-game", id="gone", name="long ago")["done"]


def test_reviewing_a_game_under_way_is_a_peek(place):
    Tab(place, draw=3).turn(2)
    tab = Tab(place)
    tab.act_on(tab.rows()[0], "review")
    assert "timeline" in tab.shown
    assert Tab(place, draw=3).table.game.help_used.peeks == 1


def test_a_game_set_without_peeking_gets_none_at_another_table(place):
    Tab(place, deal=815, help=["hint"], save="class").turn(2)
    tab = Tab(place)
    (row,) = tab.rows()
    assert not tab.outcome("review-game", id=row["id"], name=row["name"])["done"]
    tab.act_on(row, "replay")
    assert tab.shown["timeline"]["faceDown"] is None
    tab.send("back").act_on(row, "resume")
    assert "without the peek" in tab.reload().send("peek").note
    assert "Peek" in str(tab.send("new").shown["menu"])


def test_an_export_carries_the_games_to_another_computer(disk, browser):
    here = Tab(disk).turn(2).send("new").turn(3)
    (text,), there = here.ask("export"), Tab(browser)
    there.ask("import", text=text[:100], part=0, more=True)
    assert "2 new" in there.ask("import", text=text[100:], part=1)
    there.act_on(there.rows()[0], "resume")
    assert "0 new" in there.turn(1).ask("import", text=text)
    assert "1 new" in here.ask("import", text=there.ask("export")[0])
    assert games(disk) == games(browser) == [("lost", 2), ("playing", 4)]
    assert json.loads(text)["version"] == 3


def test_history_lists_the_games_newest_first(disk, monkeypatch):
    monkeypatch.setenv("PORCH_HOME", str(disk.folder))
    assert (history(), disk.folder.exists()) == ([], False)
    tab = Tab(disk).send("new", deal=815).turn(2).send("new").turn(3)
    Tab(disk, draw=3)
    latest, first = history()
    assert (latest.status, latest.game.record) == ("playing", tab.table.game.record)
    assert repr(first) == f"<Entry: {first.date:%Y-%m-%d %H:%M}, deal 815, Draw 1, 2 moves, lost>"
    assert first.date <= latest.date <= datetime.datetime.now()


def test_history_says_so_where_the_games_are_in_the_browser(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "any")
    with pytest.raises(RuntimeError, match="My games"):
        history()


def test_a_table_says_from_its_opening_and_for_as_long_as_nothing_is_saved(browser):
    Tab(browser).turn(2)
    browser.call("fail", "full")
    tab = Tab(browser)
    for step in (lambda: tab, lambda: tab.turn(3), lambda: tab.press("Review this game")):
        assert step().shown["unsaved"] == "This browser's storage is full."
    (game,) = json.loads(tab.ask("export")[0])["games"]
    assert (game["moves"], bool(tab.shown["unsaved"])) == (5, True)
    browser.call("fail", None)
    assert (tab.send("back").turn(1).shown["unsaved"], games(browser)) == (None, [("playing", 6)])


def test_a_file_that_is_cut_to_nothing_under_a_table_is_told_as_damage(disk):
    tab = Tab(disk).turn(2)
    disk.file.write_bytes(b"")
    assert ("damaged" in tab.turn(1).note, games(disk)) == (True, [("playing", 3)])
