"""An exercise in each of three lessons, in the notebook as it is committed."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .lab import Notebook
from .player import Player, column

TUTORIALS = Path(__file__).resolve().parents[2] / "tutorials"

_RUN_CELL = """
const { content } = panel;
const index = content.widgets.findIndex((cell) =>
  cell.model.type === "code" && cell.model.sharedModel.getSource().includes(arg));
content.activeCellIndex = index;
await jupyterapp.commands.execute("notebook:run-cell");
await content.scrollToItem(index, "center");
"""


@contextmanager
def exercise_in(browser, lab, lesson, name):
    """Open a lesson, run its imports and one exercise, and sit down at that table."""
    shutil.copy(TUTORIALS / lesson, lab.folder)
    notebook = Notebook(browser, lab, lesson)
    try:
        for source in ("from porch_widget import ", f'name="{name}"'):
            notebook.on_panel(_RUN_CELL, source)
        table = notebook.page.locator(".porch-table")
        table.evaluate("(root) => root.scrollIntoView({ block: 'center' })")
        yield Player(table).settled()
    finally:
        notebook.close()


def test_a_rule_is_learnt_by_a_refused_drag_and_then_a_right_one(browser, lab):
    with exercise_in(browser, lab, "1-rules.ipynb", "build") as player:
        expect(player.note).to_contain_text("Move 2♥ onto a card that will take it.")
        player.drag("2H", column(3))
        expect(player.note).to_contain_text("the colours must alternate. Move 2♥")
        player.settled().play_by_drag("2H-4")
        expect(player.note).to_contain_text("A red 2 goes on a black 3")
        expect(player.facts).to_contain_text("✓ Done")


def test_a_habit_is_tried_by_taps_wrongly_and_then_rightly(browser, lab):
    with exercise_in(browser, lab, "3-strategy.ipynb", "dig-deep") as player:
        player.play_by_taps("JH-6")
        expect(player.note).to_contain_text("leaves J♦ on six face-down cards")
        player.press_button("Try again").play_by_taps("JD-6")
        expect(player.note).to_have_attribute("data-tone", "good")


@pytest.mark.slow
def test_a_mistake_is_made_and_then_avoided_by_keys(browser, lab):
    with exercise_in(browser, lab, "4-mistakes.ipynb", "empty-column") as player:
        player.sit_down().play_by_keys("6S-1")
        expect(player.note).to_contain_text("no King to fill it")
        player.keys("u").settled().play_by_keys("d")
        expect(player.note).to_have_attribute("data-tone", "good")


def test_a_question_takes_keys_that_the_notebook_would_act_on(notebook):
    notebook.run("from porch_widget.course import Question")
    notebook.run_cell("table = Question('Six of 45?', answer='6/45', tolerance=0.01); table")
    question = notebook.page.locator(".porch-quiz")
    question.get_by_label("Your answer").click()
    notebook.page.keyboard.type("6 out of 52\n")
    expect(question.get_by_role("status")).to_contain_text("Not that one")
    question.get_by_role("button", name="Show me").press("Enter")
    notebook.page.keyboard.type("ddx")
    expect(question.get_by_role("status")).to_contain_text("The answer is 6/45.")
    assert notebook.value("table.first_answer.words") == "0.1154"
