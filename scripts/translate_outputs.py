"""Run the lessons' stored cells in each language, and keep their outputs beside its catalogue.

They are too slow to run for a visitor, who has to wait for them if this is out of date.
"""

import json
import tempfile
from pathlib import Path

from porch_widget.hosting.lesson_outputs import Outputs, digest_of, remade_outputs, stored_cells
from porch_widget.hosting.lesson_translation import TRANSLATED, reworded
from porch_widget.hosting.notebook_files import read_notebook
from porch_widget.hosting.outputs import WIDGET
from porch_widget.text.catalogue import FOLDER
from scripts.refresh_tutorials import TUTORIALS, executed


def outputs_in(code: str) -> dict[str, list[Outputs]]:
    remade = {}
    for name in TRANSLATED:
        english = read_notebook(TUTORIALS / f"{name}.ipynb")
        if not stored_cells(english):
            continue
        notebook = reworded(english, code)
        del notebook["cells"][notebook["cells"].index(stored_cells(notebook)[-1]) + 1 :]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "lesson.ipynb")
            path.write_text(json.dumps(notebook), encoding="utf-8")
            outputs = [cell["outputs"] for cell in stored_cells(executed(path))]
        for output in (output for of_a_cell in outputs for output in of_a_cell):
            output.get("data", {}).pop(WIDGET, None)
        remade[digest_of(english)] = outputs
    return remade


def write_outputs(code: str) -> None:
    text = json.dumps(outputs_in(code), ensure_ascii=False, indent=1) + "\n"
    (FOLDER / f"{code}-outputs.json").write_text(text, encoding="utf-8", newline="\n")


def is_stale(code: str) -> bool:
    lessons = (read_notebook(TUTORIALS / f"{name}.ipynb") for name in TRANSLATED)
    return any(stored_cells(one) and not remade_outputs(one, code) for one in lessons)
