"""The example of a table in someone else's dashboard, under plain Voila."""

import re

import pytest
from playwright.sync_api import expect

from .commands import Visitor, plain_voila
from .slow_network import controls_held_back, wait_for_own_widgets


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with plain_voila(tmp_path_factory.mktemp("voila")) as address:
        yield address


def test_a_table_in_someone_elses_dashboard_is_followed_and_driven(browser, url):
    with Visitor(browser) as visitor:
        page = visitor.page
        player = visitor.open(url).sit_down().keys("d").settled()
        expect(page.get_by_text("Last move: d")).to_be_visible()
        page.get_by_role("button", name="Play for me").click()
        expect(player.facts).to_contain_text("2 moves")
        expect(page.get_by_text("Moves: 2")).to_be_visible()
        wood = player.root.evaluate("(root) => getComputedStyle(root).getPropertyValue('--wood')")
        assert wood == "#27323a"


def test_the_dashboards_chart_follows_the_game_and_its_controls_lose_none(browser, url):
    with Visitor(browser) as visitor:
        page, player = visitor.page, visitor.open(url)
        line = page.locator("polyline")
        for moves in range(3):
            expect(line).to_have_attribute("points", re.compile(rf"^\S+( \S+){{{moves}}}$"))
            piles = player.sit_down().keys("d").settled().piles()
        expect(page.get_by_text(re.compile(r"Chance of winning: \d+%"))).to_be_visible()
        page.get_by_role("combobox", name="Felt").select_option("blue")
        expect(player.root).to_have_attribute("data-felt", "blue")
        page.get_by_role("combobox", name="Draw").select_option("3")
        expect(player.facts).to_contain_text("Draw 3")
        expect(line).to_have_attribute("points", re.compile(r"^\S+$"))
        player = visitor.reload()
        expect(page.get_by_role("combobox", name="Draw")).to_have_value("3")
        page.get_by_role("combobox", name="Draw").select_option("1")
        expect(player.facts).to_contain_text("3 moves")
        assert player.settled().piles() == piles


@pytest.mark.slow
def test_controls_that_load_after_the_table_still_hear_of_its_saved_game(browser, url):
    with Visitor(browser) as visitor:
        page = visitor.page
        visitor.open(url).sit_down().keys("d", "d").settled()
        with controls_held_back(page):
            page.reload(wait_until="commit")
            wait_for_own_widgets(page, 1)
        expect(visitor.player().facts).to_contain_text("2 moves")
        expect(page.get_by_text("Moves: 2")).to_be_visible()
        expect(page.get_by_role("button", name="Play for me")).to_be_enabled()
        expect(page.get_by_role("button", name="Deal again")).to_be_enabled()
