"""Puzzles on the dashboard, where progress is saved in the browser."""

from playwright.sync_api import expect

from porch_widget import puzzles


def test_a_visitors_look_and_rating_outlast_a_reload_and_the_next_puzzle_is_new(url, visit):
    visitor, first = visit(), puzzles.puzzles()[0]
    player = visitor.open(url)
    player.press_button("Menu", "Settings").choose("Felt", "Blue").press_button("Close")
    visitor.go_to("Puzzles")
    expect(player.facts).to_contain_text("Your rating starts at 900")
    expect(visitor.page.get_by_text("Opening Puzzles")).to_have_count(0)
    expect(player.root).to_have_attribute("data-felt", "blue")
    player = visitor.player()
    piles = player.piles()
    player.play_by_drag(first.answer)
    expect(player.note).to_contain_text(first.why_right)
    player.settled()

    player = visitor.reload()
    expect(player.facts).to_contain_text("Your rating about 1")
    assert player.settled().piles() != piles
    expect(player.press_button("Choose").dialog).to_contain_text("solved 1 of 1 puzzle")
