"""Solving puzzles."""

import pytest
from playwright.sync_api import expect

from porch_widget import puzzles
from porch_widget.scenes.snapshot import board_of

from .study import PHONE, expect_step, faults, study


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
    threes = [" ".join(map(str, stock[place : place + 3])) for place in range(0, len(stock), 3)]
    expect(player.root.locator(".porch-turn")).to_have_text(threes)
    player.play_by_taps(problem.answer)
    expect(player.note).to_have_attribute("data-tone", "good")
    assert faults(player) + faults(player.press_button("Both lines")) == []
