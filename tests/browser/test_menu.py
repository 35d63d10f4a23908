import datetime
import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from porch_widget import history
from porch_widget.dealer import daily_deal

from .hosts import wait_until
from .layouts import CHOICES, ONE_TO_UNCOVER, assert_page_agrees, moves_played, record_of, table_on
from .player import STOCK, column


def test_a_new_game_takes_a_draw_and_a_grade_or_a_number(notebook):
    player = notebook.show("Table()")
    player.press_button("Menu", "New game…").choose("Draw", "Draw 3").choose("Grade", "Gentle")
    player.press_button("Deal")
    expect(player.facts).to_contain_text("Gentle")
    expect(player.facts).to_contain_text("Draw 3")

    player.press_button("Menu", "New game…")
    number = player.dialog.get_by_label("Or a deal number")
    number.press_sequentially("0")
    player.keys("Enter")
    expect(player.dialog).to_contain_text("a whole number from 1 to")
    number.clear()
    number.press_sequentially("815")
    player.keys("Enter").settled()
    assert notebook.value("[table.deal, table.game.rules.draw]") == [815, 3]
    assert_page_agrees(notebook, player)


def test_new_rules_wait_for_the_next_deal_and_settings_last(notebook):
    player = notebook.show("Table()").sit_down().keys("d")
    player.press_button("Menu", "Settings").choose("Scoring", "Vegas")
    expect(player.dialog).to_contain_text("From the next deal: Draw 1, one pass, Vegas scoring.")
    expect(player.dialog.get_by_role("radio", name="One", exact=True)).to_be_checked()
    player.choose("Layout", "Left-handed").choose("Deck", "Outlined reds").press_button("Close")
    assert notebook.value("str(table.game.rules)") == "Draw 1"

    notebook.run("table.close()")
    player = notebook.show("Table()")
    assert player.point(STOCK)[0] == pytest.approx(player.point(column(7))[0], abs=1)
    assert moves_played(notebook) == "d"
    player.press_button("Menu", "New game…", "Deal")
    expect(player.facts).to_contain_text("Score −$52")
    expect(player.facts).to_contain_text("Pass 1 of 1")


def test_redo_and_the_same_deal_again(notebook):
    player = notebook.show("Table(deal=815)").sit_down().keys(*"ddu")
    player.press_button("Menu", "Redo")
    assert moves_played(notebook) == "d d"
    player.press_button("Menu", "Same deal again")
    assert notebook.value("[table.deal, table.move_count]") == [815, 0]


def test_todays_deal_keeps_its_own_progress_beside_the_saved_game(notebook):
    player = notebook.show("Table()").sit_down().keys("d").settled()
    mine = notebook.value("table.deal")
    player.press_button("Menu", "Today's deal").keys(*"ddd").settled()
    assert notebook.value("table.deal") == daily_deal(datetime.date.today()).number
    player.press_button("Menu", "Back to my game")
    assert notebook.value("[table.deal, table.move_count]") == [mine, 1]
    player.press_button("Resume today's deal")
    assert moves_played(notebook) == "d d d"
    player.press_button("Menu", "Same deal again", "Menu", "Statistics")
    expect(player.dialog.locator("[aria-current=date]")).to_have_attribute(
        "aria-label", f"{datetime.date.today().day} {datetime.date.today():%B}: 0 cards home"
    )


def test_the_timer_is_off_at_first_and_counts_only_time_at_the_table(notebook):
    player = notebook.show("Table(deal=815)")
    expect(player.facts).not_to_contain_text("0:00")
    player.press_button("Menu", "Settings").choose("Timer", "On").press_button("Close")
    expect(player.facts).to_contain_text("0:00")
    player.keys("d")
    expect(player.facts).to_contain_text("0:02")
    notebook.page.locator(".jp-InputArea-editor").first.click()
    shown = player.facts.inner_text()
    left = notebook.page.evaluate("performance.now()")
    notebook.page.wait_for_function("(left) => performance.now() > left + 1500", arg=left)
    assert player.facts.inner_text() == shown
    assert notebook.value("table._scene.games.current.seconds") >= 2


