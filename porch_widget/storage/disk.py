"""Rows in the user's data folder: one SQLite table, which any number of kernels may share.

The folder may be on a network, so the file is open only during a request and has a rollback
journal. A write-ahead log would need memory that is shared between the machines.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..klondike.record import NewerFormat
from ..text import tr
from .backend import Answer, Backend
from .batches import batches_in, changes_in, end_batching
from .database import LAST_KEY, apply, connect, make_durable, rows_between, scratch_copy, version_of
from .rescue import rescue, write_anew
from .rows import FINISHED, VERSION, Changes, Query, Rows
from .upgrade import upgraded

FILE_NAME = "porch.sqlite3"
LOCK_WAIT = 5.0
"""Seconds to wait for another kernel's write."""
_LOCK_WAIT_AFTER_FAILING = 0.02

_TIME, _IS_FINISHED = "CAST(substr(value, 2) AS REAL)", f"key GLOB '{FINISHED}*'"
_INDEX = f"CREATE INDEX IF NOT EXISTS by_time ON entries ({_TIME}) WHERE {_IS_FINISHED}"
_NEWEST = f"""SELECT key, value FROM entries INDEXED BY by_time
    WHERE {_IS_FINISHED} ORDER BY {_TIME} DESC LIMIT ?"""
# The statements here are fixed, so a plain error means that the table is not as it was made.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


class _CutShort(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def data_folder() -> Path:
    """`PORCH_HOME`, or else the platform's place for a user's data."""
    if home := os.environ.get("PORCH_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path's own raises for ~unknown)
    from platformdirs import user_data_path

    return user_data_path("porch-widget", appauthor=False)


class Disk(Backend):
    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self.path = (folder or data_folder()).absolute() / FILE_NAME
        self._lock_wait = LOCK_WAIT

    async def _transact(self, changes: Changes, query: Query) -> Answer:
        try:
            rows = self._rescuing(changes, query) if changes or self.path.exists() else {}
        except NewerFormat:
            return Answer({}, self.leave_untouched())
        except (sqlite3.Error, OSError) as error:
            # Waiting out a stuck lock at every move would make the table unplayable.
            self._lock_wait = _LOCK_WAIT_AFTER_FAILING
            cause = getattr(error, "strerror", None) or error
            # Translators: {cause} is the operating system's own message.
            trouble = tr("{file} cannot be written ({cause}).", file=self.path, cause=str(cause))
            return Answer(self._read_only(query), trouble)
        if changes:
            self._lock_wait = LOCK_WAIT
        return Answer(rows)

    def _rescuing(self, changes: Changes, query: Query) -> Rows:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._alone():
            if not self.path.exists():
                write_anew(self.path, {})
            try:
                return self._work_on(changes, query)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
            aside = rescue(self.path)
            self.tell(
                "damaged",
                tr("Your saved games were damaged. The file is kept as {file}.", file=aside),
            )
            return self._work_on(changes, query)

    def _read_only(self, query: Query) -> Rows:
        unreadable, batches = suppress(sqlite3.Error, OSError, NewerFormat), []
        with unreadable:
            if not (batches := batches_in(self.path.parent)) and self.path.exists():
                return self._query(self.path, {}, query)
        # Neither batches nor a file of an earlier version can be read without writing.
        with unreadable, scratch_copy(self.path) as copy:
            self._query(copy, changes_in(batches), Query())
            return self._query(copy, {}, query)
        return {}

    def _work_on(self, changes: Changes, query: Query) -> Rows:
        # In a commit of their own: a batch that outlived later changes would be laid over them.
        if batches := batches_in(self.path.parent):
            self._query(self.path, changes_in(batches), Query())
            for batch in batches:
                batch.unlink(missing_ok=True)
        return self._query(self.path, changes, query)

    def _query(self, path: Path, changes: Changes, query: Query) -> Rows:
        with closing(connect(path, self._lock_wait)) as database, database:
            version = version_of(database)
            if database.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
                self._give_up_log(database)
            # SQLite reads a last page's missing end as zeros, and an empty file as a new one.
            size, page = path.stat().st_size, database.execute("PRAGMA page_size").fetchone()[0]
            if (size % page or not size) and not Path(f"{path}-wal").exists():
                raise _CutShort("the file is cut short")
            make_durable(database)
            # What is deleted must be gone from the file, or a rescue would bring it back.
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE" if changes or version < VERSION else "BEGIN")
            if version < VERSION:
                self._upgrade(database, path)
            rows = dict(database.execute(_NEWEST, (query.newest,))) if query.newest else {}
            for prefix in query.prefixes:
                rows.update(rows_between(database, prefix, prefix + LAST_KEY))
            apply(database, changes)
            return rows

    def _give_up_log(self, database: sqlite3.Connection) -> None:
        """Version 1 kept a write-ahead log. It stays while a kernel of that release is open."""
        database.execute("PRAGMA busy_timeout = 0")
        with suppress(sqlite3.OperationalError):
            database.execute("PRAGMA journal_mode = DELETE")
        database.execute(f"PRAGMA busy_timeout = {self._lock_wait * 1000:.0f}")

    def _upgrade(self, database: sqlite3.Connection, path: Path) -> None:
        """Rows of version 2 stay as they are, and are brought up to date as they are read."""
        end_batching(path.parent)
        apply(database, upgraded(dict(rows_between(database)), self._tell_of_damage))
        database.execute(_INDEX)
        database.execute(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Keep other kernels from a file that may be replaced: SQLite's lock, on an empty one."""
        path = self.path.with_suffix(".lock")
        if path.exists() and path.stat().st_size:
            os.truncate(path, 0)  # Whatever damaged the store may have written here too.
        with closing(connect(path, self._lock_wait)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield
