"""A try as a table holds it."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, field
from datetime import date

from ..dealer.grades import GRADES
from ..klondike import Game
from ..klondike.record_reader import read_record
from ..klondike.status import status_of
from .entry import Entry, Status


@dataclass(eq=False)
class SavedGame:
    """One try at a deal. Another try, even at the same deal, is another `SavedGame`."""

    game: Game
    seconds: float = 0.0
    """Time at the table."""
    daily: date | None = None
    """The day whose deal this is."""
    id: str = field(default_factory=lambda: os.urandom(8).hex())
    """Follows the try to every table that resumes it, so that it counts once."""
    counted: bool = True
    help: str | None = None
    kept: Entry | None = None
    """What this table last read or wrote of it."""
    win: Entry | None = None
    """Its latest win, which stays in the store whatever is undone afterwards."""
    branched: bool = False
    """Whether the try is known to have another line."""
    copies: str = ""
    """As in `Entry`."""
    writer: str = field(default_factory=lambda: os.urandom(4).hex())
    """Begins the name of each line that is saved from here."""

    @classmethod
    def of(cls, entry: Entry) -> SavedGame:
        """A stored game, replayed through the rules. Raises `Unreadable`."""
        game, day = read_record(entry.record or ""), entry.daily
        facts = date.fromisoformat(day) if day else None, entry.id, entry.counted, entry.help
        return cls(game, entry.seconds, *facts, entry, copies=entry.copies)

    @property
    def grade(self) -> str | None:
        return self.game.selection if self.game.selection in GRADES else None

    @property
    def begun(self) -> bool:
        """Whether a move was ever made, even if it was undone."""
        return bool(self.game.move_count or self.game.help_used.undos)

    def entry(self, status: Status | None = None) -> Entry:
        """The try as it stands now, under a name that no table has used."""
        game, kept = self.game, self.kept
        changes = kept.steps.get(self.writer, 0) if kept else 0
        entry = Entry(
            played=round(time.time(), 6),
            id=self.id,
            name=f"{self.writer}-{changes + 1}",
            status=status or (status_of(game) if self.begun or game.won else "dealt"),
            counted=self.counted and self.win is None,
            deal=game.deal.number if game.deal else None,
            daily=self.daily.isoformat() if self.daily else None,
            draw=game.rules.draw,
            passes=game.rules.passes,
            scoring=game.rules.scoring,
            home=game.position.cards_home,
            moves=game.move_count,
            seconds=round(max(self.seconds, 0), 1),
            score=game.score,
            winnable=game.selection is not None,
            grade=self.grade,
            help=self.help,
            record=game.record,
            copies=self.copies,
        )
        return entry.made_from(kept) if kept else entry

    def note_copy(self) -> None:
        """Remember its record as it stands, so that this try is known again if that is loaded."""
        self.copies = " ".join(sorted({*self.copies.split(), checksum_in(self.game.record)}))

    def learn_from(self, other: Entry) -> None:
        """Take on the help used and the copies that were counted for this try elsewhere."""
        if parts := other.parts:
            self.game.help_used |= parts.help_used
        self.copies = self.entry().knowing(other).copies


def checksum_in(record: str) -> str:
    return record.rpartition("-")[2]
