"""The lessons' exercises that the player has done."""

from contextlib import suppress

from .backend import Backend
from .checks import read_json
from .rows import EXERCISE, Changes, Query, Rows

_DONE = '{"version":1}'


_IN_OLD_MARKS = {
    "1-rules": "home build run part king stock back finish",
    "2-draw-and-scoring": "shift two-can-wait",
    "3-strategy": "dig-deep columns-first even-foundations right-king",
    "4-mistakes": "empty-column rushed-home early-turn idle-shift stock-order",
    "8-draw-3": "from-the-back in-hand needed-card",
}
"""Lesson marks of version 1 name an exercise by its place in one of these lists."""


async def exercises_done(backend: Backend) -> set[str]:
    return {key.removeprefix(EXERCISE) for key in await backend.read(Query((EXERCISE,)))}


def mark_done(backend: Backend, name: str) -> None:
    backend.write({EXERCISE + name: _DONE})


def exercises_in_marks(marks: Rows) -> Changes:
    """Rows for the marks, by lesson, that a site used to keep apart from the store."""
    changes: Changes = {}
    for lesson in marks.keys() & _IN_OLD_MARKS.keys():
        with suppress(ValueError, LookupError, TypeError):
            right = read_json(marks[lesson])["right"]
            names = enumerate(_IN_OLD_MARKS[lesson].split())
            changes |= {EXERCISE + name: _DONE for place, name in names if place in right}
    return changes
