"""A live class: who has joined, what is set, and what each has done. It knows nothing of HTTP.

A student's page makes up a secret, and their work is filed under its hash. So nobody can speak for
another student, whatever name they give.
"""

import json
import logging
import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from typing import Any, Literal

from ...classroom.assignment import Assignment, read_assignment
from ...classroom.names import told_apart
from ...classroom.standings import standings_of
from ...classroom.work import Work, checked_name, read_work
from ...klondike import Unreadable
from .allowance import Allowance
from .ledger import Ledger
from .seat import Seat, Sheet

MOST_STUDENTS = 500
MOST_ASSIGNMENTS = 50
MESSAGES = 20, 4
"""From one student: so many at once, and then so many a second."""
JOINS = 100, 20
"""Likewise from one address, which a whole school may share."""
MOVES_A_MESSAGE = 500
"""Replaying this many moves counts as one more message."""

_ERASURES_REMEMBERED = 20
_ADDRESSES_REMEMBERED = 2 * MOST_STUDENTS
_log = logging.getLogger("porch_widget")

Cause = Literal["ended", "removed", "locked", "full", "busy"]


class Refused(Exception):
    """A sound message that is not taken. The page acts on the cause, and shows the words."""

    def __init__(self, cause: Cause, words: str) -> None:
        super().__init__(words)
        self.cause = cause


