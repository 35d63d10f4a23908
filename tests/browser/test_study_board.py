"""The study board in a notebook: variations, notes, and a game that is played along."""

import pytest
from playwright.sync_api import expect

from porch_widget import Card, Deal, Game, Move, Rules, coach, judge
from porch_widget.scenes.snapshot import board_of

from .along import play_along, play_by_keys, set_up, tap_in
from .hosts import wait_until
from .player import column
from .study import PHONE, expect_step, faults, study

NEW = "read_position('7H 8S KD 2C 10H AS QD')"


def played(moves):
    game = Game(Deal.numbered(815))
    for move in moves.split():
        game.play(move)
    return game


def expect_table(player, moves):
    expect_step(player, len(moves.split()))
    assert player.settled().piles() == board_of(played(moves).view)["piles"]


def moves_in(notebook):
    return " ".join(notebook.value("table.text").split("\n", 2)[2].split()[:-1])


def test_a_dragged_card_starts_a_variation_that_is_judged_promoted_and_deleted(notebook):
    player = study(notebook, "Replay(game, at=1)", game=played("d d d"))
    player.play_by_drag("AD-f")
    expect_table(player, "d AD-f")
    expect(player.note).to_contain_text(judge(played("d"), "AD-f").brief)
    expect(player.note).to_contain_text(coach(played("d AD-f")).text)
    variation = player.root.get_by_role("group", name="Variation, from move 2")
    expect(variation).to_have_text("2A♦ home")
    player.root.locator(".porch-step[data-at='3']").click()
    expect_table(player, "d d d")
    variation.get_by_role("button").click()
    player.press_button("More", "Make this the main line")
    expect(variation).to_have_text("2Turn3Turn")
    player.press_button("More", "Compare with move 2 (Turn)")
    expect(player.root.locator(".porch-caption-B")).to_contain_text("From move 2 (Turn)")
    player.press_button("Explore B", "More", "Delete from this move")
    expect_table(player, "d")
    expect_table(player.press_button("Bring it back"), "d d")


@pytest.mark.slow
def test_it_is_explored_and_annotated_by_keys_alone_and_read_out(notebook):
    player = study(notebook, "Replay(game)", game=played("d d d")).sit_down().keys("ArrowRight")
    play_by_keys(player, Move("QS-1"))
    expect(player.heard).to_contain_text("Queen of spades onto King of diamonds")
    expect(player.heard).to_contain_text("Coach: ")
    player.keys("e").settled()
    notebook.page.keyboard.type("Dig <b>here</b>")
    player.button("Queen of spades").press("Enter")
    player.keys("Escape").settled()
    expect(player.note).to_contain_text("Dig <b>here</b>")
    assert player.marked("hinted") == {column(1)}
    expect_table(player.keys("v"), "d d")
    expect(player.heard).to_contain_text("This move has a variation.")
    expect_table(player.keys("v"), "d QS-1")
    assert moves_in(notebook) == "d d ( QS-1 note {Dig <b>here</b>} lit {QS} here ) d"


@pytest.mark.slow
def test_on_a_slow_line_steps_wait_for_nothing_and_moves_land_where_they_were_made(notebook):
    player = study(notebook, "Replay(game)", game=played("d d d")).sit_down()
    notebook.page.evaluate("window.lag = 700")
    expect_step(player.keys("End"), 3)
    player.keys("d", "d", "Home")
    player.drag("AD", 3)
    player.settled()
    notebook.page.evaluate("window.lag = 0")
    assert moves_in(notebook) == "d ( AD-f here ) d d d d"


@pytest.mark.slow
def test_a_reload_comes_back_to_the_variation(own_notebook):
    player = study(own_notebook, "Replay(game, at=1)", game=played("d d d"))
    player.play_by_drag("AD-f")
    own_notebook.command("docmanager:save")
    own_notebook.page.reload()
    own_notebook.wait_for_kernel()
    expect_table(own_notebook.player(), "d AD-f")


@pytest.mark.parametrize(
    ("draw", "by_keys"), [(3, True), pytest.param(1, False, marks=pytest.mark.slow)]
)
def test_a_game_that_is_played_along_gets_the_advice_of_the_table(notebook, draw, by_keys):
    real = Game(Deal.numbered(11), Rules(draw))
    player = set_up(notebook.show("Table(deal=1)"), real)
    play_along(player.sit_down(), real, 7, by_keys)


@pytest.mark.slow
def test_an_impossible_position_is_refused_and_nothing_that_was_entered_is_lost(notebook):
    player = notebook.show(f"Table(deal=1, {PHONE})").press_button("Menu", "Set up a position")
    notebook.page.keyboard.type("7h\n8s\nkd\n2c\n10h\nas\nqd jd")
    player.press_button("Play along")
    expect(player.dialog).to_contain_text("Column 7 is no run: J♦ cannot go on Q♦")
    assert faults(player) == []
    player.press_button("Close", "Menu", "Set up a position")
    last = player.dialog.get_by_label("Cards showing in column 7")
    expect(last).to_have_value("qd jd")
    last.click()
    player.press_button("Rub out")
    tap_in(player.dialog, Card("JS"))
    player.button("Play along").dblclick()
    expect(player.dialog).to_have_count(0)
    assert player.settled().piles()[column(7)][-2:] == ["QD", "JS"]
    expect(player.press_button("Back").facts).to_contain_text("Deal 1")


@pytest.mark.slow
@pytest.mark.parametrize("arguments", ["", PHONE], ids=["wide", "narrow"])
def test_only_cards_that_are_left_are_offered_and_a_wrong_one_is_put_right(notebook, arguments):
    player = study(notebook, f"Replay({NEW}, {arguments})")
    player.play_by_drag("AS-f")
    player.press_button("7")
    expect(player.button("7 of hearts")).to_be_disabled()
    assert faults(player) == []
    player.press_button("7 of clubs", "More")
    assert faults(player) == []
    player.press_button("Put a card right…")
    for card in ("7C", "9C"):
        tap_in(player.dialog, Card(card))
    assert faults(player) == []
    player.button("Put it right").dblclick()
    expect(player.note).to_contain_text("7♣ is now 9♣.")
    assert player.settled().piles()[column(6)][-1] == "9C"
    assert faults(player) + faults(player.press_button("Note")) == []


def test_a_line_is_copied_as_a_cell_whose_task_can_be_done_and_python_follows_the_steps(notebook):
    player = study(notebook, "Replay(game, notes={2: 'The Ace.'})", game=played("d AD-f d"))
    expect_step(player.sit_down().keys("ArrowRight"), 1)
    wait_until(lambda: notebook.value("table.at") == 1, "the step to be told")
    player.press_button("More").dialog.get_by_text("A cell for a lesson").click()
    player.press_button("Copy as a puzzle")
    expect(player.dialog).to_contain_text("First play the answer")
    player.button("Copy as a task").dblclick()
    expect(player.dialog).to_contain_text("a task that begins after move 1, with 1 move to find")
    assert faults(player) == []
    notebook.run_cell(player.dialog.get_by_label("The study, to copy by hand").input_value())
    expect(notebook.page.get_by_text("What will you play?").last).to_be_visible()
    (student := notebook.player()).play_by_drag("AD-f")
    expect(student.note).to_contain_text("The Ace.")
