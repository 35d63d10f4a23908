"""The site inside other people's pages."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, hint
from porch_widget.puzzles import puzzle
from porch_widget.scenes.snapshot import board_of
from tests.site_folder import file_server

from ..commands import Visitor
from ..player import Player

_MANUAL = (Path(__file__).parents[3] / "docs" / "site.md").read_text(encoding="utf-8")
_AS_SAFARI = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"


@contextmanager
def framed(visitor, folder, *links, attributes=""):
    """Opens a blog with a frame for each link, and gives what is in those."""
    line = '<iframe src="{}" width="100%" height="560" style="border:0" {}></iframe>'
    frames = "".join(line.format(link, attributes) for link in links)
    (folder / "index.html").write_text(frames, encoding="utf-8")
    with file_server(folder) as blog:
        visitor.page.goto(blog)
        yield [visitor.page.frame_locator("iframe").nth(place) for place in range(len(links))]


def player_in(frame):
    expect(frame.locator(".porch-card[data-card]").first).to_be_attached(timeout=90_000)
    return Player(frame.locator(".porch-table")).settled()


def test_one_line_puts_a_table_a_puzzle_or_a_replay_in_another_page(url, visitor, tmp_path):
    game, problem = Game(Deal.numbered(11)), puzzle("dig-deep-1")
    game.play(hint(game.view).move)
    queries = ["deal=815&draw=3", f"puzzle={problem.code}", f"game={game.record}"]
    with framed(visitor, tmp_path, *(f"{url}/embed/?{one}" for one in queries)) as frames:
        table, trial, replay = (Player(frame.locator(".porch-table")) for frame in frames)
        expect(table.facts).to_contain_text("Deal 815", timeout=90_000)
        assert table.root.bounding_box()["height"] == pytest.approx(560, abs=1)
        table.settled().play_by_drag("d")
        expect(table.facts).to_contain_text("1 move")
        expect(trial.note).to_contain_text(problem.question, timeout=90_000)
        visitor.page.locator("iframe").last.scroll_into_view_if_needed()
        expect(replay.root.get_by_role("slider")).to_be_visible(timeout=90_000)
        replay.sit_down().keys("End").settled()
        assert replay.piles() == board_of(game.view)["piles"]


def test_in_a_sandbox_a_new_game_is_dealt_and_no_download_is_claimed(url, visitor, tmp_path):
    link, sandbox = f"{url}/embed/?deal=815", 'sandbox="allow-scripts allow-same-origin"'
    with framed(visitor, tmp_path, link, attributes=sandbox) as (frame,):
        player = player_in(frame).press_button("Menu", "New game…")
        player.dialog.get_by_label("Or a deal number").fill("7")
        expect(player.keys("Enter").facts).to_contain_text("Deal 7")
        player.press_button("Menu", "New game…").choose("Draw", "Draw 3").press_button("Deal")
        expect(player.facts).to_contain_text("Draw 3")
        player.press_button("Menu", "Statistics", "Export")
        expect(player.dialog).to_contain_text("Nothing was exported")


def test_in_the_manuals_sandbox_an_export_comes_and_safari_is_warned(url, visitor, tmp_path):
    visitor.context.add_init_script(_AS_SAFARI)
    link, sandbox = f"{url}/embed/?deal=815", re.search('sandbox="[^"]+"', _MANUAL)[0]
    with framed(visitor, tmp_path, link, attributes=sandbox) as (frame,):
        player = player_in(frame).press_button("Menu", "Statistics")
        expect(player.dialog).to_contain_text("When it quits, this browser forgets")
        with visitor.page.expect_download() as download:
            player.press_button("Export")
        assert download.value.suggested_filename == "porch-games.json"
        expect(player.dialog).to_contain_text("Your games are in the download")


def test_a_sandbox_with_no_origin_has_the_cause_named(url, visitor, tmp_path):
    with framed(visitor, tmp_path, f"{url}/embed/", attributes='sandbox="allow-scripts"') as frames:
        expect(frames[0].locator(".site-waiting")).to_contain_text("add allow-same-origin")


@pytest.mark.slow
def test_on_a_phone_a_puzzle_and_a_replay_fit_the_manuals_frame(url, browser, tmp_path):
    game = Game(Deal.numbered(11))
    game.play(hint(game.view).move)
    queries = ["deal=815", "puzzle=dig-deep-1", "puzzle=stock-order-1", f"game={game.record}"]
    with Visitor(browser, viewport={"width": 375, "height": 667}) as visitor:
        for query in queries:
            with framed(visitor, tmp_path, f"{url}/embed/?{query}") as (frame,):
                last = player_in(frame).root.locator(".porch-plank:visible").last
                expect(last).to_be_in_viewport(ratio=1)
                assert frame.locator("html").evaluate("(page) => page.scrollHeight") == 560
