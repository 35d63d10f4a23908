"""The table in Jupyter Notebook 7 and in marimo."""

import json
import secrets
import sys

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, Rules, hint
from porch_widget.scenes.snapshot import board_of

from .commands import Visitor
from .hosts import free_port, server
from .lab import PATIENCE_MS, install_extension

TABLE = "Table(deal=815, draw=3)"
MARIMO_NOTEBOOK = f"""import marimo

app = marimo.App(width="medium")


@app.cell
def _():
    from porch_widget import Table

    {TABLE}
    return
"""


def play_and_take_help(player):
    game = Game(Deal.numbered(815), Rules(draw=3))
    player.sit_down()
    for play in (player.play_by_drag, player.play_by_keys, player.play_by_drag):
        move = hint(game.view).move
        play(move)
        game.play(move)
    # X or D twice would delete the cell, were the keys to reach the notebook.
    player.keys("x", "a", "Control+a", "d", "d").settled()
    game.play("d")
    game.play("d")
    assert player.piles() == board_of(game.view)["piles"]
    expect(player.press_button("Hint").note).to_contain_text(hint(game.view).text)
    # The coach answers from another thread, which not every host passes on.
    expect(player.press_button("Menu", "Ask the coach").note).to_contain_text("%")


@pytest.mark.slow
def test_moves_help_and_reopening_in_jupyter_notebook_7(browser, tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [{**cell, "source": f"from porch_widget import Table; {TABLE}"}]
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4}
    (tmp_path / "game.ipynb").write_text(json.dumps({**notebook, "nbformat_minor": 4}))
    port, token = free_port(), secrets.token_hex(8)
    url = f"http://127.0.0.1:{port}"
    options = ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    exposed = "--JupyterNotebookApp.expose_app_in_browser=True"
    command = [sys.executable, "-m", "notebook", "--no-browser", "--allow-root", exposed, *options]
    install_extension(tmp_path)
    with server(command, f"{url}/api", tmp_path), Visitor(browser) as visitor:
        page = visitor.page
        page.goto(f"{url}/notebooks/game.ipynb?token={token}")
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        page.locator(".jp-Cell .cm-content").click()
        page.keyboard.press("Control+Enter")
        play_and_take_help(visitor.player())
        expect(page.locator(".jp-Cell")).to_have_count(1)

        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        page.evaluate(f"{kernel}.restart()")
        page.reload()
        expect(page.get_by_text("This is only a picture")).to_be_visible(timeout=PATIENCE_MS)


@pytest.mark.slow
def test_moves_and_help_in_marimo(browser, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO_NOTEBOOK)
    (tmp_path / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n")
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    options = ["--headless", "--no-token", "--skip-update-check", "--host=127.0.0.1"]
    command = [sys.executable, "-m", "marimo", "edit", "game.py", *options, f"--port={port}"]
    private = {name: str(tmp_path) for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME")}
    with server(command, f"{url}/health", tmp_path, **private), Visitor(browser) as visitor:
        play_and_take_help(visitor.open(url))
