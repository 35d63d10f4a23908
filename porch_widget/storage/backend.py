"""Where rows are kept, and what happens when they cannot be."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from ..text import tr
from .coroutines import start
from .rows import SETTING, SLOT, Changes, Query, Rows, set_aside

OPENING = Query((SETTING, SLOT))
_PROBE = "probe"
NoticeKind = Literal["damaged", "newer", "too long", "branched"]


class Notice(NamedTuple):
    """Something that the player should be told."""

    kind: NoticeKind
    text: str


class Answer(NamedTuple):
    rows: Rows
    """As they were before the changes."""
    trouble: str | None = None
    """Why the changes were not made, if they were not."""


class NotWritten(ValueError):
    """A change that the player asked for could not be made. The message says why."""


class Backend(ABC):
    """Rows on a disk, in a browser or in memory, for one caller at a time.

    A fault never stops play. Changes are held in memory, where they can be read, and go with each
    later write until one is known to have been made.
    """

    in_browser = False

    def __init__(self) -> None:
        self.trouble: str | None = None
        """Why the latest request failed, if it did, as a sentence."""
        self.unsaved: str | None = None
        """Why the latest write failed, if it did."""
        self._held: Changes = {}
        self._shut: str | None = None
        self._notices: list[Notice] = []
        self._told: set[NoticeKind] = set()

    @abstractmethod
    async def _transact(self, changes: Changes, query: Query) -> Answer | None:
        """Read, and then make all of the changes or none. None if the request went astray."""

    def receive(self, message: object) -> None:  # noqa: B027
        """Take a message from js/storage.ts. Only the browser's backend has a use for one."""

    async def opening(self) -> list[Rows]:
        """The settings and pointers: first any that are one browser tab's own, last the shared."""
        return [await self.read(OPENING)]

    async def read(self, query: Query) -> Rows:
        rows = (await self._ask(query, None)).rows
        held = {key: text for key, text in self._held.items() if query.admits(key)}
        return overlaid(rows, held) if held else rows

    async def read_then_write(self, query: Query, changes: Changes) -> Rows:
        """The rows as they were stored just before these changes, with no writer in between."""
        self._held |= changes
        return (await self._ask(query, {})).rows

    def write(self, changes: Changes) -> None:
        start(self.read_then_write(Query(), changes))

    def try_writing(self) -> None:
        """Find out now whether saving works, and not only when there is something to lose."""
        self.write({_PROBE: "1"})

    async def commit(self, changes: Changes) -> None:
        """Make these changes now or never: raises `NotWritten`, and holds nothing back."""
        if trouble := (await self._ask(Query(), changes)).trouble:
            raise NotWritten(trouble)

    def close(self) -> None:
        """Try once more to write what is held. Later writes stay in memory."""
        if self._held:
            start(self._ask(Query(), {}))
        self._shut = self._shut or tr("The table is closed.")

    def take_notices(self) -> list[Notice]:
        notices, self._notices = self._notices, []
        return notices

    def tell(self, kind: NoticeKind, text: str, *, again: bool = False) -> None:
        if again or kind not in self._told:
            self._told.add(kind)
            self._notices.append(Notice(kind, text))

    def keep_aside(self, rows: Rows) -> None:
        self._tell_of_damage()
        self.write(set_aside(rows))

    def leave_untouched(self) -> str:
        """Write no more, since a newer release has been here. Returns that as a cause."""
        self._shut = tr("Your saved games come from a newer release.")
        self.tell(
            "newer",
            tr(
                "Your saved games come from a newer release, and have been left untouched. "
                "You can play, but nothing is saved until you upgrade porch-widget."
            ),
        )
        return self._shut

    def _tell_of_damage(self) -> None:
        text = tr("Some of what was saved could not be read. The damaged data has been kept aside.")
        self.tell("damaged", text)

    async def _ask(self, query: Query, changes: Changes | None) -> Answer:
        """Read, having first written all that is held and `changes`, unless those are None."""
        answer = None
        while answer is None:
            batch = {} if changes is None else self._held | changes
            answer = Answer({}, self._shut) if self._shut else await self._transact(batch, query)
        self.trouble = answer.trouble
        if batch:
            self.unsaved = answer.trouble
        if not answer.trouble:
            self._held = {k: v for k, v in self._held.items() if batch.get(k, "") != v}
        return answer


class InMemory(Backend):
    """Rows that last as long as their table."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: Rows = {}

    async def _transact(self, changes: Changes, query: Query) -> Answer:
        rows, self._rows = self._rows, overlaid(self._rows, changes)
        return Answer({key: text for key, text in rows.items() if query.admits(key)})


def overlaid(rows: Rows, changes: Changes) -> Rows:
    return {key: text for key, text in {**rows, **changes}.items() if text is not None}
