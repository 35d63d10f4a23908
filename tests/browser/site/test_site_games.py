"""Playing on the site, from a plain file server."""

import threading

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, coach, hint, solve
from porch_widget.hosting.site.folder import write_site
from porch_widget.hosting.site.runtime import find_pyodide
from porch_widget.puzzles import puzzle
from porch_widget.scenes.snapshot import board_of
from tests.site_folder import Files, built_site, file_server

from ..commands import turned
from ..player import Player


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
    expect(player.dialog).to_contain_text("too few games")
    expect(player.dialog.get_by_role("progressbar")).to_be_hidden()
    visitor.go_to("Today")
    expect(player.facts).to_contain_text("Today")
    visitor.go_to("Puzzles")
    expect(player.facts).to_contain_text("Puzzle")
    visitor.go_to("Review")
    page.get_by_label("Game record").fill("<b>no record")
    page.get_by_role("button", name="Review this record").click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_role("button", name="Review my game").click()
    expect(player.root).to_contain_text("Chance of")
    page.go_back()
    expect(player.facts).to_contain_text("Puzzle")


def test_one_line_puts_a_table_a_puzzle_or_a_replay_in_another_page(url, visitor, tmp_path):
    game, problem = Game(Deal.numbered(11)), puzzle("dig-deep-1")
    game.play(hint(game.view).move)
    queries = ["deal=815&draw=3", f"puzzle={problem.code}", f"game={game.record}"]
    line = '<iframe src="{}/embed/?{}" width="100%" height="560" style="border:0"></iframe>'
    (tmp_path / "index.html").write_text("".join(line.format(url, one) for one in queries))
    with file_server(tmp_path) as blog:
        visitor.page.goto(blog)
        table, trial, replay = (
            Player(visitor.page.frame_locator("iframe").nth(place).locator(".porch-table"))
            for place in range(3)
        )
        expect(table.facts).to_contain_text("Deal 815", timeout=90_000)
        assert table.root.bounding_box()["height"] == pytest.approx(560, abs=1)
        table.settled().play_by_drag("d")
        expect(table.facts).to_contain_text("1 move")
        expect(trial.note).to_contain_text(problem.question, timeout=90_000)
        visitor.page.locator("iframe").last.scroll_into_view_if_needed()
        expect(replay.root.get_by_role("slider")).to_be_visible(timeout=90_000)
        replay.sit_down().keys("End").settled()
        assert replay.piles() == board_of(game.view)["piles"]


def test_the_table_shows_during_a_download_which_goes_on_after_a_cut(visitor, tmp_path_factory):
    go_on, cuts, refusing = threading.Event(), [2_000_000], [True]

    class BadLine(Files):
        def send_head(self):
            if refusing and self.path.endswith("first.bin"):
                return self.send_error(503)
            return super().send_head()

        def copyfile(self, source, target):
            if self.path.endswith("wasm.bin") and cuts and not refusing:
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
        page.get_by_role("button", name="Try again").click()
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
def test_a_site_written_with_no_node_plays_and_coaches(visitor, tmp_path, monkeypatch):
    pyodide = find_pyodide()
    monkeypatch.setenv("PATH", "")
    write_site(tmp_path / "site", pyodide=pyodide)
    with file_server(tmp_path / "site") as url:
        player = visitor.open(f"{url}/?deal=815").press_button("Menu", "Ask the coach")
        expect(player.note).to_contain_text(coach(Game(Deal.numbered(815))).text)
