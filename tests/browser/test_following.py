"""One press goes on turning, or plays the coach's plan, and any key or tap stops it."""

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, Rules, coach, hint
from tests.support import position

from .layouts import assert_page_agrees, moves_played, record_of, table_on
from .player import STOCK

COLUMNS = [f"| {card}" for card in ["5S", "5C", "9S", "9C", "KS", "KC", "7S"]]
UNPLAYABLE = ["7C", "3S", "3C"]


def ace_after(turns):
    return position(*COLUMNS, stock=" ".join([*UNPLAYABLE[: turns - 1], "AH"]))


@pytest.fixture
def endless(notebook):
    """The hint never has anything to decide, so however slow the test, there is a run to stop."""
    notebook.run(
        "from porch_widget import Move; from porch_widget.scenes import following\n"
        "real_hint, following.hinted_move = following.hinted_move, lambda view: Move.TURN"
    )
    yield
    notebook.run("following.hinted_move = real_hint")


def turns_made(notebook):
    return len(moves_played(notebook).split())


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_double_click_turns_visibly_to_the_next_decision_and_one_undo_goes_back(notebook, motion):
    notebook.page.emulate_media(reduced_motion=motion)
    player = table_on(notebook, ace_after(4))
    player.press_button("Hint")
    player.root.evaluate(
        """(root) => {
          window.shown = new Set();
          const note = () => shown.add(root.querySelectorAll(".porch-card[data-pile='1']").length);
          new MutationObserver(note).observe(root, { attributes: true, subtree: true });
        }"""
    )
    player.button("Play it").dblclick()
    game = Game.from_position(ace_after(4))
    for _ in range(4):
        game.play("d")
    expect(player.note).to_contain_text(hint(game.view).text)
    assert turns_made(notebook) == 4
    assert set(notebook.page.evaluate("[...shown]")) >= {1, 2, 3, 4}
    expect(player.heard).to_contain_text("Ace of hearts. The stock is empty. That was 4 moves.")
    expect(player.heard).not_to_contain_text("3 of spades")
    player.press_button("Undo")
    assert turns_made(notebook) == 0


def test_a_double_click_plays_the_coachs_plan_though_its_note_shrinks(notebook):
    game = Game(Deal.numbered(5), Rules(draw=3))
    while len((advice := coach(game)).plan) < 4 or len(advice.choices) < 3:
        game.play(advice.move)
    notebook.run("from porch_widget import read_game")
    player = notebook.show(f"Table(game=read_game({game.record!r}))").sit_down().keys("c")
    expect(player.note).to_contain_text(advice.text)
    box = player.button("Play it").bounding_box()
    mouse = notebook.page.mouse
    # However slow the machine, no time passes between the two clicks.
    notebook.page.evaluate("() => { const now = performance.now(); performance.now = () => now }")
    mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] - 2)
    expect(player.note).not_to_contain_text("Chance of winning")
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    notebook.page.evaluate("delete performance.now")
    expect(player.button("Next plan")).to_be_visible()
    assert turns_made(notebook) == game.move_count + len(advice.plan)


STOPS = {
    "key": lambda player: player.keys("d"),
    "tap": lambda player: player.tap(STOCK),
    "button": lambda player: player.button("Stop").click(),
}


@pytest.mark.parametrize("stop", STOPS)
def test_on_a_slow_network_a_key_or_tap_stops_it_and_does_nothing_else(notebook, endless, stop):
    player = table_on(notebook, ace_after(4)).sit_down()
    notebook.run("asked = []; table._heard = lambda message: asked.append(message.type)")
    notebook.page.evaluate("window.lag = 400")
    player.keys("h").settled().keys("p")
    expect(player.button("Stop")).to_be_visible()
    STOPS[stop](player)
    expect(player.settled().button("Go on")).to_be_visible()
    expect(player.heard).to_contain_text("Stopped.")
    assert "turn" not in notebook.value("asked")
    assert_page_agrees(notebook, player)


def test_a_second_view_follows_can_stop_it_and_can_go_on(notebook, endless):
    notebook.run(f"from porch_widget import read_game; record = {record_of(ace_after(4))!r}")
    notebook.run_cell("table = Table(game=read_game(record), height=300); display(table, table)")
    first, second = notebook.player(0), notebook.player(1)
    first.press_button("Hint").button("Play it").click()
    expect(first.button("Stop")).to_be_visible()
    second.facts.click()
    expect(first.settled().button("Go on")).to_be_visible()
    assert_page_agrees(notebook, second)
    notebook.run("following.hinted_move = real_hint")
    second.press_button("Go on")
    expect(first.note).to_contain_text("Send A♥ home")


def test_one_press_plays_the_coachs_whole_plan(notebook):
    player = table_on(notebook, ace_after(4))
    player.sit_down().keys(*"ddddd").settled().press_button("Menu", "Ask the coach")
    plan = notebook.run("from porch_widget import coach", "[*map(str, coach(table.game).plan)]")
    assert len(plan) > 1
    player.press_button("Play it")
    expect(player.heard).to_contain_text(f"That was {len(plan)} moves.")
    assert moves_played(notebook).split()[5:] == plan
