"""Asking why not, the rows of the coach's list, and Coach me as I play."""

import pytest
from playwright.sync_api import expect

from porch_widget import read_game
from tests.widgets.test_judging import COSTLY, IDLE, RECORD

from .layouts import assert_page_agrees
from .player import STOCK, column
from .study import PHONE, faults, study
from .test_double_clicks import click_twice

GAME = read_game(RECORD)


def table(notebook, arguments=""):
    return study(notebook, f"Table(game=game, {arguments})", game=GAME)


def moves_since(notebook):
    return notebook.value(f"[str(move) for move in table.game.moves[{GAME.move_count}:]]")


@pytest.mark.parametrize("way", ["play_by_drag", "play_by_keys"])
def test_a_move_is_asked_about_by_making_it_and_no_card_turns_up(notebook, way):
    player = table(notebook).sit_down()
    piles = player.piles()
    player.keys("w").settled()
    expect(player.note).to_contain_text("It will be judged, and not played.")
    getattr(player, way)(COSTLY)
    expect(player.note).to_contain_text("leaves 7♥ stuck in the stock")
    assert player.settled().piles() == piles and moves_since(notebook) == []
    assert player.marked("hinted-place") == {column(COSTLY.column)}

    player.click(STOCK)
    expect(player.note).to_contain_text("that starts the best plan")
    assert player.settled().piles() == piles
    player.keys("Escape").settled()
    expect(player.button("Undo")).to_be_visible()
    assert moves_since(notebook) == []


def test_on_a_slow_network_the_move_asked_about_goes_back_and_play_it_plays_it_once(notebook):
    player = table(notebook).press_button("Menu", "Ask about a move")
    piles = player.piles()
    notebook.page.evaluate("() => { window.lag = 300 }")
    player.play_by_drag(COSTLY)
    expect(player.note).to_contain_text("There is a better move")
    assert player.settled().piles() == piles
    click_twice(player, "Play it anyway")
    assert moves_since(notebook) == [str(COSTLY)]
    assert_page_agrees(notebook, player)


def test_the_last_move_is_judged_and_taken_back(notebook):
    player = table(notebook).sit_down()
    player.play_by_drag(COSTLY)
    player.keys("j")
    expect(player.note).to_contain_text("There is a better move")
    click_twice(player, "Take it back")
    assert moves_since(notebook) == []
    assert_page_agrees(notebook, player)


def test_a_row_of_the_coachs_list_shows_its_plan_on_the_cards_and_can_be_played(notebook):
    player = table(notebook).press_button("Menu", "Ask the coach")
    rows = player.note.locator(".porch-odds")
    expect(rows.first).to_contain_text("6♣ onto 7♦")
    assert column(6) in player.marked("hinted-place")
    hinted = rows.filter(has_text="(the hint)")
    hinted.focus()
    player.keys("Enter")
    expect(hinted).to_have_attribute("aria-current", "true")
    expect(hinted).to_be_focused()
    assert player.marked("hinted-place") == {column(COSTLY.column)}
    player.press_button("Play it anyway")
    assert moves_since(notebook) == [str(COSTLY)]


def test_coach_me_is_switched_on_in_the_settings_and_speaks_only_of_a_costly_move(notebook):
    player = table(notebook).press_button("Menu", "Settings")
    player.choose("Coach me as I play", "On").press_button("Close")
    player.play_by_drag(IDLE)
    player.play_by_drag(COSTLY)
    expect(player.note).to_contain_text("10♠ onto J♥")
    player.press_button("Take it back")
    assert moves_since(notebook) == [str(IDLE)]
    assert notebook.value("table.game.help_used.coach") > 0


@pytest.mark.parametrize("size", ["", PHONE], ids=["wide", "phone"])
def test_the_list_and_a_verdict_can_be_read_and_touched(notebook, size):
    player = table(notebook, size).press_button("Menu", "Ask the coach")
    expect(player.note).to_contain_text("Chance of winning")
    assert faults(player) == []
    player.press_button("Why not…?").play_by_drag(COSTLY)
    expect(player.note).to_contain_text("There is a better move")
    assert faults(player) == []


def test_under_vegas_the_coach_speaks_in_dollars_and_the_statistics_keep_a_balance(notebook):
    player = notebook.show("Table(deal=5, draw=3, scoring='vegas', save='for money')")
    player.press_button("Menu", "Ask the coach")
    expect(player.note).to_contain_text("Score to expect")
    expect(player.note.locator(".porch-odds").first).to_contain_text("$")
    player.sit_down().keys("d").settled()
    notebook.run("table.new_game()")
    player.press_button("Menu", "Statistics")
    expect(player.dialog.get_by_text("Vegas balance").locator("..")).to_contain_text("−$52")
