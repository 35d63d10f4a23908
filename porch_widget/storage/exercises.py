"""The lessons' exercises that the player has done."""

from contextlib import suppress
from typing import NamedTuple

from .backend import Backend
from .checks import read_json
from .rows import EXERCISE, Changes, Query, Rows

_DONE = '{"version":1}'


class Exercises(NamedTuple):
    """Those of one lesson."""

    title: str
    names: list[str]


LESSONS = {
    "1-rules": Exercises(
        "Setting up, and the rules",
        ["home", "build", "run", "part", "king", "stock", "back", "finish"],
    ),
    "2-draw-and-scoring": Exercises(
        "Draw 1, Draw 3, passes and scoring", ["shift", "two-can-wait"]
    ),
    "3-strategy": Exercises(
        "Strategy: four habits", ["dig-deep", "columns-first", "even-foundations", "right-king"]
    ),
    "4-mistakes": Exercises(
        "The five common mistakes",
        ["empty-column", "rushed-home", "early-turn", "idle-shift", "stock-order"],
    ),
    "8-draw-3": Exercises("Winning at Draw 3", ["from-the-back", "in-hand", "needed-card"]),
}
"""A site's marks go by the places in these lists, so a new exercise is added at the end."""


async def exercises_done(backend: Backend) -> set[str]:
    return {key.removeprefix(EXERCISE) for key in await backend.read(Query((EXERCISE,)))}


def mark_done(backend: Backend, name: str) -> None:
    backend.write({EXERCISE + name: _DONE})


def exercises_in_marks(marks: Rows) -> Changes:
    """Rows for the marks, by lesson, that a site used to keep apart from the store."""
    changes: Changes = {}
    for lesson in marks.keys() & LESSONS.keys():
        with suppress(ValueError, LookupError, TypeError):
            right = read_json(marks[lesson])["right"]
            names = (name for place, name in enumerate(LESSONS[lesson].names) if place in right)
            changes |= {EXERCISE + name: _DONE for name in names}
    return changes
