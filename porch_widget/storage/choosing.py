"""Which store suits the host."""

import os

from .browser import BrowserStore, Send
from .store import MemoryStore, Store


def open_store(send: Send, save: bool = True) -> Store:
    """The store for this host. `send` carries a request to js/storage.ts, should there be any."""
    if not save:
        return MemoryStore()
    if under_voila():
        # All of Voila's visitors share the server's home folder.
        return BrowserStore(send)
    try:
        from .disk import SqliteStore
    except ImportError:  # Pyodide and some hand-built Pythons come without sqlite3.
        return BrowserStore(send)
    return SqliteStore()


def under_voila() -> bool:
    """Whether Voila started this kernel, for a visitor."""
    marks = ("VOILA_KERNEL_ID", "VOILA_PREHEAT", "VOILA_REQUEST_URL")
    server = os.environ.get("SERVER_SOFTWARE", "")
    return server.lower().startswith("voila") or any(mark in os.environ for mark in marks)
