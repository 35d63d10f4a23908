import json

import pytest
from playwright.sync_api import expect

from .commands import Visitor, porch, printed


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = tmp_path_factory.mktemp("porch")
    with porch(folder) as url:
        yield folder, url


def test_porch_opens_on_a_table_with_no_cell_to_run(browser, started):
    folder, url = started
    assert str(folder / ".porch_home" / "tutorials") in printed(folder)
    assert "Warning" not in printed(folder)
    visitor = Visitor(browser)
    player = visitor.open(url)
    expect(player.root).to_be_in_viewport(ratio=1)
    # With no click first: to the notebook, D D would delete the cell.
    player.keys("d", "d").settled().play_by_drag("d")
    expect(player.facts).to_contain_text("3 moves")
    piles = player.piles()
    assert visitor.reload().piles() == piles
    assert not visitor.elsewhere
    visitor.leave()


def test_the_table_has_the_keys_after_another_tab_and_after_running_its_cell_again(
    browser, started
):
    _, url = started
    with Visitor(browser) as visitor:
        page, player = visitor.page, visitor.open(url)
        player.press_button("Menu", "Same deal again")
        page.locator(".jp-DirListing-item", has_text="1-rules").dblclick()
        expect(page.get_by_role("heading", name="Setting up")).to_be_visible()
        page.get_by_role("tab", name="play.ipynb").click()
        expect(player.root.locator(":focus")).to_have_count(1)
        expect(player.keys("d", "d").facts).to_contain_text("2 moves")

        old = player.root.element_handle()
        page.locator(".jp-CodeCell:visible .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        page.wait_for_function("(old) => !old.isConnected", arg=old)
        expect(visitor.player().root.locator(":focus")).to_have_count(1)
        expect(player.keys("d", "d").facts).to_contain_text("4 moves")

        page.locator(".jp-CodeCell:visible .cm-content").first.click()
        page.keyboard.press("Escape")
        expect(page.locator(".jp-CodeCell:focus")).to_have_count(1)
        player.keys("d", "d").press_button("Undo")
        expect(player.facts).to_contain_text("3 moves")


@pytest.mark.slow
def test_porch_runs_no_other_cell_by_itself(browser, started):
    folder, url = started
    play = folder / ".porch_home" / "tutorials" / "play.ipynb"
    notebook = json.loads(play.read_bytes())
    table = notebook["cells"][0]
    notebook["cells"].insert(0, {**table, "id": "mine", "source": "open('ran', 'w').close()"})
    play.write_text(json.dumps(notebook))
    visitor = Visitor(browser)
    visitor.open(url)
    expect(visitor.page.get_by_text("'ran'")).to_be_attached()
    assert not (play.parent / "ran").exists()
    visitor.leave()


@pytest.mark.slow
def test_porch_opens_a_table_though_its_cell_was_deleted(browser, started):
    folder, url = started
    play = folder / ".porch_home" / "tutorials" / "play.ipynb"
    notebook = json.loads(play.read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["cell_type"] != "code"]
    play.write_text(json.dumps(notebook))
    with Visitor(browser) as visitor:
        player = visitor.open(url)
        expect(player.root).to_be_in_viewport(ratio=1)
        expect(player.root.locator(":focus")).to_have_count(1)
        expect(visitor.page.get_by_role("heading", name="Porch Swing Solitaire")).to_be_attached()
