"""A game as it is stored, listed and exported."""

from __future__ import annotations

import datetime
import json
from typing import Any, Literal, NamedTuple, get_args

from ..english import counted
from ..klondike import DECK, LAST_DEAL_NUMBER, Game, Rules, Unreadable
from ..klondike.record_reader import read_record
from ..klondike.rules import Scoring
from .checks import (
    Check,
    checked,
    compact_json,
    is_day,
    is_flag,
    is_name,
    is_seconds,
    one_of,
    optional,
    whole,
)
from .rows import FINISHED, PLAYING, Rows

Status = Literal["dealt", "playing", "stuck", "won", "lost"]
"""A game is "dealt" until its first move. It is stored for a reload's sake, and never listed."""

_BATCH = 250
_COLUMNS = tuple("1234567")
_LATEST_TIME = 32_000_000_000  # Windows has no local time after the year 3000.


class Reference(NamedTuple):
    """Names a stored game: its try, and the line of play as it stood after one move."""

    id: str
    name: str


class Entry(NamedTuple):
    """One line of play in one try at a deal. Entries sort from the oldest to the newest."""

    played: float
    """When the cards last moved, or the game was given up: seconds since 1970, UTC."""
    id: str
    name: str
    status: Status
    counted: bool
    """False for what is none of the player's results, such as a game loaded part-way."""
    deal: int | None
    daily: str | None
    draw: int
    passes: int | None
    scoring: Scoring | None
    home: int
    moves: int
    seconds: float
    score: int | None
    winnable: bool = False
    grade: str | None = None
    help: str | None = None
    """The kinds of help that it may have, with spaces between. None sets no limit."""
    record: str | None = None

    @property
    def game(self) -> Game | None:
        """A new copy of the game. None for a result from version 1, which kept no moves."""
        return None if self.record is None else read_record(self.record)

    @property
    def date(self) -> datetime.datetime:
        """When it was last played, in local time."""
        return datetime.datetime.fromtimestamp(min(self.played, _LATEST_TIME))

    @property
    def won(self) -> bool:
        return self.status == "won"

    @property
    def finished(self) -> bool:
        return self.status in ("won", "lost")

    @property
    def reference(self) -> Reference:
        return Reference(self.id, self.name)

    @property
    def key(self) -> str:
        return f"{FINISHED if self.finished else PLAYING}{self.id}:{self.name}"

    def allows(self, kind_of_help: str) -> bool:
        return self.help is None or kind_of_help in self.help.split()

    def starts_like(self, other: Entry) -> bool:
        """Whether both have a record, and the same start and rules."""
        return bool(self.record) and self._parts()[1:3] == other._parts()[1:3]

    def passes_through(self, other: Entry) -> bool:
        """Whether this line begins with the whole of the other."""
        own, others = ("".join(entry._parts()[4:5]) for entry in (self, other))
        # A card's letter alone sends it home, and with a digit to a column.
        rest = own.removeprefix(others)
        return self.starts_like(other) and rest != own and not rest.startswith(_COLUMNS)

    def is_on_cards_of(self, game: Game) -> bool:
        return self._parts()[1:2] == game.record.split("-")[1:2]

    def _parts(self) -> list[str]:
        """Its record's fields: version, start, rules, help used, moves and checksum."""
        return (self.record or "").split("-")

    def to_json(self) -> str:
        """The values without their names, which would double the size of a store."""
        return compact_json(self)

    @classmethod
    def from_fields(cls, fields: object) -> Entry:
        """Raises `ValueError` unless `fields` names a sound value for each field."""
        entry = cls(**checked(fields, _CHECKS))
        if (entry.scoring is None) != (entry.score is None):
            raise Unreadable("it must have both a scoring and a score, or neither")
        if entry.won != (entry.home == len(DECK)):
            raise Unreadable(f"its status cannot be {entry.status} with {entry.home} cards home")
        if entry.record is None and not entry.finished:
            raise Unreadable("a game under way must have a record")
        return entry

    def __repr__(self) -> str:
        deal = f"deal {self.deal}, " if self.deal else ""
        rules, moves = Rules(self.draw, self.passes, self.scoring), counted(self.moves, "move")
        return f"<Entry: {self.date:%Y-%m-%d %H:%M}, {deal}{rules}, {moves}, {self.status}>"


_CHECKS: dict[str, Check] = {
    "played": is_seconds,
    "id": is_name,
    "name": is_name,
    "status": one_of(*get_args(Status)),
    "counted": is_flag,
    "deal": optional(whole(1, LAST_DEAL_NUMBER)),
    "daily": optional(is_day),
    "draw": one_of(1, 3),
    "passes": one_of(None, 1, 3),
    "scoring": one_of(None, *get_args(Scoring)),
    "home": whole(0, len(DECK)),
    "moves": whole(0),
    "seconds": is_seconds,
    "score": optional(whole()),
    "winnable": is_flag,
    "grade": optional(is_name),
    "help": lambda value: value is None or (type(value) is str and len(value) <= 100),
    "record": lambda value: value is None or (type(value) is str and value.isascii()),
}


def read_entries(rows: Rows) -> tuple[list[Entry], Rows]:
    """The entries in these rows, and the rows that hold none."""
    keys, texts = list(rows), list(rows.values())
    entries: list[Entry] = []
    damaged = {}
    for first in range(0, len(keys), _BATCH):
        batch = slice(first, first + _BATCH)
        if sound := _all_at_once(texts[batch]):
            entries += sound
            continue
        for key, text in zip(keys[batch], texts[batch], strict=True):
            if alone := _all_at_once([text]):
                entries += alone
            else:
                damaged[key] = text
    return entries, damaged


def _all_at_once(texts: list[Any]) -> list[Entry] | None:
    """Much faster than one by one: a single parse, and each distinct value checked once."""
    try:
        entries = list(map(Entry._make, json.loads(f"[{','.join(texts)}]")))
        columns = zip(_CHECKS.values(), zip(*entries, strict=True), strict=True)
        sound = all(all(map(check, set(column))) for check, column in columns)
    except (ValueError, TypeError, RecursionError):
        return None
    playable = all(entry.record or entry.finished for entry in entries)
    return entries if sound and playable and len(entries) == len(texts) else None
