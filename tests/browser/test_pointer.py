import pytest
from playwright.sync_api import expect

from .layouts import CHOICES, assert_page_agrees, moves_played, table_on
from .player import STOCK, WASTE, column, foundation


@pytest.fixture
def player(notebook):
    return table_on(notebook, CHOICES)


def test_a_card_follows_the_pointer_from_where_it_was_grabbed(player):
    before = player.card("7H").bounding_box()
    x, y = player.point("7H")
    player.lift("7H", (x + 150, y + 130))
    during = player.card("7H").bounding_box()
    assert (during["x"] - before["x"], during["y"] - before["y"]) == pytest.approx(
        (150, 130), abs=1
    )
    assert player.marked("glow") == {column(2), column(3)}


def test_a_drop_counts_by_overlap_even_with_the_pointer_elsewhere(notebook, player):
    x, y = player.point("7H")
    width = player.card("7H").bounding_box()["width"]
    player.drag("7H", (x + 0.55 * width, y + 200))
    player.settled()
    assert moves_played(notebook) == "7H-2"


@pytest.mark.parametrize("last_heard_over", ["7H", "8S"])
def test_a_card_lands_where_it_is_let_go_and_not_where_it_last_moved(
    notebook, player, last_heard_over
):
    x, y = player.point("8C")
    player.lift("7H", player.point(last_heard_over))
    released = {"type": "mouseReleased", "button": "left", "x": x, "y": y}
    player.page.context.new_cdp_session(player.page).send("Input.dispatchMouseEvent", released)
    player.settled()
    assert moves_played(notebook) == "7H-3"


def test_a_run_is_dragged_whole_and_any_foundation_takes_an_ace(notebook, player):
    player.drag("JH", column(7))
    expect(player.note).to_contain_text("only a King may")
    player.settled().drag("AS", foundation("C"))
    player.settled().lift("TC", column(7))
    expect(player.root.locator(".porch-dragged")).to_have_count(2)
    assert moves_played(notebook) == "AS-f"


def test_a_refused_move_glides_back_and_says_why(notebook, player):
    before = player.card("8S").bounding_box()
    player.drag("8S", column(1))
    expect(player.note).to_have_text("8♠ cannot go on 7♥: it needs a card one rank higher.")
    assert player.settled().card("8S").bounding_box() == before
    assert moves_played(notebook) == ""


def test_a_shaky_tap_picks_up_and_a_second_tap_puts_down(notebook, player):
    x, y = player.point("7H")
    player.drag("7H", (x + 7, y + 6))
    assert player.marked("held") == {column(1)}
    assert player.marked("glow") == {column(2), column(3)}
    player.tap("8C")
    player.settled()
    assert moves_played(notebook) == "7H-3"


def test_a_tap_on_bare_felt_puts_the_card_back(player):
    player.tap("7H")
    assert player.marked("held")
    player.sit_down()
    assert not player.marked("held") | player.marked("glow")


@pytest.mark.parametrize("one_tap", [False, True])
def test_a_double_tap_is_one_move_home_or_else_to_the_best_column(notebook, one_tap):
    player = table_on(notebook, CHOICES, f"one_tap={one_tap}")
    best = notebook.run(
        "from porch_widget import Card; from porch_widget.advice import best_column",
        "best_column(table.game.view, Card('7H'))",
    )
    for card in ("7H", "AS"):
        player.page.mouse.dblclick(*player.point(card))
        player.settled()
    assert moves_played(notebook) == f"7H-{best} AS-f"


def test_a_double_tap_on_the_place_for_a_held_card_is_one_move_too(notebook, player):
    player.tap("7H")
    player.page.mouse.dblclick(*player.point("8S"))
    player.settled()
    assert moves_played(notebook) == "7H-2"


def test_one_tap_tries_the_next_place_when_tapped_again(notebook):
    player = table_on(notebook, CHOICES, "one_tap=True")
    for _ in range(2):
        player.tap("7H")
        player.settled()
    assert sorted(moves_played(notebook).split()) == ["7H-2", "7H-3"]
    player.tap("JH")
    expect(player.note).to_contain_text("J♥ has nowhere to go")


def test_the_stock_turns_and_then_the_waste_turns_over(notebook):
    player = notebook.show("Table(deal=815, draw=3)")
    for _ in range(8):
        player.tap(STOCK)
    piles = player.settled().piles()
    assert (len(piles[STOCK]), sum(card is not None for card in piles[WASTE])) == (0, 3)
    player.tap(STOCK)
    assert len(player.settled().piles()[STOCK]) == 24
    expect(player.facts).to_contain_text("9 moves")


def test_quick_moves_over_a_slow_line_are_neither_lost_nor_doubled(notebook, player):
    player.page.evaluate("window.lag = 200")
    player.sit_down().keys("1", "2", "2", "3", "3", "2", "5", "f")
    assert_page_agrees(notebook, player)
    assert moves_played(notebook) == "7H-2 7H-3 7H-2 AS-f"


def test_twenty_quick_presses_of_d_turn_the_stock_twenty_times(notebook):
    player = notebook.show("Table(deal=815)")
    player.page.evaluate("window.lag = 200")
    player.sit_down().keys(*"d" * 20)
    assert_page_agrees(notebook, player)
    assert moves_played(notebook).split() == ["d"] * 20


def test_turning_the_device_in_mid_drag_puts_the_card_back(notebook, player):
    player.lift("7H", column(3))
    player.page.set_viewport_size({"width": 768, "height": 1100})
    expect(player.root.locator(".porch-dragged")).to_have_count(0)
    player.page.mouse.up()
    assert_page_agrees(notebook, player)
    assert moves_played(notebook) == ""


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_drags_a_card_but_scrolls_the_page_by_the_felt(notebook):
    player = table_on(notebook, CHOICES, "height=900")
    swipe(player.page, player.point("7H"), player.point("8C"))
    player.settled()
    assert moves_played(notebook) == "7H-3"
    x, y = player.point(column(7))
    top = player.root.bounding_box()["y"]
    swipe(player.page, (x, y + 250), (x, y))
    player.page.wait_for_function(
        "(top) => document.querySelector('.porch-table').getBoundingClientRect().y < top - 50",
        arg=top,
    )
