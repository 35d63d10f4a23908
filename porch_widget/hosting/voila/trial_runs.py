"""Running a teacher's lesson once as a visitor's kernel would, to see what comes of it."""

import json
import os
import re
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import v4

from ..lesson_check import Ran, TrialRun
from ..notebook_files import Notebook, runs
from ..outputs import WIDGET, html_of_saved
from .kernels import ThisPython

MOST_SECONDS = 120

_format: Any = v4  # It has no types.
_SETTING_UP = re.compile(r"^(\s*)(?:%matplotlib|[%!](?:pip|conda|mamba))\b.*", re.MULTILINE)
_DRAWN_HERE = ("@jupyter-widgets/", "anywidget")
_LIST_EXERCISES = """import json, porch_widget.course.exercise_widget as ours
print(json.dumps(ours.exercises_set()))"""


def for_a_visitor(source: str) -> str:
    """Less the lines that set up the author's own computer, which no visitor should set off."""
    return _SETTING_UP.sub(r"\1pass", source)


def trial_run(folder: Path, notebook: Notebook) -> TrialRun:
    sources = [for_a_visitor(cell["source"]) for cell in notebook["cells"] if runs(cell)]
    trial = _format.new_notebook(cells=[*map(_format.new_code_cell, [*sources, _LIST_EXERCISES])])
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPython())
    client = NotebookClient(trial, kernel, timeout=MOST_SECONDS, allow_errors=True)
    environment, cells = {**os.environ, "PORCH_UNSAVED": "1"}, list[Ran]()
    with client.setup_kernel(cwd=folder, env=environment, cleanup_kc=True):
        for index, cell in enumerate(trial.cells):
            try:
                client.execute_cell(cell, index)
            except CellTimeoutError:
                fault = f"It is still running after {MOST_SECONDS} seconds. Tag it stored."
                return TrialRun([*cells, Ran([], fault)])
            except DeadKernelError:
                return TrialRun([*cells, Ran([], "It stops Python.")])
            cells.append(_ran(cell.outputs, client.widget_state))
    *own, listing = trial.cells
    holders = [{**state, "_own_id": None} for state in client.widget_state.values()]
    shown = json.dumps([own, holders])
    made = json.loads(listing.outputs[-1].get("text", "[]"))
    return TrialRun(cells[:-1], [(name, question, id in shown) for name, question, id in made])


def _ran(outputs: list[Any], widgets: dict[str, dict[str, Any]]) -> Ran:
    fault = None
    for output in outputs:
        shown = widgets.get(output.get("data", {}).get(WIDGET, {}).get("model_id"), {})
        if output.output_type == "error":
            fault = f"It fails with {output.ename}: {output.evalue}"
        elif not (module := shown.get("_model_module", "anywidget")).startswith(_DRAWN_HERE):
            fault = f"It shows a widget of {module}, and only ipywidgets and anywidgets are served."
    return Ran(list(map(html_of_saved, outputs)), fault)
