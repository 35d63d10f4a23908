"""The file that carries a player's games to another computer."""

from collections.abc import Iterable, Mapping
from itertools import starmap
from typing import NamedTuple

from ..klondike import Unreadable
from ..klondike.record import NewerFormat, checksum
from .checks import compact_json, is_name, read_json, whole
from .entry import Entry
from .rows import PUZZLE
from .upgrade import entry_of_result

EXPORT_FORMAT = "porch-widget results"
"""As in version 1, so that its release asks for an upgrade and does not call the file foreign."""
EXPORT_VERSION = 2
LONGEST_IMPORT = 50_000_000
"""Characters: some 90,000 games."""
_LONGEST_TRY = 2000


class Export(NamedTuple):
    games: list[Entry]
    puzzles: dict[str, str]
    """The rows of the tries at puzzles, as they are stored."""


def write_export(entries: Iterable[Entry], puzzles: Mapping[str, str] | None = None) -> str:
    rows = ",\n".join(compact_json(entry._asdict()) for entry in entries)
    head = f'"format":"{EXPORT_FORMAT}","version":{EXPORT_VERSION}'
    tries = f',"puzzles":{compact_json(puzzles)}' if puzzles else ""
    return f'{{{head},"games":[\n{rows}\n]{tries}}}\n'


def read_export(text: str) -> Export:
    """What an exported file holds. Raises `Unreadable` unless all of it is sound."""
    if isinstance(text, str):
        if len(text) > LONGEST_IMPORT:
            raise Unreadable(f"This file is too large: over {LONGEST_IMPORT:,} characters.")
        text = text.removeprefix("\ufeff")
    try:
        export = read_json(text)
    except Unreadable as error:
        raise Unreadable(f"This is not a file of exported games: {error}.") from None
    if not isinstance(export, dict) or export.get("format") != EXPORT_FORMAT:
        raise Unreadable("This is not a file of games exported by porch-widget.")
    version = export.get("version")
    if whole(EXPORT_VERSION + 1)(version):
        raise NewerFormat("These games come from a newer release. Upgrade porch-widget first.")
    section, read = ("results", entry_of_result) if version == 1 else ("games", _entry_of_game)
    rows = export.get(section)
    if not whole(1)(version) or not isinstance(rows, list):
        raise Unreadable("This file is damaged: it lacks its version or its list of games.")
    entries: list[Entry] = []
    try:
        for row in rows:
            entries.append(read(row))
    except ValueError as error:
        cause = str(error).rstrip(".")
        raise Unreadable(f"Game {len(entries) + 1} in this file is damaged: {cause}.") from None
    tries = export.get("puzzles", {})
    if not isinstance(tries, dict) or not all(starmap(is_try_at_puzzle, tries.items())):
        raise Unreadable("The tries at puzzles in this file are damaged.")
    return Export(entries, tries)


def is_try_at_puzzle(key: str, text: object) -> bool:
    """Whether a row has the shape of one. What it says is for the trainer to read."""
    is_line = isinstance(text, str) and len(text) <= _LONGEST_TRY and text.isprintable()
    return is_line and key.startswith(PUZZLE) and is_name(key)


def _entry_of_game(fields: object) -> Entry:
    """Replaying thousands of games would hold up the table, so each waits until it is opened."""
    entry = Entry.from_fields(fields)
    if entry.record is not None:
        body, _, check = entry.record.partition("-")[2].rpartition("-")
        if check != checksum(body):
            raise Unreadable("its record does not match its checksum")
    return entry
