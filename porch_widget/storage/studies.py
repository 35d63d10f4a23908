"""A player's studies. As with games, each change writes a new row and removes its forerunner.

So two tabs that change one study leave two rows, and neither's work is written over.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from typing import NamedTuple

from ..klondike.record import NewerFormat
from ..text import ENGLISH, in_language, tr
from .backend import Backend
from .checks import Check, checked, compact_json, is_name, is_seconds, read_json, whole
from .rows import STUDY, Changes, Query

VERSION = 1


def _is_text(value: object) -> bool:
    return isinstance(value, str)


_CHECKS: dict[str, Check] = {
    "version": whole(1),
    "id": is_name,
    "writer": is_name,
    "changes": lambda value: isinstance(value, dict) and all(map(whole(1), value.values())),
    "changed": is_seconds,
    "title": _is_text,
    "facts": lambda value: isinstance(value, list) and all(map(_is_text, value)),
    "text": _is_text,
}


class StoredStudy(NamedTuple):
    id: str
    """Follows from the study as it was first opened, so that opening that again finds this."""
    writer: str
    changes: dict[str, int]
    """For each writer, how many of its changes went into this row."""
    changed: float
    title: str
    facts: list[str]
    text: str

    @staticmethod
    def read(text: object) -> StoredStudy:
        """Raises `Unreadable`, or `NewerFormat`."""
        values = read_json(text)
        if isinstance(values, dict) and whole(VERSION + 1)(values.get("version")):
            raise NewerFormat(tr("A study comes from a newer release. Upgrade porch-widget first."))
        return StoredStudy(*map(checked(values, _CHECKS).__getitem__, StoredStudy._fields))

    def to_json(self) -> str:
        return compact_json({"version": VERSION, **self._asdict()})

    @property
    def key(self) -> str:
        return f"{STUDY}{self.id}:{self.writer}-{self.changes.get(self.writer, 0)}"

    def follows(self, other: StoredStudy) -> bool:
        """Whether it was made from that row, or is that row."""
        changes = other.changes.items()
        return self.id == other.id and all(self.changes.get(by, 0) >= n for by, n in changes)


def latest(rows: Iterable[StoredStudy]) -> list[StoredStudy]:
    """Those from which no other was made, the newest first."""
    kept: list[StoredStudy] = []
    for row in sorted(rows, key=lambda row: -sum(row.changes.values())):
        if not any(other.follows(row) for other in kept):
            kept.append(row)
    return sorted(kept, key=lambda row: -row.changed)


async def stored_studies(backend: Backend, id: str | None = None) -> list[StoredStudy]:
    return latest(await all_rows(backend, id))


async def all_rows(backend: Backend, id: str | None = None) -> list[StoredStudy]:
    rows = []
    for key, text in (await backend.read(Query((f"{STUDY}{id}:" if id else STUDY,)))).items():
        try:
            rows.append(StoredStudy.read(text))
        except NewerFormat:
            backend.tell("newer", tr("Some of your studies need a newer release of porch-widget."))
        except ValueError:
            backend.keep_aside({key: text})
    return rows


async def delete_study(backend: Backend, row: StoredStudy) -> None:
    """Raises `NotWritten`."""
    rows = await all_rows(backend, row.id)
    others = [other for other in latest(rows) if other.key != row.key]
    gone = (one for one in rows if not any(other.follows(one) for other in others))
    await backend.commit({one.key: None for one in gone})


class StudySaver:
    """Saves one study, as one table has it."""

    def __init__(self, backend: Backend, id: str, row: StoredStudy | None) -> None:
        self.id, self.row = id, row
        self._backend, self._writer = backend, os.urandom(4).hex()

    async def find(self) -> StoredStudy | None:
        return next(iter(await stored_studies(self._backend, self.id)), None)

    def save(self, title: str, facts: list[str], text: str) -> None:
        old, writer = self.row, self._writer
        title, facts = in_language(title, ENGLISH), in_language(facts, ENGLISH)
        changes = dict(old.changes) if old else {}
        changes[writer] = changes.get(writer, 0) + 1
        self.row = StoredStudy(self.id, writer, changes, round(time.time(), 3), title, facts, text)
        removed: Changes = {old.key: None} if old else {}
        self._backend.write({**removed, self.row.key: self.row.to_json()})

    def save_place(self, text: str) -> None:
        """Where the reader stands is no change, and makes no second row."""
        if self.row:
            self.row = self.row._replace(text=text)
            self._backend.write({self.row.key: self.row.to_json()})
