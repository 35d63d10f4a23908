import pytest
from playwright.sync_api import expect

from .layouts import CHOICES, moves_played, table_on
from .player import STOCK, WASTE, column, foundation


@pytest.fixture
def player(notebook):
    return table_on(notebook, CHOICES).sit_down()


def test_arrows_go_between_the_piles_and_the_cursor_shows(player):
    for key, pile in [
        ("ArrowRight", WASTE),
        ("ArrowRight", foundation("C")),
        ("ArrowDown", column(4)),
        ("ArrowLeft", column(3)),
        ("ArrowLeft", column(2)),
        ("ArrowUp", WASTE),
        ("ArrowLeft", STOCK),
        ("ArrowLeft", column(7)),
    ]:
        player.keys(key)
        expect(player.place(pile)).to_be_focused()
        cursor = player.root.locator(f".porch-cursor[data-pile='{pile}']")
        expect(cursor).to_have_css("outline-style", "solid")


def test_up_and_down_lengthen_and_shorten_the_run_and_escape_puts_it_back(player):
    held = player.root.locator(".porch-held")
    for key, count in [("4", 1), ("ArrowUp", 2), ("ArrowDown", 1), ("Escape", 0), ("Space", 1)]:
        player.keys(key)
        expect(held).to_have_count(count)


def test_a_number_takes_whichever_part_of_the_run_fits(notebook, player):
    player.keys("1", "2").settled().keys("2", "4").settled()
    assert moves_played(notebook) == "7H-2 8S-4"


def test_letters_turn_send_home_undo_redo_and_hint(notebook, player):
    player.keys("5", "F", "d").settled()
    player.go_to_card("2S")
    player.keys("f", "u", "u", "r").settled()
    assert moves_played(notebook) == "AS-f d"
    player.keys("h")
    expect(player.note).to_contain_text("Hint")


def test_no_key_of_the_game_reaches_the_notebook(notebook, player):
    cells = "const { content } = panel; return [content.activeCellIndex, content.widgets.map((cell) => cell.model.type)]"  # noqa: E501
    before = notebook.on_panel(cells)
    arrows = [f"Arrow{way}" for way in ("Up", "Up", "Down", "Down", "Down", "Left", "Right")]
    keys = [*"ddfuhrp1234567", "Escape", *arrows, "Enter", "Space", "Escape"]
    player.keys(*keys).settled()
    player.button("Hint").focus()
    player.keys("Enter", *"dd1").settled()
    assert notebook.on_panel(cells) == before
    expect(player.root.locator(":focus")).to_have_count(1)


def test_tab_and_shift_enter_still_reach_the_notebook(notebook, player):
    player.keys("Shift+Tab")
    expect(player.root.locator(":focus")).to_have_count(0)
    notebook.run("first = table")
    player.sit_down().keys("Shift+Enter")
    notebook.page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 1")
    assert notebook.run("first.close()", "table is not first")


@pytest.mark.parametrize("part", [".porch-felt", ".porch-bench", ".porch-facts"])
def test_no_editing_key_reaches_the_notebook_after_a_click_on_any_part(notebook, player, part):
    state = """const { content } = panel;
    return [content.activeCellIndex, content.mode, getSelection().toString(),
      content.widgets.map((cell) => [cell.model.id, cell.model.type, content.isSelected(cell)])]"""
    player.root.locator(part).click(position={"x": 3, "y": 3})
    before = notebook.on_panel(state)
    player.keys(*"abxvmzjk", "Shift+M", "Shift+J", "Delete", "Backspace", "Control+a", "d", "d")
    player.keys("Control+Shift+ArrowDown", "Alt+Enter").settled()
    assert notebook.on_panel(state) == before
    assert moves_played(notebook) == "AS-f d d"


def test_ctrl_s_still_saves_the_notebook(notebook, player):
    assert notebook.on_panel("return panel.model.dirty")
    player.keys("Control+s")
    notebook.page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")


@pytest.mark.parametrize(
    ("d", "u", "one", "two"),
    ["вг12", "ΔΘ12", "גו12", "du&é"],
    ids=["Russian", "Greek capitals", "Hebrew", "French"],
)
def test_keys_work_on_other_layouts(notebook, player, d, u, one, two):
    devtools = notebook.context.new_cdp_session(notebook.page)
    for key, code in [(d, "KeyD"), (d, "KeyD"), (u, "KeyU"), (one, "Digit1"), (two, "Digit2")]:
        for phase in ("keyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", {"type": phase, "key": key, "code": code})
    player.settled()
    assert moves_played(notebook) == "d 7H-2"


def test_ctrl_z_undoes_and_with_shift_redoes_and_the_notebook_is_left_alone(notebook, player):
    player.keys("d", "d").settled()
    for key, moves in [
        ("Control+z", "1 move"),
        ("Meta+z", "0 moves"),
        ("Control+Shift+Z", "1 move"),
    ]:
        expect(player.keys(key).facts).to_contain_text(moves)
    assert moves_played(notebook) == "d"


def test_a_key_or_a_right_click_sends_the_safe_cards_home(notebook, player):
    player.keys("a").settled()
    assert moves_played(notebook) == "AS-f"
    expect(player.sit_down().keys("a").note).to_contain_text("No card is safe")
    player.keys("u").settled().page.mouse.click(*player.point(column(7)), button="right")
    expect(player.facts).to_contain_text("1 move")
    assert moves_played(notebook) == "AS-f"
