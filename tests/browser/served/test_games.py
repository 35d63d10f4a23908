"""No way round the dashboard and the lessons loses a game."""

import datetime
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, read_game
from porch_widget.dealer import daily_deal

from ..commands import porch_serve, turned
from ..hosts import free_port
from ..lab import PATIENCE_MS
from ..layouts import ONE_TO_UNCOVER
from ..player import Player, column
from ..slow_network import Line


def paste(visitor, text):
    visitor.page.get_by_label("Game record").fill(text)
    visitor.page.get_by_role("button", name="Review this record").click()


def record_of(deal):
    game = Game(Deal.numbered(deal))
    game.play("d")
    return game.record


def win(player):
    """Load a game that is one move from finishing by itself, and make that move."""
    player.press_button("Menu", "Copy or load a game")
    player.dialog.get_by_label("A record, a deal, a position or a study to load").fill(
        Game.from_position(ONE_TO_UNCOVER).record
    )
    player.press_button("Load").drag("KH", column(3))
    expect(player.banner).to_be_visible()


def played(player):
    player.press_button("Menu", "Statistics")
    return player.dialog.locator("dt:text-is('Played') + dd")


def handed_in(player):
    player.press_button("Menu", "Copy or load a game")
    line = player.dialog.get_by_label("This game's record")
    expect(line).not_to_have_value("")
    record = line.input_value()
    player.press_button("Close")
    return record


def latest_game(visitor):
    return visitor.page.get_by_role("group", name="Your latest game")


def test_after_midnight_the_today_tab_has_the_new_days_deal(url, visit):
    visitor = visit(timezone_id="UTC")
    evening = datetime.datetime(2026, 3, 14, 23, 50, tzinfo=datetime.UTC)
    morning = evening + datetime.timedelta(minutes=20)
    visitor.page.clock.set_system_time(evening)
    player = visitor.open(f"{url}/?deal=today")
    turned(player, 2)
    expect(player.facts).to_contain_text(f"Deal {daily_deal(evening.date()).number}")
    visitor.page.clock.set_system_time(morning)
    visitor.go_to("Today")
    expect(player.facts).to_contain_text(f"Deal {daily_deal(morning.date()).number}")


def test_one_record_is_reviewed_after_another(url, visit):
    visitor = visit()
    visitor.page.goto(f"{url}/?tab=review")
    for deal in (815, 14):
        expect(visitor.page.get_by_label("Game record")).to_have_value("")
        paste(visitor, record_of(deal))
        player = visitor.player()
        expect(player.facts).to_contain_text(f"Deal {deal}")
        expect(player.root).to_contain_text("Chance of")
        assert visitor.page.url == f"{url}/?tab=review"
        player.button("Back").click()
    expect(player.dialog).to_contain_text("Play some moves")
    visitor.page.keyboard.press("Escape")
    expect(visitor.page).to_have_url(f"{url}/")


@pytest.mark.slow
def test_my_games_lists_every_tables_games_and_resumes_one_on_the_play_tab(url, visit):
    visitor = visit()
    page = visitor.page
    piles = turned(visitor.open(f"{url}/?deal=815"), 3)
    player = visitor.open(f"{url}/?tab=games")
    expect(player.dialog).to_contain_text("Deal 815")
    player.press_button("Resume")
    expect(page.get_by_role("link", name="Play")).to_have_attribute("aria-current", "page")
    expect(player.facts).to_contain_text("3 moves")
    assert (player.piles(), page.url) == (piles, f"{url}/")
    visitor.go_to("My games")
    expect(player.dialog).to_contain_text("3 moves")
    visitor.go_to("Play")
    expect(player.dialog).to_have_count(0)


