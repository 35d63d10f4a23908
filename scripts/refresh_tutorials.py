"""Run the course's notebooks, and store their outputs as they are to be committed.

A saved widget is dead when the notebook is next opened, and hosts then show an error in its
place. So each widget's still picture is kept, and the widget itself is left out.

It also lists their exercises in the package, for My progress and for `exercise(name)`.
"""

import argparse
import ast
import json
import os
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from porch_widget import Rules
from porch_widget.hosting.lessons import lessons_in
from porch_widget.hosting.outputs import WIDGET
from porch_widget.trainer.lessons import LIST

TUTORIALS = Path(__file__).resolve().parents[1] / "tutorials"
_IN_ORDER = {"Task": ("at", "question"), "Question": ("question", "choices")}


def course_notebooks() -> list[Path]:
    others = [TUTORIALS / f"{name}.ipynb" for name in ("teachers", "widgets", "my-lesson")]
    return [*(lesson.path for lesson in lessons_in(TUTORIALS)), *others]


def exercises_in(path: Path) -> dict[str, dict[str, object]]:
    """By name, the arguments of each `Task` and `Question`. They must use no variable."""
    cells = nbformat.read(path, as_version=4).cells
    trees = (ast.parse(cell.source) for cell in cells if cell.cell_type == "code")
    found = {}
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Call) and (names := _IN_ORDER.get(ast.unparse(node.func))):
            given = dict(zip(names, node.args, strict=False)) | {
                k.arg: k.value for k in node.keywords
            }
            values = {name: eval(ast.unparse(one), {"Rules": Rules}) for name, one in given.items()}
            found[values.pop("name")] = values
    return found


def list_of_exercises() -> str:
    lessons = {
        lesson.name: {"title": lesson.title, "exercises": exercises}
        for lesson in lessons_in(TUTORIALS)
        if (exercises := exercises_in(lesson.path))
    }
    listed = {"version": 1, "lessons": lessons}
    return json.dumps(listed, ensure_ascii=False, indent=1, default=asdict) + "\n"


def executed(path: Path) -> nbformat.NotebookNode:
    """The notebook, run in an empty folder and with no saved games."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        client = NotebookClient(
            notebook,
            timeout=600,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        )
        client.execute(cwd=folder, env={**os.environ, "PORCH_HOME": folder})
    return notebook


def refresh(path: Path) -> None:
    notebook = executed(path)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET, None)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        nbformat.write(notebook, file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", help="how their names begin, such as 3 or 1-; all by default"
    )
    names = tuple(parser.parse_args().names) or ("",)
    paths = [path for path in course_notebooks() if path.name.startswith(names)]
    if not paths:
        parser.error(f"no notebook of the course begins with {' or '.join(names)}")
    LIST.write_text(list_of_exercises(), encoding="utf-8", newline="\n")
    for path in paths:
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
