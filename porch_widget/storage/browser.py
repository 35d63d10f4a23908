"""Rows in a visitor's browser. Its other half is js/storage.ts, which lists the messages."""

from collections.abc import Callable
from itertools import count
from typing import Any

from ..text import tr
from .backend import Answer, Backend, overlaid
from .coroutines import Future
from .exercises import exercises_in_marks
from .rows import Changes, Query, Rows
from .upgrade import upgraded

Send = Callable[[dict[str, Any]], object]


class Browser(Backend):
    """A backend that is asked through `send` and answers through `receive`.

    The browser speaks first. Any request may go astray or be carried out twice, and any answer
    may come twice or be forged.
    """

    in_browser = True

    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send = send
        self._opening = Future[list[Rows]]()
        self._tickets = count(1)
        self._asked: dict[int, tuple[dict[str, object], Future[Answer | None]]] = {}
        """For each open ticket, the rows that have come so far, and who waits for them all."""

    async def opening(self) -> list[Rows]:
        return await self._opening

    def receive(self, message: object) -> None:
        match message:
            case {"type": "opening"} if self._opening.given:
                self._ask_again(list(self._asked))  # A page that was away did not hear these.
            case {"type": "opening"}:
                self._open(message)
            case {"type": "part", "ticket": int(ticket)} if ticket in self._asked:
                self._asked[ticket][0].update(_rows_in(message, "rows"))
            case {"type": "answer", "ticket": int(ticket)} if ticket in self._asked:
                self._answer(ticket, message)

    async def _transact(self, changes: Changes, query: Query) -> Answer | None:
        if not self._opening.given:
            await self._opening
            return None
        ticket, answer = next(self._tickets), Future[Answer | None]()
        self._asked[ticket] = {}, answer
        try:
            self._send({"ticket": ticket, "changes": changes, **query._asdict()})
        except Exception:  # The channel is the host's, and may fail in any way.
            self._asked.pop(ticket, None)
            return Answer({}, tr("The browser cannot be reached."))
        return await answer

    def _open(self, message: Any) -> None:
        self.trouble = self._trouble_in(message)
        changes = upgraded(_rows_in(message, "old"), self._tell_of_damage)
        changes |= exercises_in_marks(_rows_in(message, "marks"))
        self._held = changes | self._held
        rows = overlaid(_rows_in(message, "rows"), self._held)
        self._opening.give([_rows_in(message, "own"), rows])
        if changes:
            self.write(self._held)

    def _answer(self, ticket: int, message: Any) -> None:
        rows, answer = self._asked.pop(ticket)
        rows.update(_rows_in(message, "rows"))
        # Answers come in order, so earlier ones that have not come never will.
        self._ask_again([earlier for earlier in self._asked if earlier < ticket])
        whole = len(rows) == message.get("count", len(rows))
        answer.give(Answer(rows, self._trouble_in(message)) if whole else None)

    def _ask_again(self, tickets: list[int]) -> None:
        for _, answer in [self._asked.pop(ticket) for ticket in tickets]:
            answer.give(None)

    def _trouble_in(self, message: Any) -> str | None:
        fault = message.get("fault")
        if fault == "newer":
            return self.leave_untouched()
        if fault == "full":
            return tr("This browser's storage is full.")
        return tr("This browser's storage is blocked.") if fault else None


def _rows_in(message: Any, field: str) -> dict[str, object]:
    rows = message.get(field)
    if not isinstance(rows, dict):
        return {}
    return {key: text for key, text in rows.items() if isinstance(key, str)}
