"""Solving puzzles."""

import re

import pytest
from playwright.sync_api import expect

from porch_widget import puzzles
from porch_widget.scenes.snapshot import board_of

from .study import PHONE, expect_step, faults, study

CODES = "(chips) => chips.map((chip) => chip.dataset.seen)"


def expect_puzzle(notebook, player, fitting):
    """Gives the puzzle that is on the table, which must be one of these."""
    problem = puzzles.puzzle(notebook.value("table._stage.scene.problem.name"))
    assert problem in fitting
    assert player.piles()[2:] == board_of(problem.position.view)["piles"][2:]
    return problem


def test_a_wrong_try_a_right_one_both_lines_and_the_next_puzzle(notebook):
    first, second, *_ = puzzles.puzzles("dig-deep")
    player = study(notebook, "Puzzle(theme='dig-deep')")
    expect(player.note).to_contain_text(first.question)
    player.play_by_drag(first.tempting)
    expect(player.note).to_contain_text(first.why_wrong)
    assert player.press_button("Try again").piles() == board_of(first.position.view)["piles"]
    player.play_by_taps(first.answer)
    expect(player.note).to_contain_text(first.why_right)
    assert notebook.value("[table.status, table.tries]") == ["right", 2]

    expect_step(player.press_button("Both lines"), 1)
    captions = player.root.locator(".porch-caption")
    expect(captions).to_contain_text([first.why_wrong, first.why_right])
    player.press_button("Back", "Next puzzle")
    assert player.piles() == board_of(second.position.view)["piles"]


def test_a_puzzle_is_solved_by_keys_alone_and_the_verdict_is_read_out(notebook):
    problem = puzzles.puzzle("rushed-home-1")
    player = study(notebook, "Puzzle('rushed-home-1')").sit_down()
    player.keys("a").settled()
    expect(player.note).to_contain_text(problem.why_right)
    assert player.marked("hinted-place")
    player.play_by_keys(problem.answer)
    expect(player.heard.locator("div").last).to_contain_text("Right!")
    expect_step(player.keys("a"), 1)
    player.keys("Escape").settled().keys("n").settled()
    assert notebook.value("table.problem.name") != problem.name


@pytest.mark.parametrize("arguments", ["", PHONE], ids=["wide", "narrow"])
def test_an_order_puzzle_shows_the_stock_in_threes_and_is_accessible(notebook, arguments):
    problem = next(one for one in puzzles.puzzles("stock-order") if one.position.stock)
    stock = problem.position.stock
    player = study(notebook, f"Puzzle({problem.name!r}, {arguments})")
    threes = [[card.code for card in stock[at : at + 3]] for at in range(0, len(stock), 3)]
    turns = player.root.locator(".porch-seen-pile").last.locator(".porch-seen-turn").all()
    assert [turn.locator("[data-seen]").evaluate_all(CODES) for turn in turns] == threes
    player.play_by_taps(problem.answer)
    expect(player.note).to_have_attribute("data-tone", "good")
    assert faults(player) + faults(player.press_button("Both lines")) == []


def test_a_plan_is_played_to_its_end_and_raises_the_rating(notebook):
    problem = next(one for one in puzzles.puzzles("stock-order") if 3 < len(one.plan) < 7)
    player = study(notebook, f"Puzzle({problem.name!r})")
    expect(player.note).to_contain_text(f"Find {len(problem.plan)} moves")
    player.play_by_drag(problem.answer)
    expect(player.note).to_contain_text("Right so far")
    for move in problem.plan[1:]:
        player.play_by_drag(move)
    expect(player.note).to_contain_text(problem.why_right)
    expect(player.facts).to_contain_text(re.compile(r"Your rating about \d+ \(\+\d+\)"))


@pytest.mark.parametrize("arguments", ["", PHONE], ids=["wide", "narrow"])
def test_puzzles_are_chosen_on_the_table_and_lead_back_to_the_game(notebook, arguments):
    player = study(notebook, f"Table({arguments})")
    piles = player.piles()
    player.press_button("Menu", "Puzzles")
    expect_puzzle(notebook, player, puzzles.puzzles(level="easy"))
    assert faults(player) == []

    player.press_button("Choose").choose("Theme", "Ignoring the stock's order")
    expect(player.dialog).to_contain_text("not from people")
    expect(player.choose("Draw", "Draw 1").button("Start")).to_be_disabled()
    player.choose("Draw", "Draw 3").choose("Level", "Hard")
    fitting = puzzles.puzzles("stock-order", 3, "hard")
    expect(player.dialog).to_contain_text(f"{len(fitting)} puzzles")
    assert faults(player) == []
    expect_puzzle(notebook, player.press_button("Start"), fitting)
    assert faults(player) == []

    player.press_button("Choose").choose("Theme", "My mistakes").press_button("Start")
    expect(player.note).to_contain_text("Finish a game first")
    assert player.press_button("Back").piles() == piles


def test_a_buried_card_is_lit_in_the_list_of_the_stock_and_not_on_the_pile(notebook):
    notebook.run("from porch_widget import Puzzle\nfrom porch_widget.course.exercises import *")
    player = notebook.show("Puzzle(decision_in('stock-order'), height=480)")
    player.play_by_drag("d")
    expect(player.note).to_contain_text("With 3♠ left alone, 8♣ ends a group")
    assert player.root.locator(".porch-named-card").evaluate_all(CODES) == ["3S", "8C"]
    assert player.marked("hinted") == set()
