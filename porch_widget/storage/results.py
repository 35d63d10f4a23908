"""All of a store's games at once: which of them count, resetting that, export and import.

A reset erases nothing. It is a row that lists the games which no longer count.
"""

import time
from collections import defaultdict
from typing import NamedTuple

from .checks import compact_json, read_json
from .entry import Entry
from .export import is_try_at_puzzle, read_export, write_export
from .rows import ANALYSIS, MISTAKES, PUZZLE, RESET, Changes, Query
from .statistics import Statistics, has_ended, standing, summarise
from .store import Store


class Imported(NamedTuple):
    games: int
    """How many the file holds."""
    new_games: int
    new_puzzle_tries: int


async def statistics(store: Store, showing: str | None = None) -> Statistics:
    entries, resets = await _as_counted(store), await _resets(store)
    figures = summarise([entry for entry in entries if entry.counted], showing)
    return figures | {"can_undo_reset": bool(resets)}


async def standing_results(store: Store, showing: str | None = None) -> list[Entry]:
    """The results that the statistics are made of, oldest first."""
    return standing((entry for entry in await _as_counted(store) if entry.counted), showing)


async def reset(store: Store, showing: str | None = None) -> int:
    """Leave every result so far out of the statistics, and return how many. Raises `NotWritten`."""
    ended = [
        entry for entry in await _as_counted(store) if entry.counted and has_ended(entry, showing)
    ]
    listed = compact_json([entry.key for entry in ended]) if ended else None
    await store.place.commit({f"{RESET}{time.time():017.6f}": listed})
    return len({entry.id for entry in ended})


async def undo_reset(store: Store) -> bool:
    """Take back the latest reset, if there is one. Raises `NotWritten`."""
    resets = await _resets(store)
    if resets:
        await store.place.commit({max(resets): None})
    return bool(resets)


async def export_games(store: Store) -> str:
    return write_export(reversed(await _as_counted(store)), await _puzzle_tries(store))


async def import_games(store: Store, text: str) -> Imported:
    """Merge in an exported file. Raises `Unreadable` or `NotWritten`, and then changes nothing."""
    incoming, puzzles = read_export(text)
    tries = defaultdict(list)
    for entry in await store.history():
        tries[entry.id].append(entry)
    changes: Changes = {}
    counted_again: set[str] = set()
    new = 0
    for entry in incoming:
        lines = tries[entry.id]
        if same := [line for line in lines if _covers(line, entry)]:
            counted_again.update(line.key for line in same if entry.counted)
            continue
        changes |= {line.key: None for line in lines if _covers(entry, line)}
        changes[entry.key] = entry.to_json()
        lines.append(entry)
        new += 1
    for key, listed in (await _resets(store)).items():
        if listed & counted_again:
            rest = sorted(listed - counted_again)
            changes[key] = compact_json(rest) if rest else None
    new_puzzles = puzzles.keys() - await _puzzle_tries(store)
    await store.place.commit(changes | {key: puzzles[key] for key in new_puzzles})
    return Imported(len(incoming), new, len(new_puzzles))


async def delete_game(store: Store, entry: Entry) -> None:
    """Remove a line, and all that was worked out from its try. Raises `NotWritten`."""
    worked_out = await store.place.read(Query((ANALYSIS + entry.id, MISTAKES + entry.id)))
    await store.place.commit(dict.fromkeys([entry.key, *worked_out]))


async def _puzzle_tries(store: Store) -> dict[str, str]:
    rows = await store.place.read(Query((PUZZLE,)))
    return {key: str(rows[key]) for key in sorted(rows) if is_try_at_puzzle(key, rows[key])}


def _covers(line: Entry, other: Entry) -> bool:
    """Whether `other`, of the same try, adds nothing to `line`."""
    if other.record is None:
        return line.status == other.status
    if line.record and line.key == other.key:
        return True
    return line.passes_through(other) and (line.won or line.played >= other.played)


async def _as_counted(store: Store) -> list[Entry]:
    entries, left_out = await store.history(), set().union(*(await _resets(store)).values())
    if not left_out:
        return entries
    return [e._replace(counted=False) if e.key in left_out else e for e in entries]


async def _resets(store: Store) -> dict[str, set[str]]:
    resets = {}
    for key, text in (await store.place.read(Query((RESET,)))).items():
        try:
            resets[key] = set(map(str, read_json(text)))
        except (ValueError, TypeError):
            store.place.keep_aside({key: text})
    return resets
