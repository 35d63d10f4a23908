"""Slots. A slot holds no game: it points at the one that its table last showed."""

from __future__ import annotations

import datetime
from typing import NamedTuple

from ..klondike import Rules
from ..klondike.errors import quoted
from .checks import compact_json, is_name, read_json
from .entry import Reference
from .rows import DAY, SLOT, TAB

MAIN, TODAY = "main", "today"


class Pointer(NamedTuple):
    shown: Reference
    waiting: Reference | None = None
    """A game that was left for the one shown, to be gone back to."""

    def to_json(self) -> str:
        return compact_json(self)

    @classmethod
    def read(cls, text: object) -> Pointer | None:
        """None for a damaged pointer too, which loses no game."""
        try:
            pairs = [pair for pair in read_json(text) if pair and all(map(is_name, pair))]
            return cls(*map(Reference._make, pairs))
        except (ValueError, TypeError):
            return None


def slot_key(slot: str) -> str:
    return f"{SLOT}{slot}"


def open_study_key(slot: str) -> str:
    return f"{TAB}study:{slot}"


def day_key(day: datetime.date | str, slot: str = TODAY) -> str:
    """Points at the latest try of a day's deal. Each day has its own, as a date can go back."""
    return f"{DAY}{day}:{slot}"


def check_slot(name: object) -> None:
    """Raise `ValueError` unless `name` can name a slot."""
    if not is_name(name):
        raise ValueError(f"A slot's name is 1 to 100 printable characters, not {quoted(name)}.")


def rules_slot(rules: Rules) -> str:
    """The slot of a table that was opened with rules of its own."""
    return f"rules-{rules.draw}-{rules.passes or 'unlimited'}-{rules.scoring or 'unscored'}"
