"""The Python of a student's page, which js/classroom/pages/work.ts calls.

The page keeps the work, in its browser and perhaps at a server. This only makes the next one.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...classroom.assignment import AssignedTask, read_assignment
from ...classroom.combining import combined, past_of
from ...classroom.handin_line import read_line, write_line
from ...classroom.standings import Standing, standings_of
from ...classroom.student_codes import code_in
from ...classroom.task_progress import marks_of
from ...classroom.work import (
    MOST_SITTINGS,
    MOST_TRIES,
    Answer,
    Reading,
    Try,
    Work,
    checked_name,
    read_work,
    responses_in,
)
from ...klondike import Unreadable
from ...scenes.set_work import DealScene, SetPuzzleScene
from ...text import tr
from .json_values import Json
from .task_table import TaskTable


class Workbook:
    def __init__(self, work: Work, changed: Callable[[Json], object]) -> None:
        self._work, self._changed = work, changed
        self._standings = standings_of(work)
        self._at = work.at
        self._table: TaskTable | None = None

    @property
    def state(self) -> Json:
        """As `js/classroom/workbook.ts` reads it."""
        work, assignment = self._work, self._work.assignment
        marks = marks_of(work, self._standings)
        return {
            "text": work.to_json(),
            "revision": work.revision,
            "handedIn": work.handed_in,
            "code": code_in(work),
            "title": assignment.title,
            "terms": assignment.terms,
            "tasks": [
                {**task._asdict(), **mark._asdict(), "finished": mark.finished}
                | {"title": assignment.title_of(task)}
                | {"right": work.readings[task].right if task in work.readings else ()}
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
            self.read([], 0, False)
        if self._work.at != index:
            self._change()
        return self._table

    def close_task(self) -> None:
        if self._table:
            self._table.close()
        self._table = None

    def read(self, right: list[int], exercises: int, ticked: bool, answers: object = ()) -> None:
        """Add what was done at this visit to the open lesson."""
        task, readings = self._work.assignment.tasks[self._at], self._work.readings
        visit = Reading(0, exercises, ticked, tuple(right), responses_in(answers) or ())
        new = readings.get(task, Reading(0, 0, False)) | visit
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
            self._follow()
        return self.state

    def take_in(self, texts: list[str]) -> None:
        """Go on from what the student did at other computers."""
        own, works = self._work, map(read_work, texts)
        if others := [w for w in works if w.assignment == own.assignment and not own.follows(w)]:
            # In one order at every browser, or two that are open would never agree.
            parts = sorted([*others, *[own] * any(own.results)], key=lambda work: work.student)
            whole, past = combined(parts), [*past_of(own.student, [*others, own]).items()]
            standings = standings_of(whole, self._standings)
            self._change(
                tries={task: _kept(tries, standings[task]) for task, tries in whole.tries.items()},
                answers=whole.answers,
                readings=whole.readings,
                played=others[-1].played if own.played is None else own.played,
                handed_in=whole in others and whole.handed_in,
                past=dict([*past[:1], *past[1:][1 - MOST_SITTINGS :]]),
            )
            self._follow()

    def _follow(self) -> None:
        work = self._work
        task, scene = work.assignment.tasks[self._at], self._table and self._table.scene
        if isinstance(scene, DealScene) and task in work.tries:
            scene.take_up(work.tries[task][-1])
        elif isinstance(scene, SetPuzzleScene) and task in work.answers:
            scene.result = work.answers[task]

    def _keep_try(self, task: AssignedTask, latest: Try) -> None:
        earlier = [one for one in self._work.tries.get(task, ()) if one.number < latest.number]
        tries = {**self._work.tries, task: _kept((*earlier, latest), self._standings.get(task, ()))}
        self._change(tries=tries, played=self._work.assignment.tasks.index(task), handed_in=False)

    def _keep_answer(self, task: AssignedTask, answer: Answer) -> None:
        self._change(answers={**self._work.answers, task: answer}, handed_in=False)

    def _change(self, **changes: Any) -> None:
        work = replace(self._work, revision=self._work.revision + 1, at=self._at, **changes)
        self._work, self._standings = work, standings_of(work, self._standings)
        self._changed(self.state)


def _kept(tries: tuple[Try, ...], standings: tuple[Standing, ...]) -> tuple[Try, ...]:
    """The first two, the best of the rest, and the latest."""
    if len(tries) <= MOST_TRIES:
        return tries
    home = {one.record: one.position.cards_home for one in standings}
    return (*tries[:2], max(tries[2:-1], key=lambda one: home[one.record]), tries[-1])


_open: Workbook | None = None


def wake() -> None:
    """Does nothing, but being called loads all this while the student types their name."""


def describe(query: str) -> Json:
    assignment = read_assignment(query)
    return {"id": assignment.id, "title": assignment.title, "language": assignment.language}


def describe_line(line: str, query: str) -> Json:
    """A line that a student brings from another computer."""
    standings_of(work := read_line(line))
    if work.assignment != read_assignment(query):
        raise Unreadable(tr("That line is for other work than this."))
    return {"name": work.name, "code": code_in(work), "text": work.to_json()}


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
