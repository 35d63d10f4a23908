"""The students of a live class and their work, kept in step with its file."""

import json
import secrets
from collections.abc import Callable, Iterable

from ...classroom.names import told_apart
from ...classroom.work import checked_name, read_work
from ...klondike import Unreadable
from ...text import tr
from .class_file import ClassFile
from .member import Member, Sheet, new_code
from .rate_limit import RateLimit

MESSAGES = 20, 4
"""From one student: so many at once, and then so many a second."""

_STORED = {
    **{name: name for name in ("number", "name", "code", "was_set", "formerly", "merged", "left")},
    "browsers": "sittings",
}
"""A member's fields, and their keys in the class file."""


class Register:
    def __init__(self, class_file: ClassFile, clock: Callable[[], float]) -> None:
        self._class_file, self._clock = class_file, clock
        self.members: dict[str, Member] = {}
        """By id, in the order of joining."""
        self.by_browser: dict[str, Member] = {}
        self.removed: set[str] = set()
        """Browsers. They are kept so that an open page cannot put its student back."""
        self._holders: dict[tuple[str, str], Member] = {}

    def names(self) -> dict[Member, str]:
        """As the teacher sees them, no two alike."""
        names, taken = {}, set[str]()
        for member in self.members.values():
            names[member] = told_apart(member.name, taken)
            taken.add(names[member].casefold())
        return names

    def find(self, student: str) -> Member:
        if student not in self.members:
            raise Unreadable(tr("That student is no longer in the class."))
        return self.members[student]

    def holder_of(self, assignment_id: str, browser: str) -> Member:
        """A browser's own student, unless the teacher has given that work to another."""
        return self._holders.get((assignment_id, browser)) or self.by_browser[browser]

    def add(self, student: str, name: str, was_set: Iterable[str]) -> Member:
        last = next(reversed(self.members.values()), None)
        member = Member(student, name, last.number + 1 if last else 1, self._rate_limit())
        member.was_set, member.joined = list(was_set), self._clock()
        self.members[student] = member
        self.recode(member)
        return member

    def admit_at(self, browser: str, member: Member) -> None:
        if old := self.by_browser.get(browser):
            old.browsers.remove(browser)
            old.merged.pop(browser, None)
            self.save(old)
        self.by_browser[browser] = member
        member.browsers.append(browser)
        self.save(member)

    def recode(self, member: Member) -> None:
        """Every code that the student had stops working."""
        taken = {code for one in self.members.values() for code in one.codes}
        while member.code in taken:
            member.code = new_code()
        member.merged = {
            browser: [name, member.code] for browser, (name, _) in member.merged.items()
        }
        self.save(member)

    def rename(self, member: Member, name: str) -> None:
        if self._called(name := checked_name(name)) not in (None, member):
            raise Unreadable(
                tr("Another student is called {name}. If they are one, merge them.", name=name)
            )
        member.name, member.formerly = name, []
        self.save(member)

    def merge(self, other: Member, member: Member) -> None:
        """`member` keeps its name."""
        if other is not member:
            member.was_set = list(dict.fromkeys([*member.was_set, *other.was_set]))
            member.left, member.active = (
                member.left and other.left,
                max(member.active, other.active),
            )
            member.heard = member.heard or other.heard
            for browser in other.browsers[:]:
                member.merged[browser] = other.as_joined(browser)
                self.admit_at(browser, member)
            for assignment_id, browser in _parts_of(other):
                self.file(member, self._taken(other, assignment_id, browser))
            self.save(member)
            self.remove(other)

    def split(self, parts: list[tuple[str, str]], name: str, set_now: str | None) -> None:
        """Give these works to the student of this name, who may be a new one.

        A browser goes with its work on the assignment that is set, or with the last that it had.
        """
        if not parts or not all(part in self._holders for part in parts):
            raise Unreadable(tr("That work is no longer in the class."))
        new = self._called(name := checked_name(name))
        new = new or self.add(secrets.token_hex(8), name, filter(None, [set_now]))
        new.joined = None
        for assignment_id, browser in parts:
            old = self._holders[assignment_id, browser]
            self.file(new, self._taken(old, assignment_id, browser))
            stays = assignment_id != set_now and any(browser == s for _, s in _parts_of(old))
            if self.by_browser.get(browser) is old and not stays:
                code = old.as_joined(browser)[1]
                self.admit_at(browser, new)
                new.heard, new.active = old.heard, old.active
                if code not in old.codes and len(new.browsers) == 1:
                    new.code = code
                    self.save(new)

    def remove(self, member: Member, only: str | None = None) -> None:
        """Erase a student. With `only`, an assignment's id, their work on the others is kept."""
        for browser in member.browsers:
            del self.by_browser[browser]
            self.removed.add(browser)
            self._class_file.put(f"removed:{browser}", "{}")
        for assignment_id, browser in _parts_of(member):
            if only in (None, assignment_id):
                self._taken(member, assignment_id, browser)
        member.browsers, member.was_set, member.merged = [], [], {}
        member.left, member.heard = True, None
        self.save(member)
        if not any(map(member.has_begun, member.sheets)):
            for part in _parts_of(member):
                self._taken(member, *part)
            del self.members[member.id]
            self._class_file.put(f"student:{member.id}", None)

    def erase(self) -> None:
        for member in list(self.members.values()):
            self.remove(member)
        while self.removed:
            self._class_file.put(f"removed:{self.removed.pop()}", None)

    def file(self, member: Member, sheet: Sheet) -> None:
        self._hold(member, sheet)
        work = sheet.work
        self._class_file.put(_key(member, work.assignment.id, work.student), work.to_json())

    def save(self, member: Member) -> None:
        fields = {key: getattr(member, name) for name, key in _STORED.items()}
        self._class_file.put(f"student:{member.id}", json.dumps(fields))

    def load(self, key: str, text: str) -> None:
        """A student's row must come before those of their work."""
        match key.split(":"):
            case ["removed", browser]:
                self.removed.add(browser)
            case ["student", student]:
                match json.loads(text):
                    case [number, name]:  # Version 1, when a student was a browser.
                        fields = {"number": number, "name": name, "browsers": [student]}
                    case stored:
                        fields = {name: stored[key] for name, key in _STORED.items()}
                member = Member(student, rate_limit=self._rate_limit(), **fields)
                member.name, member.number = checked_name(member.name), int(member.number)
                self.members[student] = member
                self.by_browser |= dict.fromkeys(member.browsers, member)
            case ["work", student, _, *_]:
                self._hold(self.members[student], Sheet(read_work(text)))
            case _:
                raise LookupError(key)

    def _hold(self, member: Member, sheet: Sheet) -> None:
        assignment_id, browser = sheet.work.assignment.id, sheet.work.student
        sheets = {**member.sheets.get(assignment_id, {}), browser: sheet}
        # In the order of the student's browsers, which a restart keeps, so a first try stays first.
        places = {one: at for at, one in enumerate(member.browsers)}
        member.sheets[assignment_id] = dict(
            sorted(sheets.items(), key=lambda p: places.get(p[0], -1))
        )
        self._holders[assignment_id, browser] = member

    def _taken(self, member: Member, assignment_id: str, browser: str) -> Sheet:
        del self._holders[assignment_id, browser]
        self._class_file.put(_key(member, assignment_id, browser), None)
        return member.sheets[assignment_id].pop(browser)

    def _called(self, name: str) -> Member | None:
        names = self.names().items()
        return next(
            (member for member, shown in names if shown.casefold() == name.casefold()), None
        )

    def _rate_limit(self) -> RateLimit:
        return RateLimit(*MESSAGES, self._clock())


def _key(member: Member, assignment_id: str, browser: str) -> str:
    return f"work:{member.id}:{assignment_id}" + f":{browser}" * (browser != member.id)


def _parts_of(member: Member) -> list[tuple[str, str]]:
    return [(work, browser) for work, sheets in member.sheets.items() for browser in sheets]
