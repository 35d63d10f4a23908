"""The study board on the site: links, reloads, two tabs, and a phone."""

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, Replay, Rules
from porch_widget.scenes.snapshot import board_of
from tests.widgets.study import unlucky_game

from ..along import play_along, set_up
from ..commands import Visitor
from ..player import Player
from ..study import expect_step

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def copied_link(player):
    player.press_button("More", "Copy a link")
    link = player.dialog.get_by_label("The study, to copy by hand").input_value()
    player.press_button("Close")
    return link


def test_on_a_phone_a_game_is_played_along_and_outlasts_a_reload(url, browser):
    real = Game(Deal.numbered(11), Rules(3))
    with Visitor(browser, reduced_motion="reduce", **PHONE) as visitor:
        player = set_up(visitor.open(f"{url}/"), real)
        play_along(player, real, 5, by_keys=False)
        expect_step(player := visitor.reload(), 5)
        play_along(player.sit_down(), real, 5, by_keys=True)
        visitor.page.evaluate("scrollTo(0, 0)")
        for part in (player.note, player.button("Step back")):
            expect(part).to_be_in_viewport(ratio=1)
        player.press_button("Back", "Menu", "My games")
        expect(player.dialog.get_by_role("group", name="Studies")).to_contain_text("10 moves")
        expect(visitor.reload().button("Step back")).to_have_count(0)
        assert visitor.errors == []


def test_a_link_opens_at_the_senders_move_is_added_to_and_sent_back(url, visitor, browser):
    sent = Replay(Deal.numbered(815), "d d d", notes={1: "Now what?"}, at=1, save=False)
    player = visitor.open(f"{url}/?study={sent.code}")
    expect(player.note).to_contain_text("Now what?")
    player.play_by_drag("AD-f")
    expect_step(player := visitor.reload(), 2)
    answer, game = copied_link(player), sent.game.after(1)
    game.play("AD-f")
    with Visitor(browser, reduced_motion="reduce") as sender:
        theirs = sender.open(answer)
        expect_step(theirs, 2)
        assert theirs.settled().piles() == board_of(game.view)["piles"]
        expect(theirs.root.locator(".porch-noted")).to_have_count(1)

    expect(player.press_button("Play on").facts).to_contain_text("2 moves")
    player.settled().play_by_drag("d")
    game.play("d")
    assert visitor.reload().piles() == board_of(game.view)["piles"]
    expect(visitor.player().facts).to_contain_text("3 moves")


def test_a_review_outlasts_a_reload_and_two_tabs_both_keep_their_variations(url, visitor):
    player = visitor.open(f"{url}/?tab=review")
    visitor.page.get_by_label("Game record").fill(unlucky_game().record)
    player.press_button("Review this record")
    expect(player.root).to_contain_text("Lost at move 2")
    expect(visitor.reload().root).to_contain_text("Lost at move 2")

    link = f"{url}/?game={Replay(Deal.numbered(815), 'd', save=False).game.record}"
    (other := visitor.context.new_page()).goto(link)
    for page, move in ((visitor.open(link).page, "AD-f"), (other, "QS-1")):
        expect(page.get_by_role("slider")).to_be_visible(timeout=45_000)
        Player(page.locator(".porch-table")).settled().play_by_drag(move)
    visitor.go_to("My games")
    expect(visitor.player().dialog.get_by_text("Study of deal 815")).to_have_count(2)


def test_a_reload_keeps_a_half_written_note_and_gives_the_keys_to_a_question(url, visitor):
    player = visitor.open(f"{url}/?position=KD,8S,4S,2C,TH,QD,7H")
    expect(player.note).to_contain_text("Coach:")
    player.press_button("Note")
    visitor.page.keyboard.type("Half a")
    expect(player.note).to_contain_text("Half a")
    player.settled()
    expect((player := visitor.reload()).note).to_contain_text("Half a")
    player.play_by_drag("d")
    expect((player := visitor.reload()).button("Take back")).to_be_visible()
    assert player.keys("9", "d").settled().piles()[1] == ["9D"]
    refused = visitor.open(f"{url}/?position=KD,8S")
    expect(visitor.page.get_by_role("alert")).to_contain_text("That link was not used")
    expect(refused.button("Menu")).to_be_visible()
