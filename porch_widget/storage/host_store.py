"""Which store suits the host."""

import os
import sys

from .backend import Backend, InMemory
from .browser import Browser, Send
from .store import Store


def open_store(send: Send, save: bool = True) -> Store:
    """The store for this host. `send` carries a request to js/storage.ts, should there be any."""
    lasts = save and "PORCH_UNSAVED" not in os.environ
    return Store(_lasting_place(send) if lasts else InMemory())


def _lasting_place(send: Send) -> Backend:
    # All of Voila's visitors share the server's home folder, and Pyodide's is gone at a reload.
    if under_voila() or sys.platform == "emscripten":
        return Browser(send)
    try:
        from .disk import Disk
    except ImportError:  # Some hand-built Pythons come without sqlite3.
        return Browser(send)
    return Disk()


def under_voila() -> bool:
    """Whether Voila started this kernel, for a visitor."""
    marks = ("VOILA_KERNEL_ID", "VOILA_PREHEAT", "VOILA_REQUEST_URL")
    server = os.environ.get("SERVER_SOFTWARE", "")
    return server.lower().startswith("voila") or any(mark in os.environ for mark in marks)
