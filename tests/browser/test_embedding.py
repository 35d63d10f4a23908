"""The example of a table in someone else's dashboard, under plain Voila."""

import pytest
from playwright.sync_api import expect

from porch_widget.hosting.tutorials import shipped_folder

from .commands import Visitor
from .hosts import free_port, server
from .slow_network import controls_held_back, wait_for_own_widgets


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    example = shipped_folder() / "embedding.ipynb"
    command = ["voila", str(example), "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    with server(command, f"{address}/voila/static/voila.js", tmp_path_factory.mktemp("voila")):
        yield address


def test_a_table_in_someone_elses_dashboard_is_followed_and_driven(browser, url):
    with Visitor(browser) as visitor:
        page = visitor.page
        player = visitor.open(url).sit_down().keys("d").settled()
        expect(page.get_by_text("Last move: d")).to_be_visible()
        page.get_by_role("button", name="Play for me").click()
        expect(player.facts).to_contain_text("2 moves")
        expect(page.get_by_text("Moves: 2")).to_be_visible()
        felt = player.root.evaluate("(root) => getComputedStyle(root).getPropertyValue('--felt')")
        assert felt == "#1f5673"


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
