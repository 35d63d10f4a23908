"""All of a store's games at once: which of them count, and resetting that.

A reset erases nothing. It is a row that lists the games which no longer count.
"""

import time

from ..protocol import Statistics
from .checks import compact_json, read_json
from .entry import Entry
from .rows import ANALYSIS, MISTAKES, RESET, Query
from .statistics import has_ended, standing, summarise
from .store import Store


async def statistics(store: Store, showing: str | None = None) -> Statistics:
    entries, resets = await with_resets(store)
    return {**summarise(_counting(entries, resets), showing), "can_undo_reset": bool(resets)}


async def standing_results(store: Store, showing: str | None = None) -> list[Entry]:
    """The results that the statistics are made of, oldest first."""
    return standing(_counting(*await with_resets(store)), showing)


async def reset(store: Store, showing: str | None = None) -> int:
    """Leave every result so far out of the statistics, and return how many. Raises `NotWritten`."""
    ended = [entry for entry in _counting(*await with_resets(store)) if has_ended(entry, showing)]
    listed = compact_json([entry.key for entry in ended]) if ended else None
    await store.backend.commit({f"{RESET}{time.time():017.6f}": listed})
    return len({entry.id for entry in ended})


async def undo_reset(store: Store) -> bool:
    """Take back the latest reset, if there is one. Raises `NotWritten`."""
    _, resets = await with_resets(store)
    if resets:
        await store.backend.commit({max(resets.values()): None})
    return bool(resets)


async def delete_game(store: Store, entry: Entry) -> None:
    """Remove a line, and all that was worked out from its try. Raises `NotWritten`."""
    worked_out = await store.backend.read(Query((ANALYSIS + entry.id, MISTAKES + entry.id)))
    await store.backend.commit(dict.fromkeys([entry.key, *worked_out]))


async def with_resets(store: Store) -> tuple[list[Entry], dict[str, str]]:
    """Every game, newest first; and by the key of each that is left out, the key of its reset."""
    entries, resets = await store.history(), dict[str, str]()
    for key, text in sorted((await store.backend.read(Query((RESET,)))).items(), reverse=True):
        try:
            resets |= dict.fromkeys(map(str, read_json(text)), key)
        except (ValueError, TypeError):
            store.backend.keep_aside({key: text})
    return entries, {key: resets[key] for e in entries if resets and (key := e.key) in resets}


def _counting(entries: list[Entry], resets: dict[str, str]) -> list[Entry]:
    return [entry for entry in entries if entry.counted and not (resets and entry.key in resets)]