class Roll:
    """Each change is put in the ledger. Whoever acknowledges it must first flush that."""

    def __init__(self, ledger: Ledger, clock: Callable[[], float] = time.monotonic) -> None:
        self._ledger, self._clock = ledger, clock
        self.key, self.id = secrets.token_hex(16), secrets.token_hex(8)
        """The teacher's secret, and the class's public name."""
        self.locked = False
        self.erased: list[str] = []
        """The ids of classes whose work students' browsers should forget."""
        self.assignments: dict[str, Assignment] = {}
        """By id. The last is the one that is set."""
        self.seats: dict[str, Seat] = {}
        self._removed: set[str] = set()
        self._unread: list[str] = []
        self._joins: dict[str, Allowance] = {}
        self._load(ledger.rows())

    @property
    def assignment(self) -> Assignment | None:
        return next(reversed(self.assignments.values()), None)

    def notice(self) -> dict[str, Any]:
        """What anyone may know. It holds nobody's name or work."""
        query = self.assignment.query if self.assignment else None
        return {"class": self.id, "assignment": query, "erased": self.erased}

    def hear(self, secret: str, message: object, address: str) -> dict[str, Any]:
        """Take a message from a student's page, and answer it."""
        match message:
            case {"class": str(class_id), "name": name, "work": str() | None as text, **flags}:
                pass
            case _:
                raise Unreadable("A message must have a class, a name and a work.")
        if class_id != self.id:
            raise Refused("ended", "This class has ended.")
        now, name = self._clock(), checked_name(name)
        student = sha256(secret.encode()).hexdigest()[:16]
        seat = self.seats.get(student) or self._admit(student, name, address, now)
        if not seat.allowance.take(now):
            raise Refused("busy", "This page is sending too fast.")
        if seat.name != name:
            seat.name = name
            self._save_seat(seat)
        if flags.get("active") or seat.heard is None:
            seat.active = now
        seat.heard = None if flags.get("leaving") else now
        later = None if text is None else self._file(seat, read_work(text))
        return {**self.notice(), "student": student, "later": later and later.to_json()}

    def board(self, assignment_id: str = "") -> dict[str, Any]:
        now, assignment = self._clock(), self.assignments.get(assignment_id, self.assignment)
        names = told_apart(seat.name for seat in self.seats.values())
        return {
            "class": self.id,
            "locked": self.locked,
            "assignments": [
                {"id": one.id, "title": one.title, "query": one.query}
                for one in self.assignments.values()
            ],
            "showing": assignment and assignment.id,
            "tasks": list(map(assignment.title_of, assignment.tasks)) if assignment else [],
            "students": [
                {"name": name, **seat.row(assignment, now)}
                for name, seat in zip(names, self.seats.values(), strict=True)
            ],
        }

    def works(self, assignment_id: str = "") -> list[Work]:
        """One for each student, begun or not."""
        assignment = self.assignments.get(assignment_id, self.assignment)
        return [seat.work(assignment) for seat in self.seats.values()] if assignment else []

    def set_work(self, query: str) -> None:
        """Work on earlier assignments is kept, and setting one again takes it up."""
        assignment = read_assignment(query)
        if assignment.id not in self.assignments and len(self.assignments) >= MOST_ASSIGNMENTS:
            raise Refused("full", f"A class keeps {MOST_ASSIGNMENTS} assignments. Erase it first.")
        self.assignments.pop(assignment.id, None)
        self.assignments[assignment.id] = assignment
        for seat in self.seats.values():
            seat.active = self._clock()
        self._save_class()

    def lock(self, locked: bool) -> None:
        self.locked = locked
        self._save_class()

    def remove(self, student: str) -> None:
        """Only their id is kept, so that their open page cannot put them back."""
        if student in self.seats:
            self._forget(self.seats.pop(student))
            self._removed.add(student)
            self._ledger.put(f"removed:{student}", "{}")

    def erase(self) -> None:
        """Begin an empty class. The links stay the same."""
        for seat in self.seats.values():
            self._forget(seat)
        for key in (*(f"removed:{student}" for student in self._removed), *self._unread):
            self._ledger.put(key, None)
        self.erased = [*self.erased, self.id][-_ERASURES_REMEMBERED:]
        self.id, self.locked = secrets.token_hex(8), False
        self.assignments, self.seats, self._removed, self._unread = {}, {}, set(), []
        self._save_class()

    def _admit(self, student: str, name: str, address: str, now: float) -> Seat:
        if student in self._removed:
            raise Refused("removed", "Your teacher has taken you off the class list.")
        if self.locked:
            raise Refused("locked", "This class is closed to new students. Ask your teacher.")
        if len(self.seats) >= MOST_STUDENTS:
            raise Refused("full", f"This class is full: it takes {MOST_STUDENTS} students.")
        if len(self._joins) > _ADDRESSES_REMEMBERED:
            self._joins.clear()
        if not self._joins.setdefault(address, Allowance(*JOINS, now)).take(now):
            raise Refused("busy", "Many are joining at once.")
        last = next(reversed(self.seats.values()), None)
        seat = self._add_seat(student, name, last.number + 1 if last else 1)
        self._save_seat(seat)
        return seat

    def _file(self, seat: Seat, work: Work) -> Work | None:
        """Returns the student's later work, if this was held up or their browser has lost some."""
        assignment = work.assignment
        if work.student != seat.id:
            raise Unreadable("This is another student's work.")
        if assignment.id not in self.assignments:
            raise Unreadable("This work was not set in this class.")
        old = seat.sheets.get(assignment.id)
        if old and old.work.revision > work.revision:
            return old.work
        if old and old.work == work:
            return None
        known = {one.record for tries in (old.work.tries if old else {}).values() for one in tries}
        try:
            standings = standings_of(work, old.standings if old else None)
        except Unreadable:
            sent = (one.record for tries in work.tries.values() for one in tries)
            seat.allowance.charge(sum(map(len, set(sent) - known)) / MOVES_A_MESSAGE)
            raise
        replayed = sum(one.replayed for tries in standings.values() for one in tries)
        seat.allowance.charge(replayed / MOVES_A_MESSAGE)
        seat.sheets[assignment.id], seat.active = Sheet(work, standings), self._clock()
        self._ledger.put(f"work:{seat.id}:{assignment.id}", work.to_json())
        return None

    def _add_seat(self, student: str, name: str, number: int) -> Seat:
        self.seats[student] = Seat(student, name, number, Allowance(*MESSAGES, self._clock()))
        return self.seats[student]

    def _forget(self, seat: Seat) -> None:
        self._ledger.put(f"student:{seat.id}", None)
        for assignment_id in self.assignments:
            self._ledger.put(f"work:{seat.id}:{assignment_id}", None)

    def _save_seat(self, seat: Seat) -> None:
        self._ledger.put(f"student:{seat.id}", json.dumps([seat.number, seat.name]))

    def _save_class(self) -> None:
        queries = [one.query for one in self.assignments.values()]
        fields = {"key": self.key, "id": self.id, "locked": self.locked, "erased": self.erased}
        self._ledger.put("class", json.dumps({**fields, "assignments": queries}))

    def _load(self, rows: dict[str, str]) -> None:
        # The class, then its students, and only then their work.
        for key, text in sorted(rows.items()):
            try:
                self._load_row(key, text)
            except (ValueError, LookupError, TypeError):
                _log.warning("The row %s of %s cannot be read.", key, self._ledger.path)
                self._unread.append(key)
        self.seats = dict(sorted(self.seats.items(), key=lambda item: item[1].number))
        if "class" in self._unread:
            raise Unreadable(
                f"{self._ledger.path} is damaged: move it away, or give another --file"
            )
        if "class" not in rows:
            self._save_class()

    def _load_row(self, key: str, text: str) -> None:
        match key.split(":"):
            case ["class"]:
                fields = json.loads(text)
                self.key, self.id, self.locked = fields["key"], fields["id"], fields["locked"]
                self.erased = fields["erased"]
                self.assignments = {a.id: a for a in map(read_assignment, fields["assignments"])}
            case ["removed", student]:
                self._removed.add(student)
            case ["student", student]:
                number, name = json.loads(text)
                self._add_seat(student, checked_name(name), int(number))
            case ["work", student, assignment_id]:
                self.seats[student].sheets[assignment_id] = Sheet(read_work(text))
            case _:
                raise LookupError(key)