@pytest.mark.slow
def test_a_new_game_on_the_today_tab_leaves_both_games_as_they_were(url, visit):
    visitor = visit()
    player = visitor.open(url)
    piles = turned(player, 3)
    visitor.go_to("Today")
    expect(player.facts).to_contain_text("Today")
    todays_piles = turned(visitor.player(), 2)
    player.press_button("Menu", "New game…", "Deal")
    expect(player.facts).not_to_contain_text("Today")
    turned(player, 1)
    visitor.go_to("Today")
    expect(player.facts).to_contain_text("Today")
    assert visitor.player().piles() == todays_piles
    visitor.go_to("Play")
    expect(player.facts).to_contain_text("3 moves")
    assert visitor.player().piles() == piles
    expect(played(player)).to_have_text("0")


@pytest.mark.slow
def test_moves_made_just_before_a_change_of_tab_are_kept_on_a_slow_line(url, visit):
    visitor = visit()
    with Line(url) as line:
        player = visitor.open(line.url).sit_down()
        line.delay = 0.5
        player.keys(*"ddddd")
        visitor.go_to("Today")
        expect(player.facts).to_contain_text("Today")
        line.delay = 0
        visitor.go_to("Play")
        expect(player.facts).to_contain_text("5 moves")


@pytest.mark.slow
def test_a_win_can_be_handed_in_and_reviewed_after_a_reload(url, visit):
    visitor = visit()
    win(visitor.open(url))
    player = visitor.reload()
    assert read_game(handed_in(player)).won
    visitor.go_to("Review")
    expect(latest_game(visitor)).to_contain_text("won")
    visitor.page.get_by_role("button", name="Review my game").click()
    expect(player.root).to_contain_text("Score to expect")


@pytest.mark.slow
def test_review_offers_the_game_last_played_whichever_tab_was_last_seen(url, visit):
    visitor = visit()
    player = visitor.open(f"{url}/?deal=815")
    turned(player, 3)
    visitor.go_to("Today")
    expect(player.facts).to_contain_text("Today")
    visitor.go_to("Review")
    expect(latest_game(visitor)).to_contain_text("Deal 815, Draw 1, 3 moves")
    visitor.page.get_by_role("button", name="Review my game").dblclick()
    expect(visitor.player().facts).to_contain_text("Deal 815")
    expect(player.root).to_contain_text("Chance of")
    visitor.go_to("Play")
    expect(player.button("Menu")).to_be_visible()
    assert read_game(handed_in(visitor.player())).help_used.peeks == 1


@pytest.mark.slow
def test_pasting_ones_own_game_is_no_way_round_a_link_that_allows_no_peek(url, visit):
    visitor = visit()
    player = visitor.open(f"{url}/?deal=815&help=hint")
    turned(player, 2)
    record = handed_in(player)
    visitor.go_to("Review")
    paste(visitor, record)
    expect(player.dialog).to_contain_text("You have a game on those cards. Peeking is not allowed")
    expect(visitor.page.get_by_role("button", name="Review my game")).to_be_disabled()


@pytest.mark.slow
def test_a_lessons_game_outlives_the_server_and_its_win_is_counted(tmp_path, visit):
    visitor, port = visit(), free_port()
    page = visitor.page

    def at_the_last_table():
        expect(page.locator(".site-waiting")).to_be_hidden(timeout=2 * PATIENCE_MS)
        player = Player(page.locator(".site-widget").last.locator(".porch-table"))
        expect(player.facts).to_contain_text("Deal 2")
        player.root.scroll_into_view_if_needed()
        return player.settled()

    with porch_serve(tmp_path, port=port) as url:
        page.goto(f"{url}/lessons/1-rules")
        piles = turned(at_the_last_table(), 15)
    with ExitStack() as running:
        with page.expect_event("load", timeout=3 * PATIENCE_MS):
            running.enter_context(porch_serve(tmp_path, port=port))
        player = at_the_last_table()
        expect(player.facts).to_contain_text("15 moves")
        assert player.piles() == piles
        win(player)
        expect(played(visitor.open(url))).to_have_text("1")
