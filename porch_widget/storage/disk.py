"""The store in the user's data folder: one SQLite table of keys and values."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ..klondike.record import NewerFormat
from .store import RESULT, VERSION, Changes, Entries, Store

FILE_NAME = "porch.sqlite3"
PATIENCE = 5.0
"""Seconds to wait for another kernel's write."""
_PATIENCE_AFTER_FAILING = 0.02

_SCHEMA = "CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID"
_IS_RESULT = f"key GLOB '{RESULT}*'"
# The statements here are fixed, so a plain error means that the table is not as it was made.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_T = TypeVar("_T")


class _CutShort(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def data_folder() -> Path:
    """`PORCH_HOME`, or else the platform's place for a user's data."""
    if home := os.environ.get("PORCH_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path's own raises for ~unknown)
    from platformdirs import user_data_path

    return user_data_path("porch-widget", appauthor=False)


class SqliteStore(Store):
    """A store that any number of kernels may share. The file is opened on first use."""

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self.path = (folder or data_folder()).absolute() / FILE_NAME
        self._database: sqlite3.Connection | None = None
        self._opened: int | None = None
        """The inode of the open file, by which to tell that another has taken its place."""
        self._patience = PATIENCE

    def close(self) -> None:
        with self._lock:
            super().close()
            self._disconnect()

    def _read(self, key: str) -> object:
        return self._select("key = ?", key).get(key)

    def _write(self, changes: Changes) -> bool:
        return self._change(lambda database: _apply(database, changes))

    def _fetch_results(self, then: Callable[[Entries], object]) -> None:
        then(self._select(_IS_RESULT))

    def _clear_results(self) -> None:
        self._change(lambda database: database.execute(f"DELETE FROM entries WHERE {_IS_RESULT}"))

    def _select(self, condition: str, *values: str) -> Entries:
        def select(database: sqlite3.Connection) -> Entries:
            query = f"SELECT key, value FROM entries WHERE {condition}"
            return dict(database.execute(query, values))

        with self._lock:
            found = self._attempt(select) if self._writable else None
            return self._attempt_read_only(select) if found is None else found

    def _change(self, change: Callable[[sqlite3.Connection], object]) -> bool:
        def transaction(database: sqlite3.Connection) -> bool:
            with database:
                database.execute("BEGIN IMMEDIATE")
                _version(database)  # A newer release may have upgraded the file meanwhile.
                change(database)
            return True

        done = bool(self._attempt(transaction))
        if done and self._patience != PATIENCE:
            self._patience = PATIENCE
            self._disconnect()
        return done

    def _attempt(self, work: Callable[[sqlite3.Connection], _T]) -> _T | None:
        """What `work` returns, or None after a fault of which the player is told."""
        try:
            try:
                return work(self._connected())
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
                self._replace_damaged_file()
                return work(self._connected())
        except NewerFormat:
            self._leave_untouched()
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            self._tell_unsaved(f"{self.path} cannot be written ({cause})")
            # Waiting out a stuck lock at every move would make the table unplayable.
            self._patience = _PATIENCE_AFTER_FAILING
        self._disconnect()
        return None

    def _attempt_read_only(self, select: Callable[[sqlite3.Connection], Entries]) -> Entries:
        # Even a reader needs to make a file beside the database, unless it goes without locks.
        for mode in ("mode=ro", "mode=ro&immutable=1"):
            with (
                suppress(sqlite3.Error, NewerFormat),
                closing(self._open(f"{self.path.as_uri()}?{mode}")) as database,
            ):
                _version(database)
                return select(database)
        return {}

    def _connected(self) -> sqlite3.Connection:
        if self._database and self._opened == self._inode():
            return self._database
        self._disconnect()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._alone():
            return self._connect()

    def _connect(self) -> sqlite3.Connection:
        has_log = Path(f"{self.path}-wal").exists()
        self._database = database = self._open(self.path.as_uri())
        self._opened = self._inode()
        version = _version(database)
        # SQLite reads the missing end of a last page as zeros, and says nothing.
        page = database.execute("PRAGMA page_size").fetchone()[0]
        if not has_log and self.path.stat().st_size % page:
            raise _CutShort("the file is cut short")
        # With a write-ahead log a commit survives the process without waiting for the disk, and
        # a power cut can take the latest moves but not the file.
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        if version < VERSION:
            database.executescript(f"BEGIN; {_SCHEMA}; PRAGMA user_version = {VERSION}; COMMIT")
        return database

    def _open(self, uri: str) -> sqlite3.Connection:
        database = sqlite3.connect(
            uri, timeout=self._patience, isolation_level=None, check_same_thread=False, uri=True
        )
        database.text_factory = lambda data: data.decode(errors="backslashreplace")
        return database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Keep other kernels from making or moving the file: SQLite's lock, on an empty one."""
        path = self.path.with_suffix(".lock")
        if path.exists() and path.stat().st_size:
            os.truncate(path, 0)  # Whatever damaged the store may have written here too.
        with closing(self._open(path.as_uri())) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def _replace_damaged_file(self) -> None:
        with self._alone():
            if self._opened != self._inode():
                return  # Another kernel has seen to it.
            rescued = _readable_entries(self._database) if self._database else {}
            self._disconnect()
            stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
            aside = self.path.with_stem(f"damaged-{stamp}")
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
            self._tell("damaged", f"Your saved games were damaged. The file is kept as {aside}.")
            with self._connect() as database:
                database.execute("BEGIN IMMEDIATE")
                _apply(database, rescued)


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise NewerFormat(f"The store is of version {version}.")
    return version


def _apply(database: sqlite3.Connection, changes: Changes) -> None:
    for key, value in changes.items():
        if value is None:
            database.execute("DELETE FROM entries WHERE key = ?", (key,))
        else:
            clash = "IGNORE" if key.startswith(RESULT) else "REPLACE"
            database.execute(f"INSERT OR {clash} INTO entries VALUES (?, ?)", (key, value))


def _readable_entries(database: sqlite3.Connection) -> Changes:
    """All that can be reached from either end of a damaged table."""
    entries: Changes = {}
    for order in ("ASC", "DESC"):
        with suppress(sqlite3.Error):
            for key, value in database.execute(
                f"SELECT key, value FROM entries ORDER BY 1 {order}"
            ):
                if isinstance(key, str):
                    entries[key] = str(value)
    return entries
