"""What a connection loses before it breaks is sent again, and counts once."""

import pytest
from playwright.sync_api import expect

from .layouts import assert_page_agrees, moves_played


def reconnect(page):
    page.evaluate("window.losing = null; kernelSocket.close(4000)")


@pytest.mark.parametrize("lost", ["sent", "received"])
def test_moves_lost_in_a_cut_are_made_once_and_in_order(own_notebook, lost):
    player, page = own_notebook.show("Table(deal=815)"), own_notebook.page
    player.sit_down().keys("d").settled()
    page.evaluate("(lost) => { window.losing = lost }", lost)
    player.keys(*"ddd")
    expect(player.note).to_contain_text("Play on")
    reconnect(page)
    player.keys("u", "d", "d").settled()
    assert moves_played(own_notebook) == "d d d d d"
    assert_page_agrees(own_notebook, player)


def test_a_lost_move_is_not_overtaken_where_no_cut_is_reported(notebook):
    player, page = notebook.show("Table(deal=815)"), notebook.page
    page.evaluate("window.losing = 'sent'")
    player.sit_down().keys("d", "d")
    page.evaluate("window.losing = null")
    player.keys("u").settled()
    assert moves_played(notebook) == "d"


@pytest.mark.slow
def test_a_lost_reply_is_repeated(own_notebook):
    player, page = own_notebook.show("Table(deal=815)"), own_notebook.page
    player.press_button("Menu")
    page.evaluate("window.losing = 'received'")
    player.button("Statistics").click()
    expect(player.note).to_contain_text("Play on")
    expect(player.dialog.locator(".porch-figures")).to_have_count(0)
    reconnect(page)
    expect(player.dialog.locator(".porch-figures").first).to_be_visible()


def test_moves_that_a_stopped_kernel_never_heard_are_made_by_the_next_table(notebook):
    player, page = notebook.show("Table()"), notebook.page
    player.sit_down().keys("d").settled()
    page.evaluate("window.losing = 'sent'")
    player.keys("d", "d")
    expect(player.note).to_contain_text("Play on")
    notebook.on_panel("panel.content.widgets[0].model.outputs.clear()")
    page.evaluate("window.losing = null")
    for _ in range(2):
        expect(notebook.show("Table()").facts).to_contain_text("3 moves")
