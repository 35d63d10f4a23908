"""A player's games, none of which is ever written over.

Each move writes the game under a new key, and removes the one row that it was made from. So no
writer needs to read first or to wait for another, and two that play on from the same row leave
two rows: both lines are kept.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple, Self

from ..klondike import Game
from ..klondike.record import MOST_MOVES, NewerFormat
from ..klondike.record_parts import RecordParts
from ..text import tr, tr_plural
from .backend import Backend
from .checks import compact_json, read_json
from .coroutines import start
from .entry import Entry, Reference, read_entries
from .rows import CHOSEN, DAY, FINISHED, PLAYING, SETTING, Changes, Query, Rows, of_kind
from .saved import SavedGame, checksum_in
from .settings import Settings
from .slots import Pointer, open_study_key, slot_key

_BRANCHED = tr(
    "This game has been played on at another table too. Both lines are kept in My games."
)


class Opening(NamedTuple):
    """What a table needs to know before it can choose its game."""

    settings: Settings
    layers: list[Rows]

    def pointers(self, slot: str) -> list[Pointer]:
        """Where a slot points: in this browser tab, if it has played there, and then for all."""
        found = (Pointer.read(rows.get(slot_key(slot))) for rows in self.layers)
        return [pointer for pointer in found if pointer]

    def open_study(self, slot: str) -> object:
        """What this browser tab noted of the study over that slot's table, if one was open."""
        return self.layers[0].get(open_study_key(slot))

    @property
    def own_days(self) -> dict[str, Reference]:
        """By a day's key, the line of its deal that this browser tab last had."""
        own = (row for rows in self.layers[:-1] for row in of_kind(DAY, rows).items())
        return {key: pointer.shown for key, text in own if (pointer := Pointer.read(text))}


