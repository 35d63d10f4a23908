"""A game under way, and the slots that hold one."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from datetime import date

from ..klondike import Game, Rules
from ..klondike.errors import quoted
from ..klondike.record_reader import read_record
from .checks import (
    Check,
    checked,
    compact_json,
    is_day,
    is_flag,
    is_name,
    is_seconds,
    optional,
    read_json,
)

_CHECKS: dict[str, Check] = {
    "record": lambda value: isinstance(value, str),
    "seconds": is_seconds,
    "daily": optional(is_day),
    "winnable": is_flag,
    "grade": optional(is_name),
    "id": is_name,
    "win_counted": is_flag,
}


@dataclass(slots=True)
class SavedGame:
    """One try at a deal. Another try, even at the same deal, is another `SavedGame`."""

    game: Game
    seconds: float = 0.0
    """Time at the table."""
    daily: date | None = None
    """The day whose deal this is."""
    winnable: bool = False
    """Whether the solver has won this deal under these rules."""
    grade: str | None = None
    id: str = field(default_factory=lambda: os.urandom(8).hex())
    """Follows the try to every table that resumes it, so that it counts once."""
    win_counted: bool = False
    """Set by the store, so that a win still on the table does not come back after a reset."""

    def to_json(self) -> str:
        return compact_json(
            {
                "record": self.game.record,
                "seconds": round(max(self.seconds, 0), 1),
                "daily": self.daily and self.daily.isoformat(),
                "winnable": self.winnable,
                "grade": self.grade,
                "id": self.id,
                "win_counted": self.win_counted,
            }
        )

    @classmethod
    def from_json(cls, text: object) -> SavedGame:
        """The saved game in `text`, replayed through the rules. Raises `Unreadable`."""
        values = checked(read_json(text), _CHECKS)
        game, day = read_record(values.pop("record")), values.pop("daily")
        return cls(game, daily=day and date.fromisoformat(day), **values)


def check_slot(name: object) -> None:
    """Raise `ValueError` unless `name` can name a slot."""
    if not is_name(name):
        raise ValueError(f"A slot's name is 1 to 100 printable characters, not {quoted(name)}.")


def rules_slot(rules: Rules) -> str:
    """The slot of a table that was opened with rules of its own."""
    return f"rules-{rules.draw}-{rules.passes or 'unlimited'}-{rules.scoring or 'unscored'}"
