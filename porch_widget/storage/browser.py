"""The store in a visitor's browser. Its other half is js/storage.ts, which lists the messages."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from .store import RESULT, Changes, Entries, Store

Send = Callable[[dict[str, Any]], object]
_Calls = list[Callable[[], object]]


class BrowserStore(Store):
    """A store that asks through `send` and is answered through `receive`.

    The browser speaks first, with its settings and saved games. Every request may be carried out
    twice, and any answer may come twice or be forged.
    """

    in_browser = True

    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send = send
        self._entries: dict[str, object] | None = None
        """All but the results; None until the browser has spoken."""
        self._awaiting_ready: _Calls = []
        self._awaiting_results: dict[int, Callable[[Entries], object]] = {}
        self._tickets = count(1)
        self._reset_due = False

    @property
    def ready(self) -> bool:
        return self._entries is not None

    def when_ready(self, then: Callable[[], object]) -> None:
        with self._lock:
            if not self.ready:
                self._awaiting_ready.append(then)
                return
        then()

    def receive(self, message: object) -> None:
        if not isinstance(message, dict):
            return
        entries = message.get("entries")
        entries = entries if isinstance(entries, dict) else {}
        entries = {key: value for key, value in entries.items() if _is_key(key)}
        calls: _Calls = []
        with self._lock:
            self._note_fault(message.get("fault"))
            match message:
                case {"type": "opening"}:
                    calls = self._open(entries)
                case {"type": "results", "ticket": int(ticket)} if ticket in self._awaiting_results:
                    results = {k: v for k, v in entries.items() if k.startswith(RESULT)}
                    calls = [partial(self._awaiting_results.pop(ticket), results)]
                case {"type": "unwritten"}:
                    self._take_back(entries)
        for call in calls:
            call()

    def _note_fault(self, fault: object) -> None:
        if fault == "newer":
            self._leave_untouched()
        elif fault == "full":
            self._tell_unsaved("this browser's storage is full")
        elif fault:
            self._tell_unsaved("this browser's storage is blocked")

    def _open(self, entries: dict[str, object]) -> _Calls:
        if self._entries is None:
            self._entries = entries
            if self._reset_due:
                self._clear_results()
            self._flush(self._unsaved)
        # A page that has just opened did not hear what was asked before.
        for ticket in list(self._awaiting_results):
            self._request("results", ticket=ticket)
        calls, self._awaiting_ready = self._awaiting_ready, []
        return calls

    def _take_back(self, unwritten: Entries) -> None:
        for key, value in unwritten.items():
            # A later move may have been sent since, and this one must not take its place.
            latest = key.startswith(RESULT) or (self._entries or {}).get(key) == value
            if latest and isinstance(value, str):
                self._unsaved.setdefault(key, value)

    def _request(self, kind: str, **fields: object) -> bool:
        try:
            self._send({"type": kind, **fields})
        except Exception:  # The channel is the host's, and may fail in any way.
            self._tell_unsaved("the browser cannot be reached")
            return False
        return True

    def _read(self, key: str) -> object:
        return (self._entries or {}).get(key)

    def _write(self, changes: Changes) -> bool:
        if self._entries is None:
            return False
        self._entries |= {k: v for k, v in changes.items() if not k.startswith(RESULT)}
        return self._request("write", entries=changes)

    def _fetch_results(self, then: Callable[[Entries], object]) -> None:
        with self._lock:
            ticket = next(self._tickets)
            self._awaiting_results[ticket] = then
            if self.ready:
                self._request("results", ticket=ticket)

    def _clear_results(self) -> None:
        self._reset_due = not self.ready
        if self.ready:
            self._request("reset")


def _is_key(key: object) -> bool:
    return isinstance(key, str) and key.isprintable()
