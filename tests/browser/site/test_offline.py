import shutil

import pytest
from playwright.sync_api import expect

from porch_widget.hosting.site import folder as writer
from porch_widget.hosting.site.archives import read_files
from tests.site_folder import Files, built_site, file_server
from tests.web_hosts import StripsSlashes

from ..commands import turned
from ..hosts import free_port

_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const coming = registration.installing;
  while (coming && !["activated", "redundant"].includes(coming.state)) {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve));
  }
}"""
_VERSION = "document.querySelector('script[src$=\"site.js\"]').src.split('/').at(-2)"


class FirstTableOnly(Files):
    def send_head(self):
        return self.send_error(503) if self.path.endswith(".zip") else super().send_head()


@pytest.mark.slow
def test_it_works_offline_and_an_update_comes_whole_or_not_at_all(
    visitor, tmp_path, tmp_path_factory, monkeypatch
):
    folder = shutil.copytree(built_site(tmp_path_factory), tmp_path / "site")
    page, port, old = visitor.page, free_port(), next(folder.glob("app-*"))
    devtools = visitor.context.new_cdp_session(page)

    def offline():
        """The server has stopped, and only the site's own cache is left."""
        devtools.send("Network.clearBrowserCache")
        return visitor.reload()

    with file_server(folder, port=port) as url:
        piles = turned(visitor.open(f"{url}/?deal=815"), 2)
        page.wait_for_function("navigator.serviceWorker.controller")
        assert not devtools.send("Page.getAppManifest")["errors"]

        app = read_files(old)
        monkeypatch.setattr(writer, "_app", lambda: app | {"release": b"2"})
        writer.write_site(folder)
        (new,) = set(folder.glob("app-*")) - {old}
        held_back = (new / "later.zip").rename(tmp_path / "not-yet-uploaded")
        page.evaluate(_UPDATE)

    player = offline()
    assert (page.evaluate(_VERSION), player.piles()) == (old.name, piles)
    expect(player.press_button("Menu", "Ask the coach").note).to_contain_text("%")
    piles = turned(player, 1)

    held_back.rename(new / "later.zip")
    with file_server(folder, port=port):
        page.evaluate(_UPDATE)
    player = offline()
    assert (page.evaluate(_VERSION), player.piles()) == (new.name, piles)
    page.goto(f"{url}/lessons")
    expect(page.get_by_role("heading", level=1)).to_have_text("Lessons")


@pytest.mark.slow
def test_after_a_cut_at_the_first_table_the_game_goes_on_and_the_rest_comes_by_itself(
    visitor, tmp_path_factory
):
    site, page, port = built_site(tmp_path_factory), visitor.page, free_port()
    with file_server(site, FirstTableOnly, port) as url:
        player = visitor.open(f"{url}/?deal=815")
    player.press_button("Menu", "Puzzles")
    expect(player.note).to_contain_text("needs a connection the first time")
    turned(player, 1)
    visitor.go_to("Puzzles")
    expect(said := page.get_by_text("when your connection is back")).to_be_visible()
    turned(player, 1)
    expect(said).to_be_hidden()
    expect(player.facts).to_contain_text("2 moves")
    with file_server(site, port=port):
        expect(player.facts).to_contain_text("Your rating", timeout=90_000)
        page.wait_for_function("navigator.serviceWorker.controller", polling=200)


@pytest.mark.slow
def test_a_lesson_waits_for_the_part_that_it_needs(visitor, tmp_path_factory):
    site, page, port = built_site(tmp_path_factory), visitor.page, free_port()
    with file_server(site, FirstTableOnly, port) as url:
        page.goto(f"{url}/lessons/1-rules/")
        expect(page.get_by_text("when your connection is back")).to_be_visible(timeout=90_000)
    with file_server(site, port=port):
        expect(page.locator("main[data-ran]")).to_be_attached(timeout=180_000)
    expect(page.locator(".site-notice, .site-missed")).to_have_count(0)


@pytest.mark.slow
def test_a_lesson_opens_offline_behind_a_host_that_strips_slashes(visitor, tmp_path_factory):
    site, page = built_site(tmp_path_factory), visitor.page
    with file_server(site.parent, StripsSlashes) as url:
        page.goto(f"{url}/site/lessons/")
        page.wait_for_function("navigator.serviceWorker.controller", polling=200)
    visitor.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    page.locator(".site-contents a").first.click()
    expect(page.locator("main[data-ran]")).to_be_attached(timeout=180_000)
    visitor.go_to("Today")
    page.wait_for_url("**/?tab=today")
    expect(visitor.player().facts).to_contain_text("Today")
