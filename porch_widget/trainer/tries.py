"""A try at a puzzle, as it is stored. Rows are only ever added, so tabs and imports just merge."""

import secrets
from typing import NamedTuple

from ..storage.checks import (
    checked,
    compact_json,
    is_flag,
    is_name,
    one_of,
    optional,
    read_json,
    whole,
)
from ..storage.rows import PUZZLE, Changes, Rows

VERSION = 1
_LATEST_TIME = 32_000_000_000_000  # Windows has no local time after the year 3000.
_CHECKS = {
    "version": one_of(VERSION),
    "time": whole(0, _LATEST_TIME),
    "puzzle": is_name,
    "theme": optional(is_name),
    "rating": optional(whole(0, 4000)),
    "solved": is_flag,
}


class Try(NamedTuple):
    time: int
    """Milliseconds since 1970, UTC."""
    puzzle: str
    theme: str | None
    rating: int | None
    """The puzzle's, at that time. None for one of the player's own mistakes, which is not rated."""
    solved: bool

    def as_row(self) -> Changes:
        key = f"{PUZZLE}{self.time}:{secrets.token_hex(3)}"
        return {key: compact_json({"version": VERSION, **self._asdict()})}


def read_tries(rows: Rows) -> list[Try]:
    """Oldest first. A row that is damaged, or from a later release, is left where it is."""
    tries = []
    for key in sorted(rows):
        try:
            fields = checked(read_json(rows[key]), _CHECKS)
        except ValueError:
            continue
        tries.append(Try(*(fields[name] for name in Try._fields)))
    return sorted(tries, key=lambda one: one.time)
