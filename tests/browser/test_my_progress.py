"""My progress, in a notebook."""

import re

from playwright.sync_api import expect

from tests.trainer.players import games_of, save

from .audit import small_controls, violations

ANALYSED = 120_000
"""Milliseconds, for a machine that is slow and busy."""


def with_a_bad_habit(notebook):
    save(games_of("no-room"))
    player = notebook.show("Table()").press_button("Menu", "My progress")
    expect(player.dialog).to_contain_text("King costs you most", timeout=ANALYSED)
    expect(player.dialog.get_by_role("progressbar")).to_be_hidden()
    return player


def test_a_newcomer_is_told_that_there_are_too_few_games(notebook):
    player = notebook.show("Table()").press_button("Menu", "My progress")
    expect(player.dialog).to_contain_text("too few games")
    expect(player.dialog).not_to_contain_text("%")
    expect(player.button("My mistakes")).to_have_count(0)


def test_the_costliest_habit_is_named_retried_and_practised(notebook):
    player = with_a_bad_habit(notebook)
    assert (violations(player), small_controls(player)) == ([], [])
    expect(player.dialog.locator(".porch-plot")).to_have_count(3)
    expect(player.button("My mistakes")).to_be_visible()

    player.dialog.get_by_role("button", name=re.compile("Retry")).first.dblclick()
    expect(player.facts).to_contain_text("Retry")
    player.press_button("Answer")
    expect(player.note).to_contain_text("would empty column")
    player.press_button("Back")
    expect(player.button("Practise this")).to_be_focused()
    player.keys("Enter")
    expect(player.dialog).to_be_hidden()
    expect(player.facts).to_contain_text("Making no room for a King")
    expect(player.note).to_contain_text("Your call")
    has_stock = notebook.value("bool(table._stage.scene.drill.game.position.stock)")
    turn = "Turn the stock" if has_stock else "Turn the waste over"
    expect(player.note).to_contain_text(f"{turn}, or wait?")
    assert (violations(player), small_controls(player)) == ([], [])
    expect(player.press_button("Wait").note).to_contain_text(re.compile("Right!|Not this time"))
