"""A stranger's first minute on the site, and the visits after it."""

import re
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from porch_widget.advice import hinted_move
from porch_widget.hosting.lessons import all_lessons
from porch_widget.scenes.snapshot import board_of
from porch_widget.scenes.table_games import first_game
from tests.site_folder import Files, built_site, file_server

from ..audit import violations
from ..commands import Visitor
from ..player import Player

PHONE = {"width": 390, "height": 700}
# Python leaves a message that follows a missing one until it is sent again, seconds later.
NOTE_FIRST_NUMBERS = """window.firstNumbers = {};
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (text) {
  const { sender, number } = (typeof text === "string" && JSON.parse(text).content) || {};
  if (sender) firstNumbers[sender] ??= number;
  post.call(this, text);
};"""


@contextmanager
def held_up(tmp_path_factory):
    """The site's address, and an event without which Python does not come."""
    go_on = threading.Event()

    class SlowLine(Files):
        def send_head(self):
            if self.path.endswith("wasm.bin"):
                go_on.wait(120)
            return super().send_head()

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    with file_server(built_site(tmp_path_factory), SlowLine) as url:
        try:
            yield url, go_on
        finally:
            go_on.set()


def early_player(page):
    expect(page.locator(".site-early [data-card]").first).to_be_visible()
    return Player(page.locator(".site-early .porch-table")).settled()


def test_cards_move_before_python_comes_on_a_first_visit_and_on_the_next(browser, tmp_path_factory):
    game = first_game()
    with (
        held_up(tmp_path_factory) as (url, go_on),
        Visitor(browser, reduced_motion="reduce", service_workers="block") as visitor,
    ):
        visitor.context.add_init_script(NOTE_FIRST_NUMBERS)
        for count in ("1 move", "2 moves"):
            go_on.clear()
            visitor.page.goto(url)
            player, move = early_player(visitor.page), hinted_move(game.view)
            assert player.piles() == board_of(game.view)["piles"]
            player.drag(move.card.code, 2 + "CDHS".index(move.card.code[1]))
            expect(player.card(move.card.code)).to_have_attribute(
                "data-pile", re.compile("^[2-5]$")
            )
            expect(visitor.page.locator("body")).not_to_contain_text("Python")
            go_on.set()
            game.play(move)
            expect(visitor.player().facts).to_contain_text(count)
            assert visitor.player().piles() == board_of(game.view)["piles"]
            assert set(visitor.page.evaluate("firstNumbers").values()) == {1}
        assert visitor.errors == []


def test_a_reload_before_python_comes_loses_no_move(browser, tmp_path_factory):
    game = first_game()
    with (
        held_up(tmp_path_factory) as (url, go_on),
        Visitor(browser, reduced_motion="reduce", service_workers="block") as visitor,
    ):
        visitor.page.goto(url)
        player, move = early_player(visitor.page), hinted_move(game.view)
        player.drag(move.card.code, 2 + "CDHS".index(move.card.code[1]))
        visitor.page.reload()
        expect(player.card(move.card.code)).to_have_attribute("data-pile", re.compile("^[2-5]$"))
        visitor.page.keyboard.press("d")  # The table has not been touched since the reload.
        go_on.set()
        expect(visitor.player().facts).to_contain_text("2 moves")
        game.play(move)
        game.play("d")
        assert visitor.reload().piles() == board_of(game.view)["piles"]


@pytest.mark.slow
def test_a_newcomer_is_guided_to_a_win_and_a_friend_takes_the_challenge(url, browser, visitor):
    game, page = first_game(), visitor.page
    page.set_viewport_size(PHONE)
    player = visitor.open(url)
    expect(page.get_by_role("banner")).to_contain_text("Porch Swing", use_inner_text=True)
    assert violations(player) == []
    expect(player.press_button("I'm new").note).to_contain_text("Aces go first")
    while not player.banner.is_visible():
        expect(player.note).to_contain_text("Your guide")
        player.play_by_drag(move := hinted_move(game.view))
        game.play(move)
    expect(player.banner).to_contain_text(re.compile(r"Shortest win found\d+ moves"))
    expect(player.banner).not_to_contain_text("…")
    expect(player.banner).to_be_in_viewport(ratio=1)
    message = player.press_button("Challenge a friend").dialog.get_by_role("textbox").input_value()
    assert "won in" in message and "with help" in message

    with Visitor(browser, reduced_motion="reduce") as friend:
        rival = friend.open(message.split()[-1])
        expect(rival.note).to_contain_text("Your friend's result: won in")
        assert rival.piles() == board_of(first_game().view)["piles"]
        rival.sit_down().keys("d").settled().keys("k")
        expect(rival.note).to_contain_text("can still be won")
        while not rival.banner.is_visible():
            rival.press_button("Play on")
        back = rival.press_button("Send yours").dialog.get_by_role("textbox").input_value()
        rival.press_button("Close", "Both games")
        expect(rival.root).to_contain_text("Here the games part")
    expect(visitor.open(back.split()[-1]).root).to_contain_text("Here the games part")
    expect(page.locator(".porch-felt:visible")).to_have_count(2)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(320, 568), (740, 340)], ids=str)
def test_a_phone_has_a_new_game_in_one_press_and_room_for_the_coach(url, browser, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    with Visitor(browser, viewport=viewport, has_touch=True, is_mobile=True) as visitor:
        player = visitor.open(url)
        expect(player.root).to_be_in_viewport(ratio=1)
        piles = player.piles()
        assert player.press_button("New").piles() != piles
        expect(player.root.locator(".porch-buttons svg:visible")).to_have_count(4)
        player.press_button("Menu")
        if size[0] > size[1]:
            for button in player.dialog.get_by_role("button").all():
                expect(button).to_be_in_viewport(ratio=1)
        expect(player.press_button("Rules").dialog).not_to_contain_text("Escape")
        player.press_button("Close", "Menu", "Ask the coach")
        expect(player.button("Why not…?")).to_be_in_viewport(ratio=1)
        if size[0] < size[1]:
            expect(player.root.locator(".porch-odds").first).to_be_in_viewport(ratio=0.9)


def test_each_lesson_has_cards_on_its_first_screen(url, browser):
    small = {"width": 320, "height": 568}
    with Visitor(browser, viewport=small, java_script_enabled=False) as visitor:
        for lesson in all_lessons():
            visitor.page.goto(f"{url}/lessons/{lesson.name}/")
            expect(visitor.page.locator(".site-output img").first).to_be_in_viewport(ratio=0.9)


def test_a_finger_that_misses_its_card_does_not_swipe_back_out_of_the_game(url, browser):
    with Visitor(browser, has_touch=True, viewport=PHONE) as visitor:
        player = visitor.open(f"{url}/?deal=815").sit_down()
        touch = visitor.context.new_cdp_session(visitor.page)
        for moves in range(1, 6):
            for kind, places in (("touchStart", [30]), ("touchMove", [360]), ("touchEnd", [])):
                points = [{"x": x, "y": 480} for x in places]
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            expect(player.keys("d").facts).to_contain_text(f"{moves} move")
        assert "deal=815" in visitor.page.url
