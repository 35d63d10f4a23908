"""My games, in a notebook and on a served page."""

import pytest
from playwright.sync_api import expect

from porch_widget import history
from porch_widget.storage.export import Export, ExportedLine, read_export, write_export
from tests.storage.tries import begun

from .audit import small_controls, violations
from .commands import Visitor, porch_serve
from .layouts import ONE_TO_UNCOVER, moves_played, record_of
from .player import Player


def game(player, words):
    """Open the line of the game with these words."""
    line = player.dialog.locator("details", has_text=words)
    expect(line).to_be_visible()
    if line.get_attribute("open") is None:
        line.locator("summary").click()
    expect(line.get_by_role("button").first).to_be_visible()
    return player


def with_three_games(notebook):
    notebook.run(
        f"""from porch_widget import read_game
won = Table(game=read_game({record_of(ONE_TO_UNCOVER)!r}), save="won")
won.play("KH-3")
won.close()"""
    )
    player = notebook.show("Table()")
    notebook.run("table.deal = 815; table.play('d'); table.play('d'); table.new_game()")
    notebook.run("table.deal = 7")
    expect(player.facts).to_contain_text("Deal 7")
    return player.sit_down().keys("d").press_button("Menu", "My games")


def test_a_game_is_reviewed_replayed_and_resumed(notebook):
    player = with_three_games(notebook)
    expect(player.dialog.get_by_role("group", name="Under way")).to_contain_text("on the table")
    assert (violations(game(player, "Won")), small_controls(player)) == ([], [])
    player.press_button("Review")
    expect(player.dialog).to_be_hidden()
    expect(player.root.get_by_role("slider")).to_be_visible()
    game(player.press_button("Back", "Menu", "My games"), "Deal 815").press_button("Replay")
    expect(player.button("Step forward")).to_be_visible()
    game(player.press_button("Back", "Menu", "My games"), "Deal 815").press_button("Resume")
    expect(player.facts).to_contain_text("Deal 815")
    player.keys("d").settled()
    assert moves_played(notebook) == "d d d"
    assert [entry.status for entry in history()] == ["playing", "playing", "won"]


def test_a_game_is_copied_deleted_and_brought_back_by_keys(notebook):
    notebook.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player = game(with_three_games(notebook), "Deal 815")
    lines = player.dialog.locator("details")
    player.keys(*["Tab"] * 4, "Enter")
    expect(player.dialog).to_contain_text("Copied")
    assert player.page.evaluate("navigator.clipboard.readText()") == history()[1].game.record
    player.keys("Tab", "Enter")
    expect(player.button("Keep it")).to_be_focused()
    expect(lines).to_have_count(3)
    player.keys("Shift+Tab", "Enter")
    expect(lines).to_have_count(2)
    expect(player.button("Undo")).to_be_focused()
    player.keys("Enter")
    expect(lines).to_have_count(3)
    player.keys("Escape")
    expect(player.dialog).to_be_hidden()


def test_a_double_click_on_delete_deletes_nothing(notebook):
    player = game(with_three_games(notebook), "Deal 815")
    player.button("Delete…").dblclick()
    player.settled().keys("Escape")
    assert len(history()) == 3


def test_a_long_list_comes_a_part_at_a_time(notebook):
    player = notebook.show("Table()")
    notebook.run("for deal in range(1, 41): table.new_game(); table.deal = deal; table.play('d')")
    expect(player.facts).to_contain_text("Deal 40")
    finished = player.press_button("Menu", "My games").dialog.locator(".porch-status-lost")
    expect(finished).to_have_count(30)
    player.press_button("Show more")
    expect(finished).to_have_count(39)
    expect(player.button("Show more")).to_be_hidden()


def test_a_host_opens_the_list_and_hears_when_it_is_left(notebook):
    player = notebook.show("Table()")
    notebook.run("left = []; table._scene.show_page('games', lambda: left.append(True))")
    expect(player.dialog).to_contain_text("No games yet")
    player.press_button("Close")
    assert notebook.value("left") == [True]


@pytest.mark.slow
def test_two_served_tabs_each_keep_their_game_through_a_reload(browser, tmp_path):
    with porch_serve(tmp_path) as url, Visitor(browser) as visitor:
        first = visitor.open(url).sit_down().keys("d").settled()
        page = visitor.context.new_page()
        page.goto(url)
        other = Player(page.locator(".porch-table").first).settled()
        expect(other.facts).to_contain_text("1 move")
        first.press_button("Menu", "Today's deal")
        expect(first.facts).to_contain_text("Today")
        first.sit_down().keys(*"ddd").settled()
        other.sit_down().keys("d").press_button("Menu", "My games")
        expect(other.dialog.locator("details")).to_have_count(2)
        expect(visitor.reload().facts).to_contain_text("Today")
        expect(visitor.player().facts).to_contain_text("3 moves")


@pytest.mark.slow
def test_a_served_page_takes_in_10_000_games_and_gives_them_back(browser, tmp_path):
    first = begun(moves=150).entry("lost")
    games = [
        ExportedLine(first._replace(id=f"{n:016x}", played=first.played - n)) for n in range(10_000)
    ]
    (text,) = write_export(Export(games, {}, {}, {}))
    (file := tmp_path / "games.json").write_text(text, encoding="utf-8")
    with porch_serve(tmp_path) as url, Visitor(browser) as visitor:
        player = visitor.open(url).press_button("Menu", "Statistics")
        player.dialog.locator("input[type=file]").set_input_files(file)
        expect(player.dialog).to_contain_text("10,000 new", timeout=120_000)
        player = visitor.reload().press_button("Menu", "My games")
        expect(player.dialog.locator("details")).to_have_count(30)
        player.press_button("Back", "Statistics")
        expect(player.dialog.locator("dt:text-is('Played') + dd")).to_have_text("10,000")
        with visitor.page.expect_download() as download:
            player.press_button("Export")
        assert read_export(download.value.path().read_text(encoding="utf-8")).games == games[::-1]
