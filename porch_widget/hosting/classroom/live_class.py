"""A live class: who may join, what is set, and what comes in. It knows nothing of HTTP.

A student's page makes up a secret, whose hash names its browser. Only a student's code joins a new
browser to their work, so nobody can speak for another student, whatever name they give.
"""

import json
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any, Literal

from ...classroom.assignment import Assignment, read_assignment
from ...classroom.standings import standings_steps
from ...classroom.student_codes import as_written
from ...classroom.work import Work, checked_name, read_work
from ...klondike import Unreadable
from ...solver.steps import Steps
from ...text import tr, tr_plural
from .class_file import ClassFile
from .member import Member, Sheet
from .rate_limit import RateLimit
from .register import Register

MOST_STUDENTS = 500
MOST_ASSIGNMENTS = 50
MOST_BROWSERS = 200
"""Times that one student's code can be used."""
JOINS = 100, 20
"""From one address, which a whole school may share: so many at once, and then so many a second."""
GUESSES, ALL_GUESSES = (30, 0.2), (200, 1)
"""Likewise wrong codes, from one address and from all."""
MOVES_A_MESSAGE = 500
"""Replaying this many moves counts as one more message."""

_A_LESSON = 2 * 3600
_ERASURES_REMEMBERED = 20
_ADDRESSES_REMEMBERED = 2 * MOST_STUDENTS
_log = logging.getLogger("porch_widget")

Cause = Literal["ended", "removed", "locked", "full", "busy", "code"]


class Refused(Exception):
    """A sound message that is not taken. The page acts on the cause, and shows the words."""

    def __init__(self, cause: Cause, words: str) -> None:
        super().__init__(words)
        self.cause = cause


