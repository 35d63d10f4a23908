"""Playing on the site, from a plain file server."""

import threading

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, coach, solve
from porch_widget.hosting.site.folder import write_site
from porch_widget.hosting.site.runtime import find_pyodide
from porch_widget.scenes.snapshot import board_of
from tests.site_folder import Files, built_site, file_server

from ..commands import turned

_KEEP_THE_STORE_BUSY = """() => new Promise((busy) => {
  indexedDB.open("porch-widget").onsuccess = ({ target }) => {
    const table = target.result.transaction("entries", "readwrite").objectStore("entries");
    const goOn = () => window.letGo || busy((table.count().onsuccess = goOn));
    goOn();
  };
})"""


def test_a_game_is_coached_won_reviewed_and_kept_and_every_tab_opens(url, visitor):
    game, page = Game(Deal.numbered(815)), visitor.page
    player = visitor.open(f"{url}/?deal=815")
    expect(player.root).to_be_in_viewport(ratio=1)
    player.press_button("Menu", "Ask the coach")
    expect(player.note).to_contain_text(coach(game).text)

    first, *others = solve(game.position).moves
    player.play_by_drag(first)
    player.place(0).focus()
    for move in others:
        if not player.banner.is_visible():
            player.play_by_keys(move)
    expect(player.banner).to_contain_text("You won!")
    player.banner.get_by_role("button", name="Review").click()
    expect(player.root).to_contain_text("Chance of")

    visitor.go_to("My games")
    page.reload()
    expect(player.dialog).to_contain_text("Deal 815")
    visitor.go_to("My progress")
    expect(player.dialog).to_contain_text("your 1 game of Draw 1 so far")
    expect(player.dialog.get_by_role("progressbar")).to_be_hidden()
    visitor.go_to("Today")
    expect(player.facts).to_contain_text("Today")
    visitor.go_to("Puzzles")
    expect(player.facts).to_contain_text("Puzzle")
    visitor.go_to("Review")
    page.get_by_label("Game record").fill("<b>no record")
    page.get_by_role("button", name="Review this record").click()
    expect(player.dialog.get_by_role("status").first).not_to_be_empty()
    page.get_by_role("button", name="Review my game").click()
    expect(player.root).to_contain_text("Chance of")
    page.go_back()
    expect(player.facts).to_contain_text("Puzzle")


def test_a_record_is_loaded_once_another_tab_has_let_go_of_the_store(url, visitor):
    game = Game(Deal.numbered(11))
    game.play("d")
    player = visitor.open(f"{url}/?deal=815").press_button("Menu", "Copy or load a game")
    other = visitor.context.new_page()
    other.goto(f"{url}/lessons/")
    other.evaluate(_KEEP_THE_STORE_BUSY)
    player.dialog.locator("textarea").last.fill(game.record)
    player.button("Load").click()
    expect(player.root).to_have_attribute("data-pending", "0")
    expect(player.dialog.get_by_role("status").first).to_have_attribute("data-pending", "1")

    other.evaluate("window.letGo = true")
    assert player.settled().piles() == board_of(game.view)["piles"]
    assert not player.dialog.count()


def test_the_table_shows_during_a_download_which_goes_on_after_a_cut(visitor, tmp_path_factory):
    go_on, cuts, refusing = threading.Event(), [2_000_000], [True]

    class BadLine(Files):
        def send_head(self):
            if refusing and self.path.endswith(("first.bin", "wasm.bin")):
                return self.send_error(503)
            return super().send_head()

        def copyfile(self, source, target):
            if self.path.endswith("wasm.bin") and cuts:
                target.write(source.read(cuts.pop()))
                go_on.wait(60)
            else:
                super().copyfile(source, target)

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    page = visitor.page
    with file_server(built_site(tmp_path_factory), BadLine) as url:
        page.goto(f"{url}/?deal=815")
        expect(page.locator(".site-waiting")).to_contain_text("could not be downloaded")
        refusing.clear()
        page.wait_for_function("document.querySelector('progress')?.position > 0.4")
        assert page.locator("progress").evaluate("(bar) => bar.position") < 0.9
        expect(page.locator(".porch-card")).to_have_count(52)
        go_on.set()
        turned(visitor.player(), 1)
        expect(page.locator(".site-waiting")).to_be_hidden()


@pytest.mark.slow
def test_a_sign_shows_until_the_puzzles_have_come(visitor, tmp_path_factory):
    go_on = threading.Event()

    class SlowLine(Files):
        def send_head(self):
            if self.path.endswith("later.zip"):
                go_on.wait(120)
            return super().send_head()

    page = visitor.page
    with file_server(built_site(tmp_path_factory), SlowLine) as url:
        visitor.open(f"{url}/?deal=815")
        visitor.go_to("Puzzles")
        expect(sign := page.get_by_text("Opening Puzzles…")).to_be_visible()
        go_on.set()
        expect(page.locator(".porch-facts")).to_contain_text("Your rating", timeout=90_000)
        expect(sign).to_be_hidden()


@pytest.mark.slow
def test_a_site_with_no_byte_code_plays_and_coaches(visitor, tmp_path, monkeypatch):
    pyodide = find_pyodide()
    for name, value in {"PATH": "", "PIP_NO_INDEX": "1", "PORCH_CACHE": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    with pytest.warns(UserWarning, match="no byte code"):
        write_site(tmp_path / "site", pyodide=pyodide)
    with file_server(tmp_path / "site") as url:
        player = visitor.open(f"{url}/?deal=815").press_button("Menu", "Ask the coach")
        expect(player.note).to_contain_text(coach(Game(Deal.numbered(815))).text)
