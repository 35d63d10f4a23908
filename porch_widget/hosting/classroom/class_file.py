"""A live class on disk: keys and texts in one SQLite file, which one server holds at a time."""

import asyncio
import json
import sqlite3
from contextlib import suppress
from pathlib import Path

from ...klondike import Unreadable
from ...klondike.record import NewerFormat
from ...storage.database import make_durable

VERSION = 2
_APPLICATION = int.from_bytes(b"prcl")
"""Marks the file as a class's, so that no other database is written in by mistake."""


class NotSaved(OSError):
    """The disk refused. The changes are still held, and go with the next write."""


class ClassFile:
    """Changes are put at once and written in batches, so a room shares one wait for the disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held: dict[str, str | None] = {}
        self._puts = self._puts_saved = 0
        self._writing: asyncio.Task[None] | None = None
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds children's names and the teacher's secret.
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
        try:
            self._database = sqlite3.connect(
                path, timeout=0, isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise OSError(f"cannot open {path}: {error}") from None
        try:
            self._take_hold()
        except BaseException:
            self.close()
            raise

    def rows(self) -> dict[str, str]:
        try:
            return dict(self._database.execute("SELECT key, text FROM rows"))
        except sqlite3.Error as error:
            raise self._damaged(error) from None

    def put(self, key: str, text: str | None) -> None:
        """None removes the row."""
        self._held[key] = text
        self._puts += 1

    async def flush(self) -> None:
        """Return once all that has been put is on the disk. Raises `NotSaved`."""
        wanted = self._puts
        while self._puts_saved < wanted:
            self._writing = self._writing or asyncio.create_task(self._write_held())
            await asyncio.shield(self._writing)

    def close(self) -> None:
        self._database.close()

    def _take_hold(self) -> None:
        run = self._database.execute
        try:
            run("PRAGMA locking_mode = EXCLUSIVE")
            run("BEGIN EXCLUSIVE")
            if not run("SELECT 1 FROM sqlite_master").fetchone():
                run("CREATE TABLE rows (key TEXT PRIMARY KEY, text TEXT NOT NULL)")
                run(f"PRAGMA application_id = {_APPLICATION}")
            run("COMMIT")
            if run("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                raise Unreadable(f"{self.path} is no class's file, and has been left untouched")
            if run("PRAGMA user_version").fetchone()[0] > VERSION:
                raise NewerFormat(f"{self.path} is from a newer release: upgrade porch-widget")
            run(f"PRAGMA user_version = {VERSION}")
            # What is erased must be gone: overwritten in the file, and left in no journal.
            run("PRAGMA secure_delete = ON")
            run("PRAGMA journal_mode = TRUNCATE")
            make_durable(self._database)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise OSError(
                    f"another porch class is using {self.path}: stop it, or give another --file"
                ) from None
            raise self._damaged(error) from None

    def _damaged(self, error: sqlite3.Error) -> Unreadable:
        return Unreadable(
            f"cannot use {self.path} ({error}). It has been left untouched: "
            "move it away, or give another --file"
        )

    async def _write_held(self) -> None:
        batch, self._held, puts = self._held, {}, self._puts
        try:
            await asyncio.to_thread(self._write, batch)
            self._puts_saved = puts
        except sqlite3.Error as error:
            self._held = batch | self._held
            raise NotSaved(f"cannot write to {self.path}: {error}") from None
        finally:
            self._writing = None

    def _write(self, batch: dict[str, str | None]) -> None:
        # Row by row, this thread would wait for the busy server's leave to go on after each.
        changes = [json.dumps(batch)]
        with self._database as database:
            database.execute("BEGIN")
            each = "FROM json_each(?) WHERE value IS"
            database.execute(f"REPLACE INTO rows SELECT key, value {each} NOT NULL", changes)
            database.execute(f"DELETE FROM rows WHERE key IN (SELECT key {each} NULL)", changes)
