"""The Python of a student's page, which js/desk/pages/work.ts calls.

The page keeps the work, in its browser and perhaps at a server. This only makes the next one.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...classroom.assignment import Task, read_assignment
from ...classroom.handin_line import write_line
from ...classroom.progress import marks_of
from ...classroom.standings import standings_of
from ...classroom.work import MOST_TRIES, Answer, Reading, Try, Work, checked_name, read_work
from ...scenes.snapshot import Json
from .tasks import DealScene, SetPuzzleScene, TaskTable


class Workbook:
    def __init__(self, work: Work, changed: Callable[[Json], object]) -> None:
        self._work, self._changed = work, changed
        self._standings = standings_of(work)
        self._at = work.at
        self._table: TaskTable | None = None

    @property
    def state(self) -> Json:
        """As `js/desk/workbook.ts` reads it."""
        work, assignment = self._work, self._work.assignment
        marks = marks_of(work, self._standings)
        return {
            "text": work.to_json(),
            "revision": work.revision,
            "handedIn": work.handed_in,
            "title": assignment.title,
            "terms": assignment.terms,
            "tasks": [
                {**task._asdict(), **mark._asdict(), "finished": mark.finished}
                | {"title": assignment.title_of(task)}
                for task, mark in zip(assignment.tasks, marks, strict=True)
            ],
        }

    def open_task(self, index: int) -> TaskTable | None:
        """Its table, if it has one. A lesson is a page of its own."""
        self.close_task()
        work, self._at = self._work, index
        task = work.assignment.tasks[index]
        if task.kind == "deal":
            latest = work.tries[task][-1] if task in work.tries else None
            keep = partial(self._keep_try, task)
            self._table = TaskTable(lambda on: DealScene(on, work.assignment, task, latest, keep))
        elif task.kind == "puzzle":
            answer, mark = work.answers.get(task), partial(self._keep_answer, task)
            self._table = TaskTable(lambda on: SetPuzzleScene(on, task, answer, mark))
        elif task not in work.readings:
            self.read(0, 0, False)
        if self._work.at != index:
            self._change()
        return self._table

    def close_task(self) -> None:
        if self._table:
            self._table.close()
        self._table = None

    def read(self, done: int, exercises: int, ticked: bool) -> None:
        """Take the open lesson's progress. It starts afresh at each visit, so the best is kept."""
        task, readings = self._work.assignment.tasks[self._at], self._work.readings
        old = readings.get(task, Reading(0, 0, False))
        new = Reading(max(done, old.done), max(exercises, old.exercises), ticked or old.ticked)
        if task.kind == "lesson" and readings.get(task) != new:
            self._change(readings={**readings, task: new}, handed_in=False)

    def rename(self, name: str) -> None:
        if (name := checked_name(name)) != self._work.name:
            self._change(name=name)

    def hand_in(self) -> str:
        if not self._work.handed_in:
            self._change(handed_in=True)
        return write_line(self._work)

    def adopt(self, text: str) -> Json:
        """Take up what another tab has saved, unless this one has got further since."""
        work = read_work(text)
        if work.revision >= self._work.revision and work.student == self._work.student:
            self._work, self._standings = work, standings_of(work, self._standings)
            task, scene = work.assignment.tasks[self._at], self._table and self._table.scene
            if isinstance(scene, DealScene) and task in work.tries:
                scene.take_up(work.tries[task][-1])
            elif isinstance(scene, SetPuzzleScene) and task in work.answers:
                scene.result = work.answers[task]
        return self.state

    def _keep_try(self, task: Task, latest: Try) -> None:
        known = zip(self._work.tries.get(task, ()), self._standings.get(task, ()), strict=True)
        home = {one: end.position.cards_home for one, end in known if one.number < latest.number}
        earlier = list(home)
        if len(earlier) >= MOST_TRIES:
            earlier.remove(min(reversed(earlier[2:]), key=home.__getitem__))
        self._change(tries={**self._work.tries, task: (*earlier, latest)}, handed_in=False)

    def _keep_answer(self, task: Task, answer: Answer) -> None:
        self._change(answers={**self._work.answers, task: answer}, handed_in=False)

    def _change(self, **changes: Any) -> None:
        work = replace(self._work, revision=self._work.revision + 1, at=self._at, **changes)
        self._work, self._standings = work, standings_of(work, self._standings)
        self._changed(self.state)


_open: Workbook | None = None


def wake() -> None:
    """Does nothing, but being called loads all this while the student types their name."""


def describe(query: str) -> Json:
    assignment = read_assignment(query)
    return {"id": assignment.id, "title": assignment.title}


def begin(
    query: str, student: str, name: str, saved: str | None, changed: Callable[[Json], object]
) -> Json:
    """Open a student's work. `changed` is given the state after each change."""
    global _open
    if _open:
        _open.close_task()
    work = read_work(saved) if saved else Work(read_assignment(query), student, checked_name(name))
    _open = Workbook(work, changed)
    _open.rename(name)
    return _open.state


def ask(method: str, *arguments: object) -> object:
    """Call a method of the open `Workbook`."""
    return getattr(_open, method)(*arguments)
