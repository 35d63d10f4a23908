"""The course's notebooks, as they are committed."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from porch_widget import Game, Move
from porch_widget.course.exercises import decision_in, game_of
from porch_widget.hosting.lessons import lessons_in
from porch_widget.puzzles.tasks import moves_in
from porch_widget.trainer.lessons import course_exercises

TUTORIALS = Path(__file__).resolve().parents[2] / "tutorials"
LESSONS = [lesson.path.name for lesson in lessons_in(TUTORIALS)]
NOTEBOOKS = [*LESSONS, "teachers.ipynb", "widgets.ipynb", "my-lesson.ipynb"]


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


@dataclass
class Listed:
    game: Game
    solution: tuple[Move, ...]
    praise: str
    warning: str


@cache
def tasks():
    """Those with a goal."""
    return {
        name: Listed(
            game_of(name),
            moves_in(given["line"]),
            given["right"],
            next(iter(given.get("wrong", {}).values()), ""),
        )
        for name, given in course_exercises().items()
        if "goal" in given
    }


@cache
def decisions():
    """Those of one move, each with a move that tempts and is claimed to do harm."""
    listed = course_exercises().items()
    names = [name for name, given in listed if "line" in given and "goal" not in given]
    return {name: decision_in(name) for name in names if name != "dig-for-eight"}
