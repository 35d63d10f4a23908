"""Changes that wait beside the SQLite file, each batch in a small file of its own.

A batch is safe from a kill as soon as its file is named, and writing one waits for no disk. Whoever
next opens the database takes in every batch before it does anything else. Batches are removed
oldest first once that is committed, so to take some of them in twice changes nothing.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from ..klondike.record import NewerFormat
from .checks import compact_json, read_json
from .rows import VERSION, Changes

_BATCH, _SUFFIX = "porch.move-", ".json"


class Spool:
    """One writer's access to the batches in a folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._name = os.urandom(6).hex()
        self._prefix = str(folder / _BATCH)
        self._draft = folder / f"porch.draft-{self._name}"
        self._last_writer = folder / "porch.writer"
        self._stamp = 0

    def sign(self) -> None:
        """Record that this writer is the last to have changed the store."""
        if not self.wrote_last():
            # Written in place, as ext4 waits for the disk when a file is emptied and filled again.
            self._last_writer.touch()
            with self._last_writer.open("r+b") as file:
                file.write(self._name.encode())

    def wrote_last(self) -> bool:
        try:
            return _read(self._last_writer, len(self._name)) == self._name.encode()
        except OSError:
            return False

    def add(self, changes: Changes) -> None:
        # Names give the order, so they must rise even if the clock is put back.
        self._stamp = max(self._stamp + 1, time.time_ns())
        try:
            _write(self._draft, compact_json({"version": VERSION, "changes": changes}).encode())
            batch = f"{self._prefix}{self._stamp:020}-{self._name}{_SUFFIX}"
            os.replace(self._draft, batch)  # noqa: PTH105 (see below)
        except OSError:
            with suppress(OSError):
                self._draft.unlink()
            raise

    def batches(self) -> list[Path]:
        """Oldest first."""
        # A listing may hold a file that was added meanwhile, and miss the one added before that.
        newest = max(self._names(), default=None)
        names = sorted(name for name in self._names() if name <= newest) if newest else []
        return [self._folder / name for name in names]

    def _names(self) -> list[str]:
        names = os.listdir(self._folder)  # noqa: PTH208 (names are all that is needed)
        return [name for name in names if name.startswith(_BATCH) and name.endswith(_SUFFIX)]


# Every move reads one file and writes another. Through `pathlib` and `open`, with their parsing and
# buffers, that takes twice as long.


def _read(path: Path, size: int) -> bytes:
    file = os.open(path, os.O_RDONLY)
    try:
        return os.read(file, size)
    finally:
        os.close(file)


def _write(path: Path, data: bytes) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
    try:
        while data:
            data = data[os.write(file, data) :]
    finally:
        os.close(file)


def changes_in(batches: list[Path]) -> Changes:
    """All that the batches change. One that a power cut has left unreadable changes nothing."""
    changes: Changes = {}
    for path in batches:
        try:
            batch = read_json(path.read_text("utf-8"))
        except (ValueError, FileNotFoundError):
            continue
        match batch:
            case {"version": int(version)} if version > VERSION:
                raise NewerFormat(f"{path.name} is of version {version}.")
            case {"changes": dict(own)} if all(isinstance(v, str | None) for v in own.values()):
                changes |= own
    return changes
