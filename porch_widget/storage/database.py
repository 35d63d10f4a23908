"""The SQLite file itself."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryDirectory

from ..klondike.record import NewerFormat
from .rows import VERSION, Changes

SCHEMA = "CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID"
LAST_KEY = "\U0010ffff"
JOURNALS = ("-journal", "-wal")


def connect(path: Path, lock_wait: float = 0) -> sqlite3.Connection:
    # By name, since SQLite refuses the URI of a network path such as \\school\home.
    database = sqlite3.connect(path, timeout=lock_wait, isolation_level=None)
    database.text_factory = methodcaller("decode", "utf-8", "backslashreplace")
    return database


def make_durable(database: sqlite3.Connection) -> None:
    """Have each commit outlast a power cut."""
    # A commit ends by deleting its journal, and only EXTRA waits for the disk to know of that.
    database.execute("PRAGMA synchronous = EXTRA")
    # On macOS a plain sync leaves the data in the drive's own cache.
    database.execute("PRAGMA fullfsync = ON")


def version_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise NewerFormat(f"The store is of version {version}.")
    return version


def rows_between(
    database: sqlite3.Connection, first: str = "", last: str = LAST_KEY, order: str = "ASC"
) -> Iterator[tuple[str, str]]:
    query = f"SELECT key, value FROM entries WHERE key >= ? AND key < ? ORDER BY key {order}"
    return database.execute(query, (first, last))


def apply(database: sqlite3.Connection, changes: Changes) -> None:
    for key, text in changes.items():
        if text is None:
            database.execute("DELETE FROM entries WHERE key = ?", (key,))
        else:
            database.execute("REPLACE INTO entries VALUES (?, ?)", (key, text))


def copy_file(path: Path, target: Path) -> None:
    """Copy a database, with any journal that is part of it."""
    shutil.copyfile(path, target)
    for suffix in JOURNALS:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{suffix}", f"{target}{suffix}")


@contextmanager
def scratch_copy(path: Path) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        copy_file(path, copy := Path(folder) / path.name)
        yield copy