class LiveClass:
    """Each change is put in the class file. Whoever acknowledges it must first flush that."""

    def __init__(self, class_file: ClassFile, clock: Callable[[], float] = time.time) -> None:
        """The clock must run on while the computer sleeps, as it may between lessons."""
        self._class_file, self._clock = class_file, clock
        self.key, self.id = secrets.token_hex(16), secrets.token_hex(8)
        """The teacher's secret, and the class's public name."""
        self.locked = False
        self.erased: list[str] = []
        """The ids of classes whose work students' browsers should forget."""
        self.assignments: dict[str, Assignment] = {}
        """By id. The last is the one that is set."""
        self.register = Register(class_file, clock)
        self._set_at: float | None = None
        self._unread: list[str] = []
        self._by_address: dict[str, tuple[RateLimit, RateLimit]] = {}
        self._guesses = RateLimit(*ALL_GUESSES, clock())
        self._load(class_file.rows())

    @property
    def assignment(self) -> Assignment | None:
        return next(reversed(self.assignments.values()), None)

    def notice(self) -> dict[str, Any]:
        """What anyone may know. It holds nobody's name or work."""
        query = self.assignment.link_query if self.assignment else None
        return {"class": self.id, "assignment": query, "erased": self.erased}

    def hear_steps(self, secret: str, message: object, address: str) -> Steps[dict[str, Any]]:
        """Take a message from a student's page, and answer it."""
        match message:
            case {"class": str(class_id), "name": name, "work": str() | None as text, **flags}:
                name, code = checked_name(name), ""
            case {"class": str(class_id), "code": str(code), **flags}:
                name = text = None
            case _:
                raise Unreadable("A message must have a class, and a code or a name and a work.")
        browser, now = sha256(secret.encode()).hexdigest()[:16], self._clock()
        member = self._member_of(browser, class_id)
        member = member or (
            self._admit(name, browser, address) if name else self._let_in(code, browser, address)
        )
        if not member.rate_limit.take(now):
            raise Refused("busy", tr("This page is sending too fast."))
        if name and flags.get("rename") and name != member.name:
            member.take_name(name)
            self.register.save(member)
        if flags.get("active") or member.heard is None:
            member.active = now
        member.heard = None if flags.get("leaving") else now
        later = None
        if text is not None:
            sheet = yield from self._replayed(read_work(text), browser)
            # The teacher may have changed anything meanwhile.
            member = self._member_of(browser, class_id) or member
            later = self._file(sheet)
        others, offered = (
            member.for_browser(browser, self.assignment) if self.assignment else ([], [])
        )
        return {
            **self.notice(),
            "student": browser,
            "name": member.name,
            "code": member.as_joined(browser)[1],
            "later": later and later.to_json(),
            "others": [work.to_json() for work in others],
            "offered": [work.to_json() for work in offered],
        }

    def board(self, assignment_id: str = "") -> dict[str, Any]:
        now, assignment = self._clock(), self.assignments.get(assignment_id, self.assignment)
        return {
            "class": self.id,
            "locked": self.locked,
            "assignments": [
                {"id": one.id, "title": one.title, "query": one.link_query}
                for one in self.assignments.values()
            ],
            "showing": assignment and assignment.id,
            "tasks": list(map(assignment.title_of, assignment.tasks)) if assignment else [],
            "students": [
                {**_about(member, name), **member.row(assignment, now)}
                for member, name in self.register.names().items()
                if member.is_listed(assignment)
            ],
        }

    def students(self) -> dict[str, Any]:
        """Everyone, whenever they were here, and the browsers of those who were removed."""
        return {
            "students": [
                {
                    **_about(member, name),
                    "browsers": member.browsers,
                    "joinedAs": {one: member.as_joined(one)[0] for one in member.browsers},
                    "begun": list(filter(member.has_begun, self.assignments)),
                }
                for member, name in self.register.names().items()
            ],
            "removed": sorted(self.register.removed),
        }

    def works(self) -> list[Work]:
        """For each assignment in turn, those of all to whom it was set, under the board's names."""
        names = self.register.names()
        return [
            replace(work, name=name)
            for assignment in self.assignments.values()
            for member, name in names.items()
            if member.is_listed(assignment)
            for work in member.works(assignment)
        ]

    def set_work(self, query: str) -> None:
        """Work on earlier assignments is kept, and setting one again takes it up."""
        assignment, before, now = read_assignment(query), self.assignment, self._clock()
        if assignment.id not in self.assignments and len(self.assignments) >= MOST_ASSIGNMENTS:
            raise Refused(
                "full",
                tr_plural(
                    "A class keeps {count} assignment. Erase it first.",
                    "A class keeps {count} assignments. Erase it first.",
                    MOST_ASSIGNMENTS,
                ),
            )
        self.assignments.pop(assignment.id, None)
        self.assignments[assignment.id] = assignment
        for member in self.register.members.values():
            # Whoever joins as a lesson begins finds the last one's work still set, but not to them.
            if before and self._is_recent(member.joined) and not self._is_recent(self._set_at):
                member.was_set = [one for one in member.was_set if one != before.id]
            if not member.left and assignment.id not in member.was_set:
                member.was_set.append(assignment.id)
            member.active = now
            self.register.save(member)
        self._set_at = now
        self._save_class()

    def lock(self, locked: bool) -> None:
        self.locked = locked
        self._save_class()

    def erase(self) -> None:
        """Begin an empty class. The links stay the same."""
        self.register.erase()
        for key in self._unread:
            self._class_file.put(key, None)
        self.erased = [*self.erased, self.id][-_ERASURES_REMEMBERED:]
        self.id, self.locked = secrets.token_hex(8), False
        self.assignments, self._unread = {}, []
        self._save_class()

    def _is_recent(self, time: float | None) -> bool:
        return time is not None and self._clock() - time < _A_LESSON

    def _member_of(self, browser: str, class_id: str) -> Member | None:
        if class_id != self.id:
            raise Refused("ended", tr("This class has ended."))
        if browser in self.register.removed:
            raise Refused("removed", tr("Your teacher has taken you off the class list."))
        return self.register.by_browser.get(browser)

    def _admit(self, name: str, browser: str, address: str) -> Member:
        if self.locked:
            raise Refused("locked", tr("This class is closed to new students. Ask your teacher."))
        if len(self.register.members) >= MOST_STUDENTS:
            raise Refused(
                "full",
                tr_plural(
                    "This class is full: it takes {count} student.",
                    "This class is full: it takes {count} students.",
                    MOST_STUDENTS,
                ),
            )
        joins, _ = self._rate_limits_of(address)
        if not joins.take(self._clock()):
            raise Refused("busy", tr("Many are joining at once."))
        member = self.register.add(browser, name, list(self.assignments)[-1:])
        self.register.admit_at(browser, member)
        return member

    def _let_in(self, typed: str, browser: str, address: str) -> Member:
        limits = self._rate_limits_of(address)[1], self._guesses
        # The right code must wait too, or the wait would tell nothing against the wrong ones.
        if not all(ration.take(self._clock()) for ration in limits):
            raise Refused("busy", tr("Too many wrong codes have been tried. Wait a minute."))
        code, members = as_written(typed), self.register.members.values()
        member = next((one for one in members if code in one.codes and not one.left), None)
        if member is None:
            raise Refused(
                "code", tr("Nobody in this class has that code. Ask your teacher for yours.")
            )
        for ration in limits:
            ration.charge(-1)
        if len(member.browsers) >= MOST_BROWSERS:
            raise Refused(
                "full",
                tr_plural(
                    "A code can be used {count} time. Join by your name.",
                    "A code can be used {count} times. Join by your name.",
                    MOST_BROWSERS,
                ),
            )
        if code != member.code:
            member.merged[browser] = next(one for one in member.merged.values() if one[1] == code)
        self.register.admit_at(browser, member)
        return member

    def _rate_limits_of(self, address: str) -> tuple[RateLimit, RateLimit]:
        if len(self._by_address) > _ADDRESSES_REMEMBERED:
            self._by_address.clear()
        fresh = RateLimit(*JOINS, self._clock()), RateLimit(*GUESSES, self._clock())
        return self._by_address.setdefault(address, fresh)

    def _held(self, work: Work) -> Sheet | None:
        holder = self.register.holder_of(work.assignment.id, work.student)
        return holder.sheets.get(work.assignment.id, {}).get(work.student)

    def _replayed(self, work: Work, browser: str) -> Steps[Sheet]:
        if work.student != browser:
            raise Unreadable(tr("This is another student's work."))
        if work.assignment.id not in self.assignments:
            raise Unreadable(tr("This work was not set in this class."))
        old, rate_limit = self._held(work), self.register.by_browser[browser].rate_limit
        if old and (old.work.revision > work.revision or old.work == work):
            return Sheet(work)
        known = {one.record for tries in (old.work.tries if old else {}).values() for one in tries}
        try:
            standings = yield from standings_steps(work, old.replayed if old else None)
        except Unreadable:
            sent = (one.record for tries in work.tries.values() for one in tries)
            rate_limit.charge(sum(map(len, set(sent) - known)) / MOVES_A_MESSAGE)
            raise
        new = (one for tries in standings.values() for one in tries if one.record not in known)
        rate_limit.charge(sum(one.replayed for one in new) / MOVES_A_MESSAGE)
        return Sheet(work, standings)

    def _file(self, sheet: Sheet) -> Work | None:
        """Returns the browser's later work, if this was held up or the page has lost some."""
        work = sheet.work
        if (old := self._held(work)) and old.work.revision > work.revision:
            return old.work
        if not (old and old.work == work):
            holder = self.register.holder_of(work.assignment.id, work.student)
            self.register.file(holder, sheet)
            holder.active = self._clock()
        return None

    def _save_class(self) -> None:
        queries = [one.link_query for one in self.assignments.values()]
        fields = {"key": self.key, "id": self.id, "locked": self.locked, "erased": self.erased}
        self._class_file.put("class", json.dumps({**fields, "assignments": queries}))

    def _load(self, rows: dict[str, str]) -> None:
        register = self.register
        # The class, then its students, and only then their work.
        for key, text in sorted(rows.items()):
            try:
                self._load_class(text) if key == "class" else register.load(key, text)
            except (ValueError, LookupError, TypeError):
                _log.warning("The row %s of %s cannot be read.", key, self._class_file.path)
                self._unread.append(key)
        register.members = dict(sorted(register.members.items(), key=lambda item: item[1].number))
        if "class" in self._unread:
            raise Unreadable(
                f"{self._class_file.path} is damaged: move it away, or give another --file"
            )
        if "class" not in rows:
            self._save_class()
        self._upgrade([s for s in register.members.values() if rows[f"student:{s.id}"][0] == "["])

    def _load_class(self, text: str) -> None:
        fields = json.loads(text)
        self.key, self.id, self.locked = fields["key"], fields["id"], fields["locked"]
        self.erased = fields["erased"]
        self.assignments = {one.id: one for one in map(read_assignment, fields["assignments"])}

    def _upgrade(self, members: list[Member]) -> None:
        """Version 1 did not say to whom work was set: to all who joined before any who began it."""
        were_set = set(list(self.assignments)[-1:])
        for member in reversed(members):
            were_set |= member.sheets.keys()
            member.was_set = [one for one in self.assignments if one in were_set]
            self.register.recode(member)


def _about(member: Member, name: str) -> dict[str, Any]:
    return {"id": member.id, "name": name, "code": member.code, "formerly": member.formerly}
