import shutil

import pytest
from playwright.sync_api import expect

from porch_widget.hosting.site import folder as writer
from porch_widget.hosting.site.archives import read_files
from tests.site_folder import built_site, file_server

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
