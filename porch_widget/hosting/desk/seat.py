"""One student of a live class, and their row on the board."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ...classroom.assignment import Assignment
from ...classroom.progress import Mark, marks_of
from ...classroom.standings import Standings, standings_of
from ...classroom.work import Work
from ...klondike import Unreadable
from .allowance import Allowance

SECONDS_TO_IDLE = 60
SECONDS_TO_AWAY = 15


class Sheet:
    """A work and its replay. Earlier lessons' are replayed only if they are looked at."""

    def __init__(self, work: Work, standings: Standings | None = None) -> None:
        self.work = work
        if standings is not None:
            self.standings = standings

    @cached_property
    def standings(self) -> Standings:
        return standings_of(self.work)

    @cached_property
    def marks(self) -> list[Mark]:
        try:
            return marks_of(self.work, self.standings)
        except Unreadable:  # It was sound when it came, so the file has been damaged since.
            return [Mark("new", "damaged")] * len(self.work.assignment.tasks)


@dataclass(eq=False)
class Seat:
    id: str
    name: str
    number: int
    """Its place in the order of joining."""
    allowance: Allowance
    sheets: dict[str, Sheet] = field(default_factory=dict)
    """By the assignment's id."""
    heard: float | None = None
    """When their page last spoke. None once it has been closed."""
    active: float = 0.0

    def sheet(self, assignment: Assignment) -> Sheet:
        return self.sheets.get(assignment.id) or Sheet(Work(assignment, self.id, self.name))

    def work(self, assignment: Assignment) -> Work:
        return replace(self.sheet(assignment).work, name=self.name)

    def row(self, assignment: Assignment | None, now: float) -> dict[str, Any]:
        away = self.heard is None or now - self.heard > SECONDS_TO_AWAY
        if assignment is None:
            return {"id": self.id, "status": "away" if away else "waiting", "why": "", "marks": []}
        sheet = self.sheet(assignment)
        work, marks, why = sheet.work, sheet.marks, ""
        if work.handed_in:
            status = "handed-in"
        elif away:
            status = "away"
        elif trouble := marks[work.at].trouble:
            status, why = "stuck", f"{assignment.title_of(assignment.tasks[work.at])}: {trouble}"
        elif now - self.active >= SECONDS_TO_IDLE:
            status, why = "idle", f"for {(now - self.active) // 60:.0f} min"
        else:
            status = "finished" if all(mark.state == "done" for mark in marks) else "working"
        shown = [(mark.state, mark.words, round(mark.share, 2)) for mark in marks]
        return {"id": self.id, "status": status, "why": why, "at": work.at, "marks": shown}
