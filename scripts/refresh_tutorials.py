"""Run the course's notebooks, and store their outputs as they are to be committed.

A saved widget is dead when the notebook is next opened, and hosts then show an error in its
place. So each widget's still picture is kept, and the widget itself is left out.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from porch_widget.hosting.lessons import lessons_in

TUTORIALS = Path(__file__).resolve().parents[1] / "tutorials"
WIDGET = "application/vnd.jupyter.widget-view+json"


def course_notebooks() -> list[Path]:
    others = [TUTORIALS / "teachers.ipynb", TUTORIALS / "widgets.ipynb"]
    return [*(lesson.path for lesson in lessons_in(TUTORIALS)), *others]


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
    for path in paths:
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
