"""A table arrives however slow the page is, and leaves a picture when its kernel has gone."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from porch_widget.widgets import front_end

from .lab import Notebook
from .layouts import moves_played
from .player import Player

LESSON = Path(__file__).resolve().parents[2] / "tutorials" / "4-mistakes.ipynb"
WIDGET = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"

# A page that is busy for longer than the two seconds in which anywidget wants a module loaded.
_SLOW_NEXT_MODULE = """() => {
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    URL.createObjectURL = create;
    const wait = "await new Promise((resolve) => setTimeout(resolve, 2500));";
    return create(new Blob([wait, blob], { type: blob.type }));
  };
}"""
_CELLS_WITH_WIDGETS = f"""return panel.model.toJSON().cells.flatMap((cell, index) =>
  cell.outputs?.some((output) => output.data?.["{WIDGET}"]) ? [index] : [])"""
_SCROLL_TO = """await panel.content.scrollToItem(arg, "center");
panel.content.widgets[arg].node.dataset.cell = arg"""


def saved_and_shut_down(notebook):
    """Returns the notebook's name."""
    notebook.command("docmanager:save")
    return notebook.on_panel("await panel.sessionContext.shutdown(); return panel.context.path")


def test_a_table_that_took_too_long_for_anywidget_still_plays(own_notebook):
    own_notebook.page.evaluate(_SLOW_NEXT_MODULE)
    own_notebook.run_cell("table = Table(deal=815); display(table); table.play('d')")
    player = own_notebook.player()
    expect(player.facts).to_contain_text("1 move")
    player.play_by_drag("d")
    expect(player.facts).to_contain_text("2 moves")


@pytest.mark.slow
def test_run_all_on_a_slow_laptop_brings_every_table_to_life(browser, lab):
    shutil.copy(LESSON, lab.folder / "slow.ipynb")
    notebook = Notebook(browser, lab, "slow.ipynb")
    devtools = notebook.context.new_cdp_session(notebook.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    notebook.command("notebook:run-all-cells")
    cells = notebook.on_panel(_CELLS_WITH_WIDGETS)
    assert len(cells) >= 5
    for index in cells:
        notebook.on_panel(_SCROLL_TO, index)
        table = notebook.page.locator(f"[data-cell='{index}'] .porch-table")
        if "porch-quiz" in table.get_attribute("class"):
            table.get_by_role("button").first.click()
            expect(table.locator(".porch-hit, .porch-missed")).to_have_count(1)
        else:
            # Coming to rest takes Python's answer to the view's greeting.
            Player(table).settled()
    notebook.close()


def test_a_table_appears_while_its_cell_is_still_running(own_notebook, tmp_path):
    release = tmp_path / "release"
    own_notebook.start_cell(
        "import os, time; table = Table(deal=815); display(table)\n"
        "table.on_msg(table._receive, remove=True); table.play('d')\n"
        f"while not os.path.exists({str(release)!r}): time.sleep(0.02)"
    )
    try:
        expect(own_notebook.page.locator(".porch-facts")).to_contain_text("1 move")
    finally:
        release.touch()


@pytest.mark.slow
def test_a_page_that_lacks_the_shared_script_asks_python_for_it(own_notebook):
    own_notebook.run("table = Table(deal=815, save=False)")
    own_notebook.run("table._front_end.comm.close(); table = Table(deal=815)")
    own_notebook.page.evaluate("delete window.porchDeliveries")
    own_notebook.run_cell("table")
    own_notebook.player().play_by_drag("d")
    assert moves_played(own_notebook) == "d"


def test_a_replay_saved_with_its_state_steps_without_its_kernel(browser, lab, own_notebook):
    own_notebook.run("from porch_widget import Replay; from ipywidgets import Widget")
    own_notebook.show("Replay(Game(Deal.numbered(815)), ['d', 'd'])")
    state = own_notebook.value("Widget.get_manager_state()")
    own_notebook.on_panel("panel.model.setMetadata('widgets', arg)", {STATE: state})

    reopened = Notebook(browser, lab, saved_and_shut_down(own_notebook))
    # If the widget does not come, this shows what JupyterLab has put in its place.
    expect(reopened.page.locator(".jp-OutputArea-output")).to_contain_text("Move 0 of 2")
    reopened.page.get_by_role("button", name="Step forward").click()
    expect(reopened.page.locator(".porch-facts")).to_contain_text("Move 1 of 2")
    reopened.close()


@pytest.mark.slow
def test_a_reopened_notebook_shows_the_picture_and_says_how_to_play(browser, lab, own_notebook):
    own_notebook.run_cell("from porch_widget import Table; Table(deal=815)")
    own_notebook.player()
    name = saved_and_shut_down(own_notebook)
    assert WIDGET in json.loads((lab.folder / name).read_bytes())["cells"][0]["outputs"][0]["data"]

    reopened = Notebook(browser, lab, name)
    output = reopened.page.locator(".jp-OutputArea-output")
    expect(output.get_by_role("img", name="A Klondike table")).to_be_visible()
    expect(output).to_contain_text("This is only a picture. To bring it to life, run this cell")
    assert reopened.on_panel("return [panel.model.cells.get(0).trusted, panel.model.dirty]") == [
        True,
        False,
    ]
    reopened.command("notebook:run-all-cells")
    reopened.player()
    expect(output).not_to_contain_text("picture")
    reopened.close()


def test_a_new_build_of_the_front_end_shows_with_no_restart(own_notebook, tmp_path):
    built = shutil.copytree(front_end.STATIC, tmp_path / "static")
    own_notebook.run(
        "import pathlib, porch_widget.widgets.front_end as front_end\n"
        f"front_end.STATIC = pathlib.Path({str(built)!r})"
    )
    expect(own_notebook.show("Table(deal=815)").button("Hint")).to_be_visible()
    script = built / "porch.js"
    script.write_text(script.read_text("utf-8").replace("Card table.", "Edited."), "utf-8")
    player = own_notebook.show("Table(deal=815)")
    expect(player.root.get_by_label("Edited.")).to_be_visible()
