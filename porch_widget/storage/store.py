"""A player's games, none of which is ever written over.

Each move writes the game under a new key, and removes the one row that it was made from. So no
writer needs to read first or to wait for another, and two that play on from the same row leave
two rows: both lines are kept.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple, Self

from ..klondike.record import MOST_MOVES, NewerFormat
from .checks import compact_json, read_json
from .entry import Entry, Reference, read_entries
from .place import Place
from .rows import FINISHED, PLAYING, SETTING, Changes, Query, Rows, of_kind
from .saved import SavedGame
from .settings import Settings
from .slots import Pointer, slot_key
from .tasks import start

_BRANCHED = "This game has been played on at another table too. Both lines are kept in My games."


class Opening(NamedTuple):
    """What a table needs to know before it can choose its game."""

    settings: Settings
    layers: list[Rows]

    def pointers(self, slot: str) -> list[Pointer]:
        """Where a slot points: in this browser tab, if it has played there, and then for all."""
        found = (Pointer.read(rows.get(slot_key(slot))) for rows in self.layers)
        return [pointer for pointer in found if pointer]


class Store:
    """Settings, games and slots, in one place. tasks.py runs the methods that must wait."""

    def __init__(self, place: Place) -> None:
        self.place = place

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.place.close()

    async def open(self) -> Opening:
        layers = await self.place.opening()
        settings = Settings()
        for key, text in of_kind(SETTING, layers[-1]).items():
            with suppress(ValueError):  # A name or a value that only a later release knows.
                settings = settings.changed({key.removeprefix(SETTING): read_json(text)})
        return Opening(settings, layers)

    def save_settings(self, changes: Mapping[str, object]) -> None:
        """Each has a row of its own, so no other is touched, not even one from a later release."""
        self.place.write({SETTING + name: compact_json(value) for name, value in changes.items()})

    def save(self, saved: SavedGame, pointers: Mapping[str, Reference | None]) -> None:
        """Store a try as it stands. Each key in `pointers` comes to show it, with another waiting.

        Saving a game that was given up takes it up again, and takes back its loss.
        """
        if saved.game.move_count > MOST_MOVES:
            self.place.tell("unsaved", f"Only a game's first {MOST_MOVES:,} moves are saved.")
            return
        old, new = saved.kept, saved.entry()
        changes: Changes = {}
        if old and old.record == new.record and old.status != "lost":
            new = old
        else:
            if old and not old.won:
                changes[old.key] = None
            if saved.win and new.won and saved.win.passes_through(new):
                new = saved.win
            else:
                changes[new.key] = new.to_json()
        saved.kept = new
        if new.won:
            saved.win = new
        changes |= {key: Pointer(new.reference, to).to_json() for key, to in pointers.items()}
        if new is old:
            self.place.write(changes)
        else:
            start(self._write_watching_for_branches(saved, changes))

    async def save_in_passing(self, saved: SavedGame) -> None:
        """Store the time and the help used, unless the game has moved on at another table."""
        stored = await self._still_stored(saved)
        if stored and (now := saved.entry(stored.status)).moves == stored.moves:
            seconds = max(now.seconds, stored.seconds)
            saved.kept = stored._replace(seconds=seconds, record=now.record)
            self.place.write({stored.key: saved.kept.to_json()})

    async def give_up(self, saved: SavedGame) -> None:
        """End a try as a loss, unless the game has moved on at another table."""
        if stored := await self._still_stored(saved):
            changes: Changes = {stored.key: None}
            if saved.begun and not (saved.win and saved.win.passes_through(stored)):
                fits = saved.game.move_count <= MOST_MOVES
                saved.kept = saved.entry("lost") if fits else stored._replace(status="lost")
                changes[saved.kept.key] = saved.kept.to_json()
            self.place.write(changes)

    def forget_if_unplayed(self, saved: SavedGame) -> None:
        if saved.kept and saved.kept.status == "dealt":
            self.place.write({saved.kept.key: None})
            saved.kept = None

    async def load(self, references: Sequence[Reference]) -> list[SavedGame]:
        """Those of these games that are stored: each at that line, or else at its latest."""
        if not references:
            return []
        entries = await self.entries(_lines_of(one.id for one in references))
        found = []
        for reference in references:
            own = [entry for entry in entries if entry.id == reference.id and entry.record]
            chosen = next(
                (entry for entry in own if entry.reference == reference), own[0] if own else None
            )
            if chosen and (saved := self._replayed(chosen)):
                saved.win = chosen if chosen.won else next((e for e in own if e.won), None)
                saved.branched = len(own) > 1
                found.append(saved)
        return found

    async def load_one(self, reference: Reference) -> SavedGame | None:
        return next(iter(await self.load([reference])), None)

    async def load_pointed_at(self, key: str) -> SavedGame | None:
        pointer = Pointer.read((await self.place.read(Query((key,)))).get(key))
        return await self.load_one(pointer.shown) if pointer else None

    async def entry(self, reference: Reference) -> Entry | None:
        """That very line, if it is still stored."""
        entries = await self.entries(_lines_of([reference.id]))
        return next((entry for entry in entries if entry.reference == reference), None)

    async def history(self, finished: int | None = None) -> list[Entry]:
        """The games with a move, newest first: all under way, and all or some finished."""
        query = Query((PLAYING, FINISHED)) if finished is None else Query((PLAYING,), finished)
        return [entry for entry in await self.entries(query) if entry.status != "dealt"]

    async def entries(self, query: Query) -> list[Entry]:
        entries, damaged = read_entries(await self.place.read(query))
        if damaged:
            self.place.keep_aside(damaged)
        return sorted(entries, key=attrgetter("played"), reverse=True)

    async def _still_stored(self, saved: SavedGame) -> Entry | None:
        """The row of a game under way, if neither this table nor another has replaced it."""
        kept = saved.kept
        stored = await self.entry(kept.reference) if kept and not kept.finished else None
        return stored if stored and saved.kept and saved.kept.key == stored.key else None

    async def _write_watching_for_branches(self, saved: SavedGame, changes: Changes) -> None:
        rows = await self.place.read(_lines_of([saved.id]), after=changes)
        known = {entry.key for entry in (saved.kept, saved.win) if entry}
        if rows.keys() - known and not saved.branched:
            saved.branched = True
            self.place.tell("branched", _BRANCHED, again=True)

    def _replayed(self, entry: Entry) -> SavedGame | None:
        try:
            return SavedGame.of(entry)
        except NewerFormat:
            self.place.leave_untouched()
        except ValueError:
            self.place.keep_aside({entry.key: entry.to_json()})
        return None


def _lines_of(ids: Iterable[str]) -> Query:
    return Query(tuple(f"{kind}{id}:" for id in set(ids) for kind in (PLAYING, FINISHED)))
