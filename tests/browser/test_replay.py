"""Stepping through a game, and through two."""

import pytest
from playwright.sync_api import expect

from porch_widget import Deal
from porch_widget.scenes.snapshot import board_of
from tests.support import random_game
from tests.widgets.study import TWO_QUEENS, WINNING_MOVES, game_from

from .player import WASTE, Player, column
from .study import PHONE, expect_step, faults, point_on_slider, study

GAME = random_game(815, moves=40)
WON = game_from(TWO_QUEENS, WINNING_MOVES)


def expect_position(player, game, step):
    expect_step(player, step)
    assert player.piles() == board_of(game.after(step).view)["piles"]


def test_buttons_keys_the_list_and_the_scrubber_all_step_without_python(notebook):
    player = study(notebook, "Replay(game, help=['peek'])", game=GAME)
    notebook.page.evaluate("window.lag = 600000")
    for name, step in [("Step forward", 1), ("To the end", 40), ("Step back", 39)]:
        player.button(name).click()
        expect_position(player, GAME, step)
    for key, step in [("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("End", 40)]:
        expect_position(player.keys(key), GAME, step)
    player.root.locator(".porch-step[data-at='37']").click()
    expect_position(player, GAME, 37)
    player.keys("ArrowLeft")
    expect(player.root.locator(".porch-step[aria-current][data-at='36']")).to_be_focused()
    expect(player.heard.locator("div").last).to_contain_text("Move 36.")

    notebook.page.mouse.move(*point_on_slider(player, 0.25))
    notebook.page.mouse.down()
    expect_position(player, GAME, 10)
    notebook.page.mouse.move(*point_on_slider(player, 0.75), steps=3)
    notebook.page.mouse.up()
    expect_position(player, GAME, 30)
    expect_position(player.keys("ArrowUp"), GAME, 31)
    notebook.page.touchscreen.tap(*point_on_slider(player, 0.5))
    expect_position(player, GAME, 20)
    # All that was sent is the place for `Replay.at`, once, and no step waited for its answer.
    expect(player.root).to_have_attribute("data-pending", "1")


def test_a_long_game_is_listed_around_its_present_move(notebook):
    player = study(notebook, "Replay(Deal.numbered(1), ['d'] * 1000)").sit_down()
    for key, step in [("End", 1000), ("Home", 0)]:
        player.keys(key)
        expect(player.root.locator(f"[aria-current][data-at='{step}']")).to_be_in_viewport()
        assert player.root.locator(".porch-step").count() < 500


def test_it_plays_pauses_and_stops_at_the_end(notebook):
    player = study(notebook, "Replay(game)", game=GAME).sit_down()
    player.keys("Space")
    expect(player.facts).to_contain_text("Move 2 of")
    player.button("Pause").click()
    expect(player.button("Play")).to_be_visible()
    notebook.run("table.go_to(38)")
    expect_step(player, 38)
    player.button("Play").click()
    expect_position(player, GAME, 40)
    expect(player.button("Play")).to_be_visible()


def test_a_note_stands_at_its_move_as_text_with_its_cards_lit(notebook):
    arguments = "notes={2: '<b>Now</b> J♥ shows'}, highlights={2: 'JH QD'}"
    player = study(notebook, f"Replay(game, {arguments})", game=WON).sit_down()
    expect_step(player.keys("n"), 2)
    expect(player.note).to_contain_text("<b>Now</b> J♥ shows")
    assert player.marked("hinted") == {column(1), column(2)}
    assert player.keys("ArrowRight").marked("hinted") == set()
    expect_step(player.keys("b"), 2)


def test_the_switch_shows_the_face_down_cards_and_the_stock_at_the_same_step(notebook):
    player = study(notebook, "Replay(game, at=3)", game=GAME)
    switch, position = player.button("Show face-down cards"), GAME.after(3).position
    switch.click()
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect_step(player, 3)
    whole = [card.code for card in position.face_down[6] + position.face_up[6]]
    assert player.piles()[column(7)] == whole
    stock = " ".join(map(str, position.stock))
    expect(player.root.locator(".porch-spread")).to_contain_text(stock)
    expect_position(player.keys("s").settled(), GAME, 3)


def test_play_on_is_a_game_and_back_returns_to_where_that_stands(notebook):
    player = study(notebook, "Replay(game)", game=WON).sit_down()
    player.keys("ArrowRight").press_button("Play on")
    expect(player.note).to_contain_text("This game is your own")
    player.play_by_keys("JD-f")
    assert player.piles() == board_of(WON.after(2).view)["piles"]
    expect_position(player.press_button("Back"), WON, 2)


def test_a_deal_is_dealt_by_rows_and_can_then_be_played(notebook):
    deal = Deal.numbered(815)
    player = study(notebook, "Replay(Deal.numbered(815))").sit_down().keys("n", "n")
    expect(player.note).to_contain_text("Row 2 of 7")
    first, second = deal.cards[0].code, deal.cards[7].code
    assert player.piles()[column(1) :] == [[first], [None, second], *[[None]] * 5]
    assert player.press_button("Play this deal").piles() == board_of(deal.position().view)["piles"]


@pytest.mark.parametrize("arguments", ["", PHONE], ids=["wide", "narrow"])
def test_two_lines_step_together_and_either_can_be_explored(notebook, arguments):
    lost = game_from(TWO_QUEENS, "QD-3 QC-f")
    titles = "titles=('Hearts', 'Diamonds')"
    player = study(notebook, f"Replay(a, versus=b, {titles}, {arguments})", a=WON, b=lost)
    twin = Player(player.root.locator(".porch-twin"))
    Player(player.root.locator(".porch-well").first).click(WASTE)
    player.keys(*["ArrowRight"] * 3)
    expect_position(player, WON, 3)
    assert twin.piles() == board_of(lost.view)["piles"]
    expect(player.root.locator(".porch-caption-B")).to_contain_text("Diamonds")
    one, other = (well.bounding_box() for well in player.root.locator(".porch-well").all())
    assert (one["y"] == other["y"]) == (not arguments)
    assert faults(player) == []
    assert player.press_button("Explore B").piles() == board_of(lost.view)["piles"]
    expect(twin.root).to_have_count(0)


@pytest.mark.parametrize("arguments", ["", PHONE], ids=["wide", "narrow"])
def test_a_replay_is_accessible_and_fits(notebook, arguments):
    expression = f"Replay(game, at=5, face_down=True, notes={{5: 'Look.'}}, {arguments})"
    assert faults(study(notebook, expression, game=GAME)) == []
