from playwright.sync_api import expect

from porch_widget import Deal, Game, Rules, hint, solve
from porch_widget.advice import ranked_hints
from tests.support import position

from .layouts import (
    CHOICES,
    ONE_TO_UNCOVER,
    STUCK_AFTER_A_PASS,
    assert_page_agrees,
    moves_played,
    table_on,
)
from .player import aim_of, column


def test_a_hint_lights_its_card_and_place_and_is_played_with_one_action(notebook):
    player = table_on(notebook, CHOICES)
    first, second, *_ = ranked_hints(Game.from_position(CHOICES).view)
    player.press_button("Hint")
    expect(player.note).to_contain_text(first.text)
    expect(player.root.locator(".porch-hinted")).to_have_attribute(
        "data-card", first.move.card.code
    )
    assert player.marked("hinted-place") == {aim_of(first.move)}
    player.press_button("Hint")
    expect(player.note).to_contain_text(second.text)
    player.press_button("Play it")
    assert moves_played(notebook) == str(second.move)
    assert not player.marked("hinted")
    expect(player.root.locator(":focus")).to_have_count(1)


def test_the_coach_gives_a_move_and_the_odds(notebook):
    player = notebook.show("Table(deal=815, draw=3)")
    player.press_button("Menu", "Ask the coach")
    expect(player.note).to_contain_text("Coach · remembers the stock")
    expect(player.note.get_by_text("Chance of winning", exact=True)).to_be_visible()
    expect(player.note.locator(".porch-odds").first).to_contain_text("%")
    advised = notebook.run("from porch_widget import coach", "str(coach(table.game).move)")
    player.press_button("Play it")
    assert moves_played(notebook) == advised


HELD_SEARCH = """
import threading
from porch_widget.analysis import peeking
real_peek, gate = peeking.peek_steps, threading.Event()
def held_peek(game):
    while not gate.wait(0.01):
        yield None
    return (yield from real_peek(game))
peeking.peek_steps = held_peek
"""
RELEASE_SEARCH = """
peeking.peek_steps = real_peek
gate.set()
for thread in threading.enumerate():
    if thread.name == "porch-runner": thread.join()
"""


def test_play_goes_on_while_peek_thinks_and_its_late_answer_is_dropped(notebook):
    player = notebook.show("Table(deal=815)")
    notebook.run(HELD_SEARCH)
    try:
        player.press_button("Menu", "Peek: can it be won?")
        expect(player.note).to_have_attribute("data-tone", "thinking")
        player.keys("d").settled()
    finally:
        notebook.run(RELEASE_SEARCH)
    assert moves_played(notebook) == "d"
    expect(player.settled().note).to_be_empty()


def test_peek_offers_the_whole_line(notebook):
    player = table_on(notebook, ONE_TO_UNCOVER)
    player.press_button("Menu", "Peek: can it be won?")
    expect(player.note).to_contain_text("looks at every card")
    expect(player.note).to_contain_text("Yes, this can still be won")
    player.press_button("Whole line")
    expect(player.root.get_by_role("slider")).to_be_visible()


def test_peek_has_a_key_and_plays_on_with_one_press(notebook):
    player = notebook.show("Table(deal=815)").sit_down().keys("k")
    expect(player.note).to_contain_text("Yes, this can still be won")
    player.press_button("Play on")
    expect(player.facts).to_contain_text("1 move")
    expect(player.note).to_contain_text("The winning line goes on")
    expect(player.keys("k").note).to_contain_text("Yes, this can still be won")
    expect(player.keys("p").facts).to_contain_text("2 moves")
    assert notebook.value("table.game.help_used.peeks") == 4


def test_peek_offers_to_go_back_to_where_the_game_could_be_won(notebook):
    rules = Rules(passes=1)
    deals = (Deal.numbered(number) for number in range(1, 200))
    deal = next(deal for deal in deals if solve(deal.position(rules)).verdict == "winnable")
    player = notebook.show(f"Table(deal={deal.number}, passes=1)")
    player.sit_down().keys(*"d" * 24).settled()
    player.press_button("Menu", "Peek: can it be won?")
    expect(player.note).to_contain_text("No, this can no longer be won")
    player.press_button("Go back there")
    verdict = notebook.run("from porch_widget import solve", "solve(table.game.position).verdict")
    assert verdict == "winnable"


def test_a_table_may_point_out_a_mistake_as_it_is_made(notebook):
    start = position("| 7H", "| 8S", "| 5C", "| 5S", "| 9C", "| 9S", "| 3C")
    assert hint(start.view).move.card.code == "7H"
    player = table_on(notebook, start, "point_out_mistakes=True")
    player.sit_down().keys("d")
    expect(player.note).to_contain_text("7♥")
    player.press_button("Take it back")
    assert moves_played(notebook) == ""


def test_the_stuck_notice_waits_for_a_pass_and_makes_its_offers(notebook):
    player = table_on(notebook, STUCK_AFTER_A_PASS).sit_down()
    player.keys("d", "d").settled()
    expect(player.banner).to_be_hidden()
    player.keys("d")
    expect(player.banner).to_contain_text("This game is stuck")
    player.banner.get_by_role("button", name="Undo").click()
    expect(player.banner).to_be_hidden()
    player.keys("d").press_button("Peek for a way back")
    expect(player.note).to_contain_text("could never be won")
    player.press_button("Same deal again")
    assert moves_played(notebook) == ""
    player.keys(*"ddd").press_button("New game")
    assert notebook.value("[table.status, table.deal is not None]") == ["playing", True]


def test_the_game_finishes_by_itself_and_one_undo_takes_that_back(notebook):
    player = table_on(notebook, ONE_TO_UNCOVER)
    before = player.piles()
    player.drag("KH", column(3))
    expect(player.banner).to_contain_text("You won!")
    expect(player.facts).to_contain_text("Score +$208")
    player.settled().press_button("Undo")
    assert player.piles() == before
    assert_page_agrees(notebook, player)
