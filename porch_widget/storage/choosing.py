"""Which store suits the host."""

import os

from .browser import Browser, Send
from .place import InMemory, Place
from .store import Store


def open_store(send: Send, save: bool = True) -> Store:
    """The store for this host. `send` carries a request to js/storage.ts, should there be any."""
    return Store(_lasting_place(send) if save else InMemory())


def _lasting_place(send: Send) -> Place:
    if under_voila():
        # All of Voila's visitors share the server's home folder.
        return Browser(send)
    try:
        from .disk import Disk
    except ImportError:  # Pyodide and some hand-built Pythons come without sqlite3.
        return Browser(send)
    return Disk()


def under_voila() -> bool:
    """Whether Voila started this kernel, for a visitor."""
    marks = ("VOILA_KERNEL_ID", "VOILA_PREHEAT", "VOILA_REQUEST_URL")
    server = os.environ.get("SERVER_SOFTWARE", "")
    return server.lower().startswith("voila") or any(mark in os.environ for mark in marks)
