"""The course's notebooks, as they are committed."""

import json
from pathlib import Path

from porch_widget.hosting.lessons import lessons_in

TUTORIALS = Path(__file__).resolve().parents[2] / "tutorials"
LESSONS = [lesson.path.name for lesson in lessons_in(TUTORIALS)]
NOTEBOOKS = [*LESSONS, "teachers.ipynb", "widgets.ipynb"]


def read(start):
    (path,) = TUTORIALS.glob(f"{start}-*" if start.isdecimal() else f"{start}*")
    return json.loads(path.read_bytes())


def sources(start, kind):
    return ["".join(cell["source"]) for cell in read(start)["cells"] if cell["cell_type"] == kind]


def prose(start):
    return "\n\n".join(sources(start, "markdown"))


def output(start, code):
    """The stored text of the one cell that holds this code. `--nbval` keeps it true."""
    cells = (cell for cell in read(start)["cells"] if cell["cell_type"] == "code")
    (cell,) = (cell for cell in cells if code in "".join(cell["source"]))
    return "".join("".join(one.get("text") or one["data"]["text/plain"]) for one in cell["outputs"])
