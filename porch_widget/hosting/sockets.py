"""Lifting the system's limits on a server, such as the 512 sockets of Windows' `select`."""

import asyncio
import mimetypes
import select
import selectors
import sys
import time
from contextlib import suppress
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey

_SOCKETS_A_CALL = 512
_SECONDS_A_ROUND = 0.002


class BatchSelector(selectors.SelectSelector):
    """Watches any number of sockets, by asking about a batch at a time."""

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        keys = list(self.get_map().values())
        if len(keys) <= _SOCKETS_A_CALL:
            return super().select(timeout)
        starts = range(0, len(keys), _SOCKETS_A_CALL)
        batches = [keys[start : start + _SOCKETS_A_CALL] for start in starts]
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        # No call may wait, since another batch could become ready meanwhile.
        while not (ready := [found for batch in batches for found in _ready(batch)]):
            if time.monotonic() >= deadline:
                break
            time.sleep(_SECONDS_A_ROUND)
        return ready


def lift_socket_limit() -> None:
    """Where there is nothing better than `select`, give this thread a loop that has no limit."""
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        asyncio.set_event_loop(asyncio.SelectorEventLoop(BatchSelector()))


def prepare_system(open_files: int) -> None:
    # Windows takes these from its registry, which is often wrong, and browsers are strict.
    for ending, kind in {".css": "text/css", ".js": "text/javascript"}.items():
        mimetypes.add_type(kind, ending)
    if sys.platform != "win32":
        import resource

        # macOS allows 256 open files unless asked for more, which a few visitors use up.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < open_files:
            with suppress(ValueError, OSError):
                limit = min(open_files, most) if most > 0 else open_files
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, most))


def _ready(keys: list[SelectorKey]) -> list[tuple[SelectorKey, int]]:
    readers = [key.fd for key in keys if key.events & EVENT_READ]
    writers = [key.fd for key in keys if key.events & EVENT_WRITE]
    # Windows reports a connection that failed as an exception, and not as ready for writing.
    readable, writable, failed = select.select(readers, writers, writers, 0)
    events = dict.fromkeys(readable, EVENT_READ)
    for socket in (*writable, *failed):
        events[socket] = events.get(socket, 0) | EVENT_WRITE
    return [(key, events[key.fd]) for key in keys if key.fd in events]
