"""A review: its verdict, chart and findings, and second tries."""

import pytest
from playwright.sync_api import expect

from porch_widget.scenes.snapshot import board_of
from tests.support import random_game
from tests.widgets.study import TWO_QUEENS, unlucky_game

from .player import column
from .study import PHONE, expect_step, faults, point_on_slider, slider, study


def findings_of(player):
    """The findings, once the review is done."""
    panel = player.root.get_by_role("group", name="Findings")
    expect(panel).to_have_attribute("aria-busy", "false")
    return panel.get_by_role("button")


def open_the_lapse(player):
    """Unfold the line of the habit that was broken, and go to its move."""
    findings_of(player)
    player.root.get_by_text("Shifting a run for nothing, once").click()
    (lapse := player.button("Move 1")).click()
    return lapse


def test_the_chart_and_the_findings_lead_to_their_positions(notebook):
    game = unlucky_game()
    player = study(notebook, "Review(game)", game=game)
    findings = findings_of(player)
    expect(player.root.locator(".porch-verdict")).to_contain_text("Lost at move 2")
    expect(findings).to_contain_text(["Move 2: Bad luck"])
    points = player.root.locator(".porch-curve polyline").get_attribute("points").split()
    chances = [1 - float(point.split(",")[1]) for point in points]
    assert chances == pytest.approx(notebook.value("table.result.chances"), abs=0.001)

    notebook.page.mouse.click(*point_on_slider(player, 2 / 3))
    expect_step(player, 2)
    assert player.piles() == board_of(game.after(2).view)["piles"]
    assert "Chance of winning" in slider(player).get_attribute("aria-valuetext")
    expect_step(player.keys("ArrowLeft"), 1)
    expect(open_the_lapse(player)).to_have_attribute("aria-current", "step")
    expect_step(player, 0)


def test_the_list_of_a_long_review_opens_with_its_last_move_in_sight(notebook):
    player = study(notebook, "Review(game)", game=random_game(815, moves=130))
    expect(player.root.locator(".porch-moves [aria-current]")).to_be_in_viewport(ratio=0.9)


def test_bad_luck_shows_the_card_that_did_it_there_and_nowhere_else(notebook):
    player = study(notebook, "Review(game)", game=unlucky_game())
    findings_of(player).first.click()
    card = notebook.value("table.result.findings[0].hidden_card.code")
    revealed = player.root.locator(".porch-revealed.porch-hinted")
    expect(revealed).to_have_attribute("data-card", card)
    expect(player.button("Retry")).to_have_count(0)
    expect(player.keys("ArrowLeft").root.locator(".porch-revealed")).to_have_count(0)


def test_after_bad_luck_the_line_that_wins_plays_to_the_end_beside_the_review(notebook):
    player = study(notebook, "Review(game)", game=unlucky_game())
    findings_of(player).first.click()
    expect(player.note).to_contain_text("You could not have known.")
    player.press_button("The line that wins").sit_down().keys("End").settled()
    assert sum(map(len, player.piles()[2:6])) == 52
    expect(player.root.locator(".porch-verdict")).to_be_visible()


def test_a_mistake_is_retried_by_keys_alone(notebook):
    player = study(notebook, "Review(game)", game=unlucky_game())
    findings_of(player)
    player.sit_down().keys("b", "b", "r").settled()
    assert player.piles() == board_of(TWO_QUEENS.view)["piles"]
    player.play_by_keys("KS-5")
    expect(player.note).to_have_attribute("data-tone", "warning")
    player.keys("u").settled().play_by_keys("QH-3")
    expect(player.note).to_have_attribute("data-tone", "good")
    expect_step(player.keys("b"), 0)


def test_a_mistakes_answer_is_kept_back_until_it_is_asked_for(notebook):
    player = study(notebook, "Review(game)", game=unlucky_game())
    open_the_lapse(player)
    expect(player.note).to_contain_text("Retry to find a better move")
    expect(player.note).not_to_contain_text("Better:")
    player.press_button("Retry").press_button("Back")
    expect(player.note).not_to_contain_text("Better:")
    player.press_button("Why?")
    expect(player.note).to_contain_text("Better:")
    expect(player.button("Retry")).to_be_visible()


def test_a_table_opens_its_review_and_is_playable_after_it(notebook):
    player = study(notebook, "Table(game=game)", game=unlucky_game().after(2))
    height = player.root.bounding_box()["height"]
    player.press_button("Menu", "Review this game")
    open_the_lapse(player)
    expect(findings_of(player)).to_have_count(2)
    player.press_button("Back").play_by_drag("QC-f")
    assert player.piles()[column(2)] == [None, "KH"]
    assert player.root.bounding_box()["height"] == height


@pytest.mark.parametrize(("theme", "arguments"), [("light", ""), ("dark", PHONE)])
def test_a_review_and_a_retry_are_accessible_and_fit(notebook, request, theme, arguments):
    if theme == "dark":
        request.addfinalizer(lambda: notebook.use_theme("light"))
        notebook.use_theme("dark")
    player = study(notebook, f"Review(game, {arguments})", game=unlucky_game())
    open_the_lapse(player)
    assert faults(player) + faults(player.press_button("Retry")) == []
