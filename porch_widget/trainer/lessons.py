"""The exercises that the course's notebooks set. scripts/refresh_tutorials.py lists them."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..advice.habits import Theme
from ..klondike import Rules
from ..klondike.errors import quoted
from ..text import afresh, tr

LIST = Path(__file__).with_name("lessons.json")
_MISTAKES = Theme.EMPTY_COLUMN, Theme.RUSHED_HOME, Theme.EARLY_TURN, Theme.IDLE_SHIFT
_TAUGHT_IN = {**dict.fromkeys(_MISTAKES, "4-mistakes"), Theme.STOCK_ORDER: "8-draw-3"}


class CourseLesson(NamedTuple):
    title: str
    exercises: dict[str, dict[str, Any]]
    """By name, what its `Task` or `Question` is given."""


@cache
def course() -> dict[str, CourseLesson]:
    """By the name of its notebook, each lesson that has an exercise."""
    lessons = json.loads(LIST.read_bytes())["lessons"]
    return {
        name: CourseLesson(title_in_words(lesson["title"]), lesson["exercises"])
        for name, lesson in lessons.items()
    }


def title_in_words(title: str) -> str:
    """The catalogue has the course's titles from `hosting.lessons.lesson_titles`."""
    return tr(title)


def lesson_for(theme: Theme) -> tuple[str, str]:
    """The name and the title of the one that teaches it."""
    name = _TAUGHT_IN.get(theme, "3-strategy")
    return name, afresh(course()[name].title)


def course_exercises() -> dict[str, dict[str, Any]]:
    return {name: one for lesson in course().values() for name, one in lesson.exercises.items()}


def arguments_of(name: str) -> dict[str, Any]:
    if not isinstance(name, str) or name not in (known := course_exercises()):
        names = ", ".join(course_exercises())
        raise ValueError(f"There is no exercise {quoted(name)} here, only {names}.")
    rules = {"rules": Rules(**known[name]["rules"])} if "rules" in known[name] else {}
    return {**known[name], **rules, "name": name}
