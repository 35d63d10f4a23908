"""What a store is made of: rows, each a key and a line of JSON. A key begins with its kind."""

from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from .checks import compact_json

VERSION = 3
"""Of the rows of these kinds; js/storage.ts has it too. A row of another kind is left alone."""

PLAYING, FINISHED = "playing:", "finished:"
SETTING, SLOT, DAY, RESET, DAMAGED = "setting:", "slot:", "day:", "reset:", "damaged:"
PUZZLE = "puzzle:"
"""One try at a puzzle. It never changes, so an import only has to add the rows that are missing."""
EXERCISE = "exercise:"
"""One of the lessons' exercises, which has been done. That never changes either."""
STUDY = "study:"
TAB = "tab:"
"""What one browser tab keeps for its own reloads, such as the study that is open."""
PICKER, CHOSEN = "picker:", "chosen:"
"""A choice of puzzles; and when the setting or choice, whose key comes next, was last made."""
ANALYSIS, MISTAKES = "analysis:", "mistakes:"
"""What was worked out from a game, whose id comes next. It is not exported, and goes with it."""

Rows = Mapping[str, object]
Changes = dict[str, str | None]
"""New texts by key. None removes a row."""


class Query(NamedTuple):
    """Which rows to read."""

    prefixes: tuple[str, ...] = ()
    newest: int = 0
    """How many of the latest finished games. Their texts begin with the time, which is indexed."""

    def admits(self, key: str) -> bool:
        return key.startswith(self.prefixes) or (self.newest > 0 and key.startswith(FINISHED))


def of_kind(kind: str, rows: Rows) -> dict[str, object]:
    return {key: text for key, text in rows.items() if key.startswith(kind)}


def set_aside(rows: Rows) -> Changes:
    """Changes that move unreadable rows to where nothing reads them."""
    changes: Changes = {}
    for key, text in rows.items():
        copy = compact_json([key, str(text)])
        changes |= {f"{DAMAGED}{crc32(copy.encode()):08x}": copy, key: None}
    return changes
