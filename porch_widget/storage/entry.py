"""A game as it is stored, listed and exported."""

from __future__ import annotations

import datetime
import json
import re
from typing import Any, Literal, NamedTuple, get_args

from ..english import counted
from ..klondike import DECK, LAST_DEAL_NUMBER, Game, Rules, Unreadable
from ..klondike.deals import Selection
from ..klondike.record import SELECTIONS
from ..klondike.record_parts import RecordParts
from ..klondike.record_reader import read_record
from ..klondike.rules import Scoring
from ..text import tr, tr_plural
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
_STEP = re.compile(r"(\S+?)(?:-(\d{1,9}))?(?: |$)", re.ASCII)
_LATEST_TIME = 32_000_000_000  # Windows has no local time after the year 3000.


class Reference(NamedTuple):
    """Names a stored game: its try, and the line of play as it stood after one move."""

    id: str
    name: str


class Entry(NamedTuple):
    """One line of play in one try at a deal. Entries sort from the oldest to the newest.

    Which game it is follows from `id`, `name` and `past`, and never from its moves: two players can
    make the same moves, and an undo takes them away.
    """

    played: float
    """When the cards last moved, or the game was given up: seconds since 1970, UTC."""
    id: str
    name: str
    """The table that saved it, and how many changes that table has made: `3fa9c1d2-17`."""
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
    past: str = ""
    """The last name that it had at each other table, with spaces between."""
    copies: str = ""
    """The checksums of the records that the player has copied from it, with spaces between."""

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

    @property
    def parts(self) -> RecordParts | None:
        return RecordParts.of(self.record)

    @property
    def steps(self) -> dict[str, int]:
        """For each table, how many of its changes went into this line."""
        return _steps_in(f"{self.past} {self.name}")

    def follows(self, earlier: Entry | Reference) -> bool:
        """Whether this is that line, or was made from it by any moves, undos or giving up."""
        steps, before = self.steps, _steps_in(earlier.name).items()
        return self.id == earlier.id and all(steps.get(table, -1) >= n for table, n in before)

    def made_from(self, earlier: Entry) -> Entry:
        """This line, known to follow that one too."""
        steps = _steps_in(f"{self.past} {earlier.past} {earlier.name}")
        own = _steps_in(self.name)
        past = (f"{table}-{n}" for table, n in sorted(steps.items()) if n > own.get(table, -1))
        return self._replace(past=" ".join(past))

    def knowing(self, other: Entry) -> Entry:
        """This line, with the help used and the copies that another has counted for it."""
        copies = " ".join(sorted({*self.copies.split(), *other.copies.split()}))
        own, others = self.parts, other.parts
        if own is None or others is None:
            return self._replace(copies=copies)
        helped = own._replace(help_used=own.help_used | others.help_used)
        return self._replace(copies=copies, record=self.record if helped == own else helped.record)

    def taking_in(self, line: Entry) -> Entry:
        """This win, in place of a line that it passes through. Later help is not its own."""
        return (self if line.follows(self) else self.knowing(line)).made_from(line)

    def passes_through(self, other: Entry) -> bool:
        """Whether this line's moves begin with all of the other's."""
        own, others = self.parts, other.parts
        return own is not None and others is not None and own.passes_through(others)

    def is_on_cards_of(self, game: Game) -> bool:
        own, others = self.parts, RecordParts.of(game.record)
        return own is not None and others is not None and own.start == others.start

    def with_selection(self) -> Entry:
        """Before version 3 a record did not say how its deal was picked, but its entry did."""
        selection: Selection | None = "daily" if self.daily else "winnable"
        selection = next(
            (one for one in SELECTIONS.values() if one and one == self.grade), selection
        )
        if not self.winnable or (parts := self.parts) is None or parts.selection:
            return self
        return self._replace(record=parts._replace(selection=selection).record)

    def to_json(self) -> str:
        """The values without their names, which would double the size of a store."""
        return compact_json(self)

    @classmethod
    def from_fields(cls, fields: object) -> Entry:
        """Raises `ValueError` unless `fields` names a sound value for each field."""
        entry = cls(**checked(fields, _CHECKS))
        if (entry.scoring is None) != (entry.score is None):
            raise Unreadable(tr("it must have both a scoring and a score, or neither"))
        if entry.won != (entry.home == len(DECK)):
            raise Unreadable(
                tr_plural(
                    "its status cannot be {status} with {count} card home",
                    "its status cannot be {status} with {count} cards home",
                    entry.home,
                    status=entry.status,
                )
            )
        if entry.record is None and not entry.finished:
            raise Unreadable(tr("a game under way must have a record"))
        return entry

    def __repr__(self) -> str:
        deal = f"deal {self.deal}, " if self.deal else ""
        rules, moves = Rules(self.draw, self.passes, self.scoring), counted(self.moves, "move")
        return f"<Entry: {self.date:%Y-%m-%d %H:%M}, {deal}{rules}, {moves}, {self.status}>"


def _steps_in(names: str) -> dict[str, int]:
    """A name from before version 3 has no count, and stands for a table that saved once."""
    steps: dict[str, int] = {}
    for table, count in _STEP.findall(names):
        steps[table] = max(steps.get(table, 0), int(count or 0))
    return steps


def _is_words(value: object) -> bool:
    return type(value) is str and value.isprintable()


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
    "past": _is_words,
    "copies": _is_words,
}
_FIELDS_OF_VERSION_2 = Entry._fields.index("past")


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
        rows = json.loads(f"[{','.join(texts)}]")
        older = [len(row) == _FIELDS_OF_VERSION_2 for row in rows]
        entries = [
            Entry._make([*row, *("", "") * old]) for row, old in zip(rows, older, strict=True)
        ]
        columns = zip(_CHECKS.values(), zip(*entries, strict=True), strict=True)
        sound = all(all(map(check, set(column))) for check, column in columns)
    except (ValueError, TypeError, RecursionError):
        return None
    playable = all(entry.record or entry.finished for entry in entries)
    if not (sound and playable and len(entries) == len(texts)):
        return None
    return [one.with_selection() if old else one for one, old in zip(entries, older, strict=True)]
