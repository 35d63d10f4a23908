"""The students of a live class and their work, kept in step with its file."""

import json
import secrets
from collections.abc import Callable, Iterable

from ...classroom.names import told_apart
from ...classroom.work import checked_name, read_work
from ...klondike import Unreadable
from .allowance import Allowance
from .ledger import Ledger
from .seat import Seat, Sheet, new_code

MESSAGES = 20, 4
"""From one student: so many at once, and then so many a second."""

_STORED = ("number", "name", "code", "sittings", "was_set", "formerly", "merged", "left")


class Register:
    def __init__(self, ledger: Ledger, clock: Callable[[], float]) -> None:
        self._ledger, self._clock = ledger, clock
        self.seats: dict[str, Seat] = {}
        """By id, in the order of joining."""
        self.by_sitting: dict[str, Seat] = {}
        self.removed: set[str] = set()
        """Sittings. They are kept so that an open page cannot put its student back."""
        self._holders: dict[tuple[str, str], Seat] = {}

    def names(self) -> dict[Seat, str]:
        """As the teacher sees them, no two alike."""
        names, taken = {}, set[str]()
        for seat in self.seats.values():
            names[seat] = told_apart(seat.name, taken)
            taken.add(names[seat].casefold())
        return names

    def find(self, student: str) -> Seat:
        if student not in self.seats:
            raise Unreadable("That student is no longer in the class.")
        return self.seats[student]

    def holder_of(self, assignment_id: str, sitting: str) -> Seat:
        """A browser's own student, unless the teacher has given that work to another."""
        return self._holders.get((assignment_id, sitting)) or self.by_sitting[sitting]

    def add(self, student: str, name: str, was_set: Iterable[str]) -> Seat:
        last = next(reversed(self.seats.values()), None)
        seat = Seat(student, name, last.number + 1 if last else 1, self._allowance())
        seat.was_set, seat.joined = list(was_set), self._clock()
        self.seats[student] = seat
        self.recode(seat)
        return seat

    def seat_at(self, sitting: str, seat: Seat) -> None:
        if old := self.by_sitting.get(sitting):
            old.sittings.remove(sitting)
            old.merged.pop(sitting, None)
            self.save(old)
        self.by_sitting[sitting] = seat
        seat.sittings.append(sitting)
        self.save(seat)

    def recode(self, seat: Seat) -> None:
        """Every code that the student had stops working."""
        taken = {code for one in self.seats.values() for code in one.codes}
        while seat.code in taken:
            seat.code = new_code()
        seat.merged = {sitting: [name, seat.code] for sitting, (name, _) in seat.merged.items()}
        self.save(seat)

    def rename(self, seat: Seat, name: str) -> None:
        if self._called(name := checked_name(name)) not in (None, seat):
            raise Unreadable(f"Another student is called {name}. If they are one, merge them.")
        seat.name, seat.formerly = name, []
        self.save(seat)

    def merge(self, other: Seat, seat: Seat) -> None:
        """`seat` keeps its name."""
        if other is not seat:
            seat.was_set = list(dict.fromkeys([*seat.was_set, *other.was_set]))
            seat.left, seat.active = seat.left and other.left, max(seat.active, other.active)
            seat.heard = seat.heard or other.heard
            for sitting in other.sittings[:]:
                seat.merged[sitting] = other.as_joined(sitting)
                self.seat_at(sitting, seat)
            for assignment_id, sitting in _parts_of(other):
                self.file(seat, self._taken(other, assignment_id, sitting))
            self.save(seat)
            self.remove(other)

    def split(self, parts: list[tuple[str, str]], name: str, set_now: str | None) -> None:
        """Give these works to the student of this name, who may be a new one.

        A browser goes with its work on the assignment that is set, or with the last that it had.
        """
        if not parts or not all(part in self._holders for part in parts):
            raise Unreadable("That work is no longer in the class.")
        new = self._called(name := checked_name(name))
        new = new or self.add(secrets.token_hex(8), name, filter(None, [set_now]))
        new.joined = None
        for assignment_id, sitting in parts:
            old = self._holders[assignment_id, sitting]
            self.file(new, self._taken(old, assignment_id, sitting))
            stays = assignment_id != set_now and any(sitting == s for _, s in _parts_of(old))
            if self.by_sitting.get(sitting) is old and not stays:
                code = old.as_joined(sitting)[1]
                self.seat_at(sitting, new)
                new.heard, new.active = old.heard, old.active
                if code not in old.codes and len(new.sittings) == 1:
                    new.code = code
                    self.save(new)

    def remove(self, seat: Seat, only: str | None = None) -> None:
        """Erase a student. With `only`, an assignment's id, their work on the others is kept."""
        for sitting in seat.sittings:
            del self.by_sitting[sitting]
            self.removed.add(sitting)
            self._ledger.put(f"removed:{sitting}", "{}")
        for assignment_id, sitting in _parts_of(seat):
            if only in (None, assignment_id):
                self._taken(seat, assignment_id, sitting)
        seat.sittings, seat.was_set, seat.merged = [], [], {}
        seat.left, seat.heard = True, None
        self.save(seat)
        if not any(map(seat.has_begun, seat.sheets)):
            for part in _parts_of(seat):
                self._taken(seat, *part)
            del self.seats[seat.id]
            self._ledger.put(f"student:{seat.id}", None)

    def erase(self) -> None:
        for seat in list(self.seats.values()):
            self.remove(seat)
        while self.removed:
            self._ledger.put(f"removed:{self.removed.pop()}", None)

    def file(self, seat: Seat, sheet: Sheet) -> None:
        self._hold(seat, sheet)
        work = sheet.work
        self._ledger.put(_key(seat, work.assignment.id, work.student), work.to_json())

    def save(self, seat: Seat) -> None:
        fields = {name: getattr(seat, name) for name in _STORED}
        self._ledger.put(f"student:{seat.id}", json.dumps(fields))

    def load(self, key: str, text: str) -> None:
        """A student's row must come before those of their work."""
        match key.split(":"):
            case ["removed", sitting]:
                self.removed.add(sitting)
            case ["student", student]:
                match json.loads(text):
                    case [number, name]:  # Version 1, when a student was a browser.
                        fields = {"number": number, "name": name, "sittings": [student]}
                    case stored:
                        fields = {name: stored[name] for name in _STORED}
                seat = Seat(student, allowance=self._allowance(), **fields)
                seat.name, seat.number = checked_name(seat.name), int(seat.number)
                self.seats[student] = seat
                self.by_sitting |= dict.fromkeys(seat.sittings, seat)
            case ["work", student, _, *_]:
                self._hold(self.seats[student], Sheet(read_work(text)))
            case _:
                raise LookupError(key)

    def _hold(self, seat: Seat, sheet: Sheet) -> None:
        assignment_id, sitting = sheet.work.assignment.id, sheet.work.student
        sheets = {**seat.sheets.get(assignment_id, {}), sitting: sheet}
        # In the order of the student's browsers, which a restart keeps, so a first try stays first.
        places = {one: at for at, one in enumerate(seat.sittings)}
        seat.sheets[assignment_id] = dict(
            sorted(sheets.items(), key=lambda p: places.get(p[0], -1))
        )
        self._holders[assignment_id, sitting] = seat

    def _taken(self, seat: Seat, assignment_id: str, sitting: str) -> Sheet:
        del self._holders[assignment_id, sitting]
        self._ledger.put(_key(seat, assignment_id, sitting), None)
        return seat.sheets[assignment_id].pop(sitting)

    def _called(self, name: str) -> Seat | None:
        names = self.names().items()
        return next((seat for seat, shown in names if shown.casefold() == name.casefold()), None)

    def _allowance(self) -> Allowance:
        return Allowance(*MESSAGES, self._clock())


def _key(seat: Seat, assignment_id: str, sitting: str) -> str:
    return f"work:{seat.id}:{assignment_id}" + f":{sitting}" * (sitting != seat.id)


def _parts_of(seat: Seat) -> list[tuple[str, str]]:
    return [(work, sitting) for work, sheets in seat.sheets.items() for sitting in sheets]
