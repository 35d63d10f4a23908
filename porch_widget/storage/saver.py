"""The thread that commits moves a moment after they are made.

To start or even to wake a thread costs a move more than writing its file does. So a move only
leaves a mark, and the thread looks for one at intervals, until play has paused.
"""

import threading
import time
from collections.abc import Callable

COMMIT_AFTER = 0.2
"""The most seconds for which a move stays in the spool, where a power cut could lose it."""
LEAVE_AFTER = 60.0
"""Seconds with no move, after which the thread ends. The next move starts another."""


class Saver:
    def __init__(self, commit: Callable[[], None]) -> None:
        self._commit = commit
        self._is_due = False
        self._thread: threading.Thread | None = None
        self._closing = threading.Event()

    def commit_soon(self) -> None:
        self._is_due = True
        if self._thread:
            return
        self._thread = threading.Thread(target=self._watch, name="porch-saver", daemon=True)
        try:
            self._thread.start()
        except RuntimeError:  # No thread is to be had.
            self._thread = None
            self._commit_if_due()

    def close(self) -> None:
        """End the thread, and commit now."""
        self._closing.set()
        # Collecting a table closes it, on any thread.
        if (thread := self._thread) and thread is not threading.current_thread():
            thread.join()
        self._commit_if_due()

    def _watch(self) -> None:
        leave_at = time.monotonic() + LEAVE_AFTER
        try:
            while not self._closing.wait(COMMIT_AFTER):
                if self._commit_if_due():
                    leave_at = time.monotonic() + LEAVE_AFTER
                elif time.monotonic() >= leave_at:
                    break
        finally:
            self._thread = None
        # A move that came just before that line counted on this thread. `close` does its own.
        if not self._closing.is_set():
            self._commit_if_due()

    def _commit_if_due(self) -> bool:
        if not self._is_due:
            return False
        self._is_due = False
        self._commit()
        return True
