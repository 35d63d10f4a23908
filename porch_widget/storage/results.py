"""All of a store's games at once: which of them count, resetting that, export and import.

A reset erases nothing. It is a row that lists the games which no longer count.
"""

import time
from collections import defaultdict

from .checks import compact_json, read_json
from .entry import Entry
from .export import read_export, write_export
from .rows import RESET, Changes, Query
from .statistics import Statistics, has_ended, summarise
from .store import Store


async def statistics(store: Store, showing: str | None = None) -> Statistics:
    entries, resets = await _as_counted(store), await _resets(store)
    figures = summarise([entry for entry in entries if entry.counted], showing)
    return figures | {"can_undo_reset": bool(resets)}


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
    return write_export(reversed(await _as_counted(store)))


async def import_games(store: Store, text: str) -> tuple[int, int]:
    """Merge in an exported file. Returns how many games it holds, and how many of them are new.

    Raises `Unreadable` or `NotWritten`, and then changes nothing.
    """
    incoming = read_export(text)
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
    await store.place.commit(changes)
    return len(incoming), new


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
