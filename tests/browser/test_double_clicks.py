"""A double click on a button is one press, however long Python takes to answer."""

import pytest
from playwright.sync_api import expect

from .layouts import moves_played


def click_twice(player, name, between=lambda: None):
    player.button(name).hover()
    for count in (1, 2):
        player.page.mouse.down(click_count=count)
        player.page.mouse.up(click_count=count)
        between()
    return player.settled()


@pytest.mark.parametrize("answered", [False, True])
def test_next_puzzle_goes_on_by_one(notebook, answered):
    notebook.run("from porch_widget import Puzzle")
    player = notebook.show("Puzzle()")
    revision = int(player.root.get_attribute("data-revision"))
    step = int(player.press_button("Next puzzle").root.get_attribute("data-revision")) - revision
    notebook.page.evaluate("(lag) => { window.lag = lag }", 0 if answered else 300)
    click_twice(player, "Next puzzle", player.settled if answered else lambda: None)
    expect(player.note).to_contain_text("Your move")
    expect(player.root).to_have_attribute("data-revision", str(revision + 2 * step))


def test_the_second_click_does_not_land_on_what_the_first_brought_up(notebook):
    player = notebook.show("Table(deal=815)")
    expect(click_twice(player, "Menu").dialog).to_have_accessible_name("Menu")
    settings = notebook.value("repr(table._stage.settings)")
    expect(click_twice(player, "Settings").dialog).to_have_accessible_name("Settings")
    assert notebook.value("repr(table._stage.settings)") == settings
    expect(player.root.locator(":focus")).to_have_count(1)


def test_the_second_click_does_not_tap_a_card_that_a_dialog_had_covered(notebook):
    player = notebook.show("Table(deal=815)").press_button("Menu")
    player.button("Close").evaluate(
        "(close) => { close.style.cssText = 'position: absolute; left: 4%; top: 4%' }"
    )
    click_twice(player, "Close")
    assert moves_played(notebook) == ""
    player.page.mouse.down()
    player.page.mouse.up()
    player.settled()
    assert moves_played(notebook) == "d", "the pointer was not over the stock"


def test_undo_may_be_pressed_in_quick_succession(notebook):
    player = notebook.show("Table(deal=815)").sit_down().keys(*"ddd").settled()
    click_twice(player, "Undo")
    assert moves_played(notebook) == "d"