class Store:
    """Settings, games and slots, in one backend. coroutines.py runs the methods that must wait."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.backend.close()

    async def open(self) -> Opening:
        layers = await self.backend.opening()
        return Opening(_settings_in(layers[-1]), layers)

    async def settings(self) -> Settings:
        return _settings_in(await self.backend.read(Query((SETTING,))))

    def save_settings(self, changes: Mapping[str, object]) -> None:
        """Each has a row of its own, so no other is touched, not even one from a later release."""
        self.save_choices({SETTING + name: compact_json(value) for name, value in changes.items()})

    def save_choices(self, texts: Mapping[str, str]) -> None:
        """With the time, by which an import tells the later of two choices."""
        now = compact_json(round(time.time(), 6))
        self.backend.write({**texts, **{CHOSEN + key: now for key in texts}})

    def save(self, saved: SavedGame, pointers: Mapping[str, Reference | None]) -> None:
        """Store a try as it stands. Each key in `pointers` comes to show it, with another waiting.

        Saving a game that was given up takes it up again, and takes back its loss.
        """
        if saved.game.move_count > MOST_MOVES:
            text = tr_plural(
                "Only a game's first {count} move is saved.",
                "Only a game's first {count} moves are saved.",
                MOST_MOVES,
            )
            self.backend.tell("too long", text, again=True)
            return
        old, new = saved.kept, saved.entry()
        changes: Changes = {}
        if old and old.record == new.record and old.status != "lost":
            new = old
        else:
            if old and not old.won:
                changes[old.key] = None
            if old and saved.win and new.won and saved.win.passes_through(new):
                new = saved.win.taking_in(old)
            changes[new.key] = new.to_json()
        _keep(saved, new)
        changes |= {key: Pointer(new.reference, to).to_json() for key, to in pointers.items()}
        if new is old:
            self.backend.write(changes)
        else:
            start(self._write_watching_other_tables(saved, changes))

    async def save_in_passing(self, saved: SavedGame) -> None:
        """Store the time, the help used and any copy made.

        If the game has moved on at another table, the help and the copy go with it.
        """
        if (kept := saved.kept) is None or kept.won:
            return
        lines = await self.entries(_lines_of([saved.id]))
        # If this table has moved meanwhile, that save had all of this.
        if saved.kept is None or saved.kept.key != kept.key:
            return
        now, changes = saved.entry(kept.status), Changes()
        for line in lines:
            if line.follows(kept) and not line.won:
                new = line.knowing(now)
                if line.key == kept.key:
                    saved.learn_from(line)
                    saved.kept = new = new._replace(seconds=max(now.seconds, line.seconds))
                changes |= {new.key: new.to_json()} if new != line else {}
        if changes:
            self.backend.write(changes)

    async def give_up(self, saved: SavedGame) -> None:
        """End a try as a loss, unless the game has moved on at another table."""
        if stored := await self._still_stored(saved):
            changes: Changes = {stored.key: None}
            if saved.win and saved.win.passes_through(stored):
                saved.win = saved.win.taking_in(stored)
                changes[saved.win.key] = saved.win.to_json()
            elif saved.begun:
                lost = saved.entry("lost").knowing(stored)
                if saved.game.move_count > MOST_MOVES:
                    lost = stored._replace(status="lost", name=lost.name, past=lost.past)
                saved.kept, changes[lost.key] = lost, lost.to_json()
            self.backend.write(changes)

    def forget_if_unplayed(self, saved: SavedGame) -> None:
        if saved.kept and saved.kept.status == "dealt":
            self.backend.write({saved.kept.key: None})
            saved.kept = None

    async def load(self, references: Sequence[Reference]) -> list[SavedGame]:
        """Those of these games that are stored: each at that line, or at what it has become."""
        if not references:
            return []
        entries = await self.entries(_lines_of(one.id for one in references))
        found = []
        for reference in references:
            own = [entry for entry in entries if entry.id == reference.id and entry.record]
            if (chosen := line_for(reference, own)) and (saved := self._replayed(chosen)):
                saved.win = chosen if chosen.won else next((e for e in own if e.won), None)
                saved.branched = len(own) > 1
                found.append(saved)
        return found

    async def load_one(self, reference: Reference) -> SavedGame | None:
        return next(iter(await self.load([reference])), None)

    async def load_pointed_at(self, key: str) -> SavedGame | None:
        pointer = Pointer.read((await self.backend.read(Query((key,)))).get(key))
        return await self.load_one(pointer.shown) if pointer else None

    async def own_try(self, game: Game) -> SavedGame | None:
        """`game` as a line of the player's own try, if it is one that is stored or was copied."""
        entries, loaded = await self.history(), RecordParts.of(game.record)
        for entry in entries:
            parts = entry.parts if entry.moves == game.move_count else None
            if parts and loaded and parts.passes_through(loaded):
                return await self.load_one(entry.reference)
        mark = checksum_in(game.record)
        source = next((entry for entry in entries if mark in entry.copies.split()), None)
        saved = await self.load_one(source.reference) if source else None
        if saved is None or saved.game.start != game.start:
            return None
        game.help_used |= saved.game.help_used
        saved.game, saved.kept, saved.branched = game, None, True
        return saved

    async def entry(self, reference: Reference) -> Entry | None:
        """That very line, if it is still stored."""
        entries = await self.entries(_lines_of([reference.id]))
        return next((entry for entry in entries if entry.reference == reference), None)

    async def history(self, finished: int | None = None) -> list[Entry]:
        """The games with a move, newest first: all under way, and all or some finished."""
        query = Query((PLAYING, FINISHED)) if finished is None else Query((PLAYING,), finished)
        return [entry for entry in await self.entries(query) if entry.status != "dealt"]

    async def entries(self, query: Query) -> list[Entry]:
        entries, damaged = read_entries(await self.backend.read(query))
        if damaged:
            self.backend.keep_aside(damaged)
        return sorted(entries, key=attrgetter("played"), reverse=True)

    async def _still_stored(self, saved: SavedGame) -> Entry | None:
        """The row of a game under way, if neither this table nor another has replaced it."""
        kept = saved.kept
        stored = await self.entry(kept.reference) if kept and not kept.finished else None
        return stored if stored and saved.kept and saved.kept.key == stored.key else None

    async def _write_watching_other_tables(self, saved: SavedGame, changes: Changes) -> None:
        """Another may have taken help in the row that this replaces, or begun a line of its own."""
        lines, _ = read_entries(await self.backend.read_then_write(_lines_of([saved.id]), changes))
        if (kept := saved.kept) is None:
            return
        for line in lines:
            if not kept.follows(line):
                if not saved.branched and line != saved.win:
                    saved.branched = True
                    self.backend.tell("branched", _BRANCHED, again=True)
            elif not kept.won or not line.follows(kept):
                kept = kept.knowing(line)
        if kept != saved.kept:
            saved.learn_from(kept)
            _keep(saved, kept)
            self.backend.write({kept.key: kept.to_json()})

    def _replayed(self, entry: Entry) -> SavedGame | None:
        try:
            return SavedGame.of(entry)
        except NewerFormat:
            self.backend.leave_untouched()
        except ValueError:
            self.backend.keep_aside({entry.key: entry.to_json()})
        return None


def line_for(reference: Reference, lines: Sequence[Entry]) -> Entry | None:
    """Of a try's lines, newest first: that one, else one that was made from it, else the newest."""
    return min(
        lines,
        key=lambda line: (line.reference != reference, not line.follows(reference)),
        default=None,
    )


def _keep(saved: SavedGame, entry: Entry) -> None:
    saved.kept = entry
    if entry.won:
        saved.win = entry


def _settings_in(rows: Rows) -> Settings:
    settings = Settings()
    for key, text in of_kind(SETTING, rows).items():
        with suppress(ValueError):  # A name or a value that only a later release knows.
            settings = settings.changed({key.removeprefix(SETTING): read_json(text)})
    return settings


def _lines_of(ids: Iterable[str]) -> Query:
    return Query(tuple(f"{kind}{id}:" for id in set(ids) for kind in (PLAYING, FINISHED)))
