"""Finding what a student would see broken in a teacher's lessons, before any student does."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import unescape
from typing import NamedTuple

from ..trainer.lessons import course_exercises
from .lessons import Lesson
from .markdown import html_of_markdown
from .notebook_files import Cell, Notebook, is_shown, read_notebook, runs
from .outputs import WIDGET, html_of_saved

_LONGEST_QUOTE = 40
_NOT_RUN = "A cell tagged stored or notebook-only is not run, and so sets nothing."
_FAULTS = {
    r'<code data-fault="([^"]*)"': "{}",
    r"""<img\b[^>]*\bsrc=["'](?!data:|https?:|//)([^"']*)""": (
        "The picture {} is not found. Put it beside the notebook, as PNG, JPEG, GIF, WebP or SVG."
    ),
    r"""<a\b[^>]*\bhref=["']([^"':?#]*\.(?!ipynb|html)[a-z]+)["']""": (
        "It links to {}, which is not published with the lesson."
    ),
    r"<pre[^>]*>(&lt;(?:[\w. ]+ at 0x|Figure size|Axes)[^<]*)</pre>": (
        "It shows only the text {}."
    ),
}


class Ran(NamedTuple):
    """What came of running one cell."""

    outputs: list[str]
    fault: str | None = None


class TrialRun(NamedTuple):
    cells: list[Ran]
    """One for each cell that runs, as far as the run got."""
    exercises: Sequence[tuple[str, str, bool]] = ()
    """The name and question of each that the lesson makes, and whether any cell shows it."""


def checked_lessons(
    lessons: Sequence[Lesson], run: Callable[[Lesson, Notebook], TrialRun]
) -> tuple[list[Lesson], list[str]]:
    """The lessons, now with their exercises; and each fault, with its file and its cell."""
    checked, faults = [], []
    questions = {name: given["question"] for name, given in course_exercises().items()}
    for lesson in lessons:
        notebook, file = read_notebook(lesson.path), lesson.path.name
        file = lesson.name if file == "lesson.ipynb" else file
        try:
            trial = run(lesson, notebook)
        except OSError as error:
            faults.append(f"{file} could not be run to check it: {error}")
            trial = TrialRun([])
        faults += (f"{file}, {fault}" for fault in _faults_in(notebook, trial))
        for name, question, is_seen in trial.exercises:
            if not is_seen:
                faults.append(
                    f'{file}: "{question}" is made but never shown, so nobody could finish the '
                    "lesson. Make it the last line of its cell, or display() it."
                )
            if questions.setdefault(name, question) != question:
                faults.append(
                    f"{file}: another lesson has an exercise named {name}, and doing either would "
                    "mark both as done. Give this one another name."
                )
        checked.append(replace(lesson, exercises=tuple(name for name, *_ in trial.exercises)))
    return checked, faults


def _faults_in(notebook: Notebook, trial: TrialRun) -> Iterator[str]:
    results = iter(trial.cells)
    unrun = [
        cell["source"]
        for cell in notebook["cells"]
        if cell["cell_type"] == "code" and not runs(cell)
    ]
    for number, cell in enumerate(notebook["cells"], 1):
        ran = next(results, Ran([])) if runs(cell) else _as_saved(cell)
        lacking = re.search(r"name '(\w+)' is not defined", ran.fault or "")
        if lacking and any(re.search(rf"\b{lacking[1]}\b", source) for source in unrun):
            ran = ran._replace(fault=f"{ran.fault}. {_NOT_RUN}")
        found = [fault for html in ran.outputs for fault in _faults_on_page(html)]
        opening = " ".join(cell["source"].strip().partition("\n")[0].split())
        opening = opening[:_LONGEST_QUOTE] + "…" * (len(opening) > _LONGEST_QUOTE)
        for fault in dict.fromkeys(filter(None, [ran.fault, *found])):
            yield f"cell {number} ({opening}): {fault}"


def _as_saved(cell: Cell) -> Ran:
    if not is_shown(cell) or cell["cell_type"] not in ("markdown", "code"):
        return Ran([])
    if cell["cell_type"] == "markdown":
        return Ran([html_of_markdown(cell["source"], cell.get("attachments", {}))])
    outputs, fault = cell["outputs"], None
    if any(WIDGET in output.get("data", ()) for output in outputs):
        fault = "It is tagged stored, so its widget cannot be used. Take the tag away."
    elif error := next((one for one in outputs if one.get("output_type") == "error"), None):
        fault = f"It is tagged stored, and what was saved is an error: {error.get('ename')}."
    elif not (outputs or cell.get("execution_count")) and cell["source"].strip():
        fault = "It is tagged stored, but has no output. Run it, and save the notebook."
    return Ran(list(map(html_of_saved, outputs)), fault)


def _faults_on_page(html: str) -> Iterator[str]:
    for pattern, words in _FAULTS.items():
        yield from (words.format(unescape(found)) for found in re.findall(pattern, html))