def figure(player, name):
    return player.dialog.locator(f"dt:text-is('{name}') + dd")


def remark(player):
    return player.dialog.locator(".porch-remark").first


def test_statistics_count_games_and_are_exported_reset_and_imported(notebook, tmp_path):
    player = notebook.show("Table(reduced_motion=True)")
    player.press_button("Menu", "New game…", "Deal").keys("d")
    player.press_button("Menu", "New game…", "Deal")
    player.press_button("Menu", "Copy or load a game")
    player.dialog.get_by_label("A record, a deal, a position or a study to load").fill(
        record_of(ONE_TO_UNCOVER)
    )
    player.press_button("Load").drag("KH", column(3))
    player.settled().press_button("Menu", "Statistics")
    expect(figure(player, "Played")).to_have_text("2")
    expect(figure(player, "Win rate")).to_have_text("50%")
    expect(player.dialog.locator(".porch-bar")).to_have_count(2)
    player.choose("Games of", "Draw 3")
    expect(figure(player, "Played")).to_have_text("0")
    player.choose("Games of", "Draw 1")

    with player.page.expect_download() as download:
        player.press_button("Export")
    download.value.save_as(exported := tmp_path / "results.json")
    assert json.loads(exported.read_text(encoding="utf-8"))["version"] == 3
    player.press_button("Reset…", "Keep them")
    expect(figure(player, "Played")).to_have_text("2")
    player.press_button("Reset…", "Erase all results")
    expect(figure(player, "Played")).to_have_text("0")

    player.press_button("Undo reset")
    expect(figure(player, "Played")).to_have_text("2")
    expect(player.button("Undo reset")).to_be_hidden()
    player.press_button("Reset…", "Erase all results")
    expect(remark(player)).to_have_text("Erased 2 results.")

    (junk := tmp_path / "junk.json").write_text("[1, 2")
    for file, words, played in [(junk, "not JSON", "0"), (exported, "Read 2 games", "2")]:
        with player.page.expect_file_chooser() as chooser:
            player.press_button("Import")
        chooser.value.set_files(file)
        expect(remark(player)).to_contain_text(words)
        expect(figure(player, "Played")).to_have_text(played)


def with_a_loss(notebook):
    player = notebook.show("Table()").sit_down().keys("d")
    player.press_button("Menu", "Same deal again", "Menu", "Statistics")
    expect(figure(player, "Played")).to_have_text("1")
    return player


@pytest.mark.parametrize("across", [0.1, 0.9])
def test_a_double_click_on_reset_erases_nothing(notebook, across):
    player = with_a_loss(notebook)
    box = player.button("Reset…").bounding_box()
    player.page.mouse.dblclick(box["x"] + across * box["width"], box["y"] + box["height"] / 2)
    player.press_button("Keep them", "Back", "Statistics")
    expect(figure(player, "Played")).to_have_text("1")


