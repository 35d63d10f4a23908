"""The real front end in VS Code's real notebook editor, with a stand-in for its widget model."""

import io
import json
import os
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from porch_widget import Table, hint
from porch_widget.scenes.snapshot import board_of
from tests.install.environments import from_conda_forge

from .commands import Visitor
from .hosts import free_port, server
from .player import Player

pytestmark = pytest.mark.slow

SETTINGS = {
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "remote.autoForwardPorts": False,
    "chat.disableAIFeatures": True,
    "extensions.ignoreRecommendations": True,
}


@pytest.fixture(scope="module")
def code_server(tmp_path_factory):
    """The program named by PORCH_CODE_SERVER, else one on PATH, else conda-forge's."""
    if found := os.environ.get("PORCH_CODE_SERVER") or shutil.which("code-server"):
        return Path(found)
    return from_conda_forge("code-server", tmp_path_factory.mktemp("conda")) / "code-server"


@pytest.fixture(scope="module")
def table():
    table = Table(deal=815, save=False)
    yield table
    table.close()


@pytest.fixture(scope="module")
def player(browser, code_server, table, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode")
    shutil.copytree(
        Path(__file__).parent / "vscode", folder / "extensions" / "porch.stand-in-1.0.0"
    )
    (folder / "data" / "User").mkdir(parents=True)
    (folder / "data" / "User" / "settings.json").write_text(json.dumps(SETTINGS))
    notebook = write_notebook(folder / "game.ipynb", table)

    def to_python(content):
        table._stage.receive(content)
        return table._snapshot

    address = f"127.0.0.1:{free_port()}"
    command = [code_server, f"--bind-addr={address}", "--auth=none", "--config=config.yaml"]
    command += [f"--user-data-dir={folder / 'data'}", f"--extensions-dir={folder / 'extensions'}"]
    command += [
        f"--disable-{what}" for what in ("telemetry", "update-check", "proxy", "workspace-trust")
    ]
    environment = {
        "PATH": os.pathsep.join([str(code_server.parent), os.environ["PATH"]]),
        "XDG_DATA_HOME": str(folder / "data"),
        "EXTENSIONS_GALLERY": "{}",
    }
    payload = json.dumps([["openFile", f"vscode-remote://{address}{notebook.as_posix()}"]])
    with (
        server(command, f"http://{address}/healthz", folder, **environment) as launcher,
        ending_children_of(launcher),
        Visitor(browser) as visitor,
    ):
        page = visitor.page
        visitor.context.expose_function("toPython", to_python)
        page.goto(f"http://{address}/?payload={payload}")
        # The file opens as text, since the notebook editor is registered a moment later. By the
        # time that its language is known, so is that editor.
        page.locator(".statusbar").get_by_text("JSON").wait_for(timeout=180_000)
        run_command(page, "View: Reopen Editor With...", "Jupyter Notebook")
        root = page.frame_locator("iframe.webview").frame_locator("iframe").locator(".porch-table")
        root.wait_for(timeout=180_000)
        yield Player(root).settled()
        assert not [error for error in visitor.errors if "blob:" in error]


@contextmanager
def ending_children_of(launcher):
    """code-server may be a shell script, which passes no signal on to the server."""
    try:
        yield
    finally:
        for child in psutil.Process(launcher.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()


def write_notebook(path, table):
    front_end = table._front_end
    widget = {"state": table.get_state(), "shared": {front_end.model_id: front_end.get_state()}}
    output = nbformat.v4.new_output("display_data", {"application/x-porch+json": widget})
    cells = [nbformat.v4.new_code_cell("Table()", outputs=[output]), nbformat.v4.new_code_cell()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def run_command(page, *typed):
    page.keyboard.press("F1")
    for text in typed:
        expect(page.locator(".quick-input-box input")).to_be_focused()
        page.keyboard.type(text)
        expect(page.locator(".quick-input-list .focused")).to_contain_text(text)
        page.keyboard.press("Enter")


def test_cards_are_dragged_in_vs_code(player, table):
    for _ in range(4):
        move = hint(table.game.view).move
        player.play_by_drag(move)
        assert table.game.moves[-1] == move
    assert player.piles() == board_of(table.game.view)["piles"]


def test_the_games_keys_do_not_reach_vs_codes_notebook(player, table):
    before = table.move_count
    # To the notebook, D D deletes the cell, the arrows leave it and Enter edits it.
    player.sit_down().keys("d", "d", "ArrowDown", "ArrowUp", "Enter", "Escape", "d", "u").settled()
    # X and Delete cut and delete it, A and B insert cells, and Alt with an arrow moves it.
    player.root.locator(".porch-bench").click(position={"x": 3, "y": 3})
    player.keys("x", "Delete", "a", "b", "Alt+ArrowDown", "Control+a")
    move = hint(table.game.view).move
    player.play_by_keys(move)
    assert (table.move_count, table.game.moves[-1]) == (before + 3, move)
    expect(player.keys("h").note).to_contain_text("Hint")
    expect(player.page.get_by_role("tab", name="game.ipynb")).not_to_contain_class("dirty")


def test_the_table_fits_vs_codes_window_and_has_no_white_frame(player):
    assert player.root.bounding_box()["height"] < player.page.viewport_size["height"] - 100
    picture = imread(io.BytesIO(player.root.screenshot()))
    assert max(picture[y, x, :3].max() for y in (1, -2) for x in (1, -2)) < 0.4


def test_the_table_follows_vs_codes_theme(player):
    expect(player.root).to_contain_class("porch-dark")
    run_command(player.page, "Toggle between Light/Dark Themes")
    expect(player.root).not_to_contain_class("porch-dark")
