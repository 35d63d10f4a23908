"""A record taken apart and put together again, without the cost of replaying it."""

from __future__ import annotations

from typing import NamedTuple

from .deals import Selection
from .moves import COLUMNS
from .record import SELECTIONS, HelpUsed, record_of
from .record_finder import FoundRecord

_COLUMNS = tuple(str(column) for column in range(1, COLUMNS + 1))


class RecordParts(NamedTuple):
    setup: str
    """The start and the rules, as they are spelled."""
    selection: Selection | None
    help_used: HelpUsed
    moves: str

    @classmethod
    def of(cls, record: str | None) -> RecordParts | None:
        """None unless the record is whole, of a known version, and on one line by itself."""
        found = FoundRecord(0, 0, record or "")
        if not (fields := found.fields) or not found.sound or fields[0] != record:
            return None
        setup = fields["body"].rsplit("-", 2)[0]
        return cls(setup, SELECTIONS[fields["selection"]], found.help_used, fields["moves"])

    @property
    def record(self) -> str:
        return record_of(*self)

    @property
    def start(self) -> str:
        return self.setup.partition("-")[0]

    def passes_through(self, other: RecordParts) -> bool:
        """Whether this game begins with the whole of the other."""
        # A card's letter alone sends it home, and with a digit to a column.
        onward = not self.moves[len(other.moves) :].startswith(_COLUMNS)
        return self.setup == other.setup and self.moves.startswith(other.moves) and onward