def test_a_reset_that_fails_says_so_in_sight_on_a_low_screen(notebook, porch_home):
    notebook.page.set_viewport_size({"width": 1366, "height": 650})
    player = with_a_loss(notebook)
    with closing(sqlite3.connect(porch_home / "porch.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        player.press_button("Reset…", "Erase all results")
        expect(remark(player)).to_contain_text("Nothing was changed")
    expect(remark(player)).to_be_in_viewport(ratio=1)
    expect(figure(player, "Played")).to_have_text("1")


def test_a_reset_is_not_reported_until_python_has_made_it(notebook):
    player = with_a_loss(notebook).press_button("Reset…")
    notebook.page.evaluate("window.lag = 4000")
    player.button("Erase all results").click()
    expect(player.dialog).to_contain_text("Python is busy")
    expect(remark(player)).to_have_text("Working…")
    expect(remark(player)).to_have_text("Erased 1 result.")


def test_a_new_game_that_is_cancelled_changes_no_setting(notebook):
    player = notebook.show("Table()")
    player.press_button("Menu", "New game…").choose("Draw", "Draw 3")
    player.press_button("Back", "Settings")
    expect(player.dialog.get_by_role("radio", name="Draw 1")).to_be_checked()


def test_the_time_since_the_last_move_is_saved_while_the_player_thinks(notebook):
    notebook.show("Table()").sit_down().keys("d").settled()
    wait_until(lambda: history()[0].seconds >= 3, "the time to be saved")
    assert history()[0].moves == 1


def test_a_record_is_copied_with_a_name_and_a_damaged_one_is_refused(notebook):
    notebook.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player = table_on(notebook, CHOICES).sit_down().keys("1", "2", "d")
    player.press_button("Menu", "Copy or load a game")
    player.dialog.get_by_label("Your name").press_sequentially("Zoë <b>")
    player.press_button("Copy")
    expect(player.dialog).to_contain_text("Copied.")
    copied = player.page.evaluate("navigator.clipboard.readText()")
    assert copied == f"Zoë <b>: {notebook.value('table.game.record')}"

    player.dialog.get_by_label("A record, a deal, a position or a study to load").fill(copied[:-12])
    player.press_button("Load")
    expect(remark(player)).to_contain_text("record")
    player.dialog.get_by_label("A record, a deal, a position or a study to load").fill(
        "what is this"
    )
    player.press_button("Load")
    expect(remark(player)).not_to_contain_text(re.compile("cut short|read_deal|PySol"))
    assert moves_played(notebook) == "7H-2 d"


def damage(store):
    store.write_bytes(b"not a database" * 100)


def make_newer(store):
    with closing(sqlite3.connect(store)) as database:
        database.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(damage, "damaged"), (make_newer, "newer release")],
)
def test_trouble_with_the_store_is_told_once_and_play_goes_on(notebook, porch_home, spoil, words):
    notebook.run("Table().close()")
    spoil(*porch_home.glob("*.sqlite*"))
    player = notebook.show("Table()")
    expect(player.note).to_contain_text(words)
    player.sit_down().keys("d").settled()
    assert moves_played(notebook) == "d"
    expect(player.note).to_be_empty()


def test_full_screen_fills_the_window(notebook):
    player = notebook.show("Table(deal=815)")
    player.press_button("Menu", "Full screen")
    player.page.wait_for_function("document.fullscreenElement?.offsetHeight === innerHeight")
    player.press_button("Menu", "Leave full screen")
    player.page.wait_for_function("!document.fullscreenElement")


def test_arrowing_past_vegas_leaves_the_passes_as_they_were(notebook):
    player = notebook.show("Table()").press_button("Menu", "Settings")
    player.choose("Passes", "Three").choose("Scoring", "Windows")
    passes = player.dialog.get_by_role("radiogroup", name="Passes")
    player.keys("ArrowRight").settled()
    expect(passes.get_by_role("radio", name="One")).to_be_checked()
    player.keys("ArrowRight").settled()
    expect(passes.get_by_role("radio", name="Three")).to_be_checked()


def test_a_table_that_cannot_save_says_so_all_along_and_exports_what_was_played(
    notebook, porch_home
):
    (in_the_way := porch_home / "porch.sqlite3").mkdir(parents=True)
    player = notebook.show("Table()")
    warning = player.root.get_by_role("alert")
    expect(warning).to_contain_text("Your games are not being saved")
    player.sit_down().keys("d", "d", "h").settled()
    expect(warning).to_contain_text("cannot be written")
    with notebook.page.expect_download() as download:
        player.button("Export").click()
    (game,) = json.loads(download.value.path().read_bytes())["games"]
    assert game["moves"] == 2
    in_the_way.rmdir()
    player.sit_down().keys("d")
    expect(warning).to_be_hidden()


def test_a_missed_day_is_played_from_the_calendar(notebook):
    player = notebook.show("Table()").press_button("Menu", "Statistics", "Month before")
    player.dialog.get_by_role("button", name="Play 15 ").dblclick()
    expect(player.settled().facts).to_contain_text(", late")
    expect(player.facts).to_contain_text("0 moves")
    player.press_button("Menu", "Today's puzzle")
    expect(player.facts).to_contain_text("Puzzle")
