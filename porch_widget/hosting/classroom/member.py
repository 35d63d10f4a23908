"""One student of a live class: their browsers, their work, and their row on the board."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...classroom.assignment import Assignment
from ...classroom.combining import combined, latest_of
from ...classroom.standings import Standings, standings_of
from ...classroom.student_codes import code_of
from ...classroom.task_progress import Mark, marks_of
from ...classroom.work import Work
from ...klondike import Unreadable
from ...text import labelled, tr, tr_in
from .rate_limit import RateLimit

SECONDS_TO_IDLE = 60
SECONDS_TO_AWAY = 15
_NAMES_REMEMBERED = 3


class Sheet:
    """A work and its replay. Earlier lessons' are replayed only if they are looked at."""

    def __init__(self, work: Work, replayed: Standings | None = None) -> None:
        self.work, self.replayed = work, replayed

    @cached_property
    def marks(self) -> list[Mark]:
        try:
            self.replayed = self.replayed or standings_of(self.work)
            return marks_of(self.work, self.replayed)
        except Unreadable:  # It was sound when it came, so the file has been damaged since.
            return [Mark("new", tr_in("progress with a task", "damaged"))] * len(
                self.work.assignment.tasks
            )


def new_code() -> str:
    return code_of(secrets.token_hex(8))


@dataclass(eq=False)
class Member:
    id: str
    name: str
    number: int
    """Its place in the order of joining."""
    rate_limit: RateLimit
    code: str = field(default_factory=new_code)
    browsers: list[str] = field(default_factory=list)
    """The ids of the browsers that speak for this student."""
    was_set: list[str] = field(default_factory=list)
    """The ids of the assignments that were set while they were in the class."""
    formerly: list[str] = field(default_factory=list)
    """The names under which they did some of their work, until the teacher has settled on one."""
    merged: dict[str, list[str]] = field(default_factory=dict)
    """By browser, the name and the code that it had before a merge. That code still works."""
    left: bool = False
    """Whether they were removed, and only their earlier work is kept."""
    sheets: dict[str, dict[str, Sheet]] = field(default_factory=dict)
    """By assignment and then by browser. They are kept apart, so that a merge can be undone."""
    joined: float | None = None
    """None if that was before the server started."""
    heard: float | None = None
    """When their page last spoke. None once it has been closed."""
    active: float = 0.0
    _whole: tuple[list[Sheet], Sheet] | None = None

    def has_begun(self, assignment_id: str) -> bool:
        return any(any(one.work.results) for one in self.sheets.get(assignment_id, {}).values())

    @property
    def codes(self) -> set[str]:
        return {self.code, *(code for _, code in self.merged.values())}

    def as_joined(self, browser: str) -> list[str]:
        """The name and the code."""
        return self.merged.get(browser, [self.name, self.code])

    def is_listed(self, assignment: Assignment | None) -> bool:
        if assignment is None:
            return not self.left
        return assignment.id in self.was_set or self.has_begun(assignment.id)

    def take_name(self, name: str) -> None:
        """The student's own change. The teacher must hear of it, if it might hide another child."""
        if any(map(self.has_begun, self.sheets)):
            names = dict.fromkeys([*self.formerly, self.name])
            others = [one for one in names if one.casefold() != name.casefold()]
            self.formerly = others[:_NAMES_REMEMBERED]
        self.name = name

    def works(self, assignment: Assignment) -> list[Work]:
        """One for each browser, or else an empty one."""
        works = [sheet.work for sheet in self.sheets.get(assignment.id, {}).values()]
        return works or [Work(assignment, f"{self.number:016x}", self.name)]

    def for_browser(self, browser: str, assignment: Assignment) -> tuple[list[Work], list[Work]]:
        """What this browser should take in from their others, and what it should only be offered.

        Work that only a merge has joined may be another child's, and once taken in would stay.
        """
        sheets = self.sheets.get(assignment.id, {})
        own = sheets[browser].work if browser in sheets else Work(assignment, browser, self.name)
        code = self.as_joined(browser)[1]
        taken, offered = list[Work](), list[Work]()
        for other in latest_of([sheet.work for sheet in sheets.values()]):
            if any(other.results) and other.results != own.results and not own.follows(other):
                is_theirs = browser in other.past or self.as_joined(other.student)[1] == code
                (taken if is_theirs else offered).append(other)
        return taken, offered

    def row(self, assignment: Assignment | None, now: float) -> dict[str, Any]:
        away = self.heard is None or now - self.heard > SECONDS_TO_AWAY
        if assignment is None:
            return {"status": "away" if away else "waiting", "why": "", "marks": []}
        sheet = self._sheet(assignment)
        work, marks, why = sheet.work, sheet.marks, ""
        if work.handed_in:
            status = "handed-in"
        elif away:
            status = "away"
        elif trouble := marks[work.at].trouble:
            status, why = "stuck", labelled(assignment.title_of(assignment.tasks[work.at]), trouble)
        elif now - self.active >= SECONDS_TO_IDLE:
            # Translators: how long a student has been idle.
            status, why = "idle", tr("for {minutes} min", minutes=int(now - self.active) // 60)
        else:
            status = "finished" if all(mark.state == "done" for mark in marks) else "working"
        shown = [(mark.state, mark.words, round(mark.share, 2)) for mark in marks]
        return {"status": status, "why": why, "at": work.at, "marks": shown}

    def _sheet(self, assignment: Assignment) -> Sheet:
        """All their work on it, as one."""
        parts = list(self.sheets.get(assignment.id, {}).values())
        if len(parts) < 2:
            return parts[0] if parts else Sheet(self.works(assignment)[0])
        if not (self._whole and self._whole[0] == parts):
            whole = combined([part.work for part in parts])
            self._whole = parts, next((p for p in parts if p.work is whole), None) or Sheet(whole)
        return self._whole[1]
