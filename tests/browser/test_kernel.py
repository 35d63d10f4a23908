"""The page and Python: who knows what, and what happens when one of them goes away."""

import re

from playwright.sync_api import expect

from porch_widget import Deal, Game

from .layouts import CHOICES, assert_page_agrees, moves_played, table_on
from .player import column


def test_no_hidden_card_is_in_the_page(notebook):
    player = notebook.show("Table(deal=815)")
    player.sit_down().keys(*"ddd", "u").settled()
    game = Game(Deal.numbered(815))
    for _ in range(2):
        game.play("d")
    showing = {card.code for card in sum(game.view.face_up, game.view.waste)}
    expect(player.root.locator(".porch-face svg")).to_have_count(len(showing))
    assert set(re.findall(r'"([2-9TJQKA][CDHS])"', player.root.inner_html())) == showing


def test_a_move_made_in_python_glides_on_the_table(notebook):
    player = table_on(notebook, CHOICES)
    player.card("7H").evaluate(
        "(card) => card.addEventListener('transitionrun', () => { card.dataset.glided = 1 })"
    )
    notebook.run("table.play('7H-3')")
    expect(player.card("7H")).to_have_attribute("data-glided", "1")
    assert_page_agrees(notebook, player)


def test_a_busy_kernel_is_shown_and_play_goes_on(notebook, tmp_path):
    player = table_on(notebook, CHOICES)
    release = tmp_path / "release"
    # The lock stands for a cell that keeps Python busy, whichever thread handles messages.
    notebook.start(
        f"import os, time\nwith table._stage.changing():\n"
        f"    while not os.path.exists({str(release)!r}): time.sleep(0.02)"
    )
    notebook.page.wait_for_function(
        "jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === 'busy'"
    )
    try:
        player.drag("7H", column(3))
        expect(player.note).to_contain_text("Python is busy")
        assert player.piles()[column(3)][-1] == "7H"
        player.tap("AS")
        assert player.marked("glow")
    finally:
        release.touch()
    expect(player.note).not_to_contain_text("Python is busy")
    assert moves_played(notebook) == "7H-3"


def test_two_views_of_one_table_take_turns(notebook):
    notebook.run_cell("table = Table(deal=815, height=300); display(table, table)")
    first, second = notebook.player(0), notebook.player(1)
    for player in (first, second, first):
        player.root.scroll_into_view_if_needed()
        player.sit_down().keys("d").settled()
    assert moves_played(notebook) == "d d d"
    assert_page_agrees(notebook, first)
    assert_page_agrees(notebook, second)


def test_ten_tables_on_a_page_keep_to_themselves(notebook):
    notebook.run_cell(
        "tables = [Table(deal=n, height=300) for n in range(1, 11)]; display(*tables)"
    )
    expect(notebook.page.locator(".porch-table")).to_have_count(10)
    for nth in (9, 3, 9):
        player = notebook.player(nth)
        player.root.scroll_into_view_if_needed()
        player.sit_down().keys("d").settled()
    counts = notebook.run("for one in tables: one.close()", "[one.move_count for one in tables]")
    assert counts == [0, 0, 0, 1, 0, 0, 0, 0, 0, 2]


def test_a_game_outlives_a_reload_and_a_kernel_restart(own_notebook, kernel_setup):
    notebook = own_notebook
    player = notebook.show("Table()")
    player.sit_down().keys(*"ddd").settled()
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    player = notebook.player()
    player.sit_down().keys("d").settled()
    assert moves_played(notebook) == "d d d d"
    piles = player.piles()

    notebook.on_panel("await panel.sessionContext.restartKernel()")
    player.sit_down().keys("d")
    expect(player.note).to_contain_text("Run the cell again")

    notebook.wait_for_kernel()
    notebook.run(kernel_setup)
    player = notebook.show("Table()")
    assert player.piles() == piles
    player.press_button("Undo")
    assert moves_played(notebook) == "d d d"
