"""Reading version 1, in which a slot held its game, and a finished game left only its result."""

from collections.abc import Callable
from datetime import date
from zlib import crc32

from ..klondike import DECK, Unreadable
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
from .entry import Entry
from .rows import DAMAGED, SETTING, Changes, Rows, of_kind, set_aside
from .saved import SavedGame
from .slots import Pointer, day_key, slot_key

_OLD_RESULT, _OLD_GAME, _OLD_SETTINGS = "result:", "game:", "settings"

_RESULT_FIELDS = (
    *("ended", "id", "deal", "daily", "draw", "passes", "scoring"),
    *("home", "moves", "seconds", "score"),
)
_RESULT_CHECKS: dict[str, Check] = dict.fromkeys(_RESULT_FIELDS, lambda _: True)
_GAME_CHECKS: dict[str, Check] = {
    "record": lambda value: isinstance(value, str),
    "seconds": is_seconds,
    "daily": optional(is_day),
    "winnable": is_flag,
    "grade": optional(is_name),
    "id": is_name,
    "win_counted": is_flag,
}


def upgraded(rows: Rows, on_damage: Callable[[], object]) -> Changes:
    """Changes that put today's rows in the place of any of version 1.

    The new keys follow from the old rows, so two tabs that upgrade at once make each game once.
    """
    changes: Changes = {key: str(text) for key, text in of_kind(DAMAGED, rows).items()}
    results: dict[str, Entry] = {}
    for kind in (_OLD_SETTINGS, _OLD_RESULT, _OLD_GAME):
        for key, text in of_kind(kind, rows).items():
            try:
                value = read_json(text)
                if kind == _OLD_RESULT:
                    entry = entry_of_result(dict(zip(_RESULT_FIELDS, value, strict=True)))
                    results[entry.key], changes[entry.key] = entry, entry.to_json()
                elif kind == _OLD_GAME:
                    changes |= _game_rows(key.removeprefix(kind), value, results)
                else:
                    changes |= {SETTING + name: compact_json(one) for name, one in value.items()}
                changes[key] = None
            except (ValueError, TypeError, AttributeError):
                changes |= set_aside({key: text})
                on_damage()
    return changes


def entry_of_result(fields: object) -> Entry:
    """Raises `ValueError` unless `fields` are those of a sound result."""
    values = dict(checked(fields, _RESULT_CHECKS | {"ended": is_seconds}))
    status = "won" if values["home"] == len(DECK) else "lost"
    known = {"played": values.pop("ended"), "name": status, "status": status, "counted": True}
    return Entry.from_fields({**Entry._field_defaults, **known, **values})


def _game_rows(slot: str, fields: object, results: dict[str, Entry]) -> Changes:
    values = checked(fields, _GAME_CHECKS)
    if not is_name(slot):
        raise Unreadable("its slot has no name")
    record, day, counted = values.pop("record"), values.pop("daily"), not values.pop("win_counted")
    known = {"winnable": values.pop("winnable"), "grade": values.pop("grade"), "counted": counted}
    saved = SavedGame(read_record(record), daily=day and date.fromisoformat(day), **values)
    name = f"{crc32(saved.game.record.encode()):08x}"
    entry = saved.entry()._replace(name=name, **known).with_selection()
    win = results.get(entry._replace(name="won").key)
    if win and entry.won and win.moves == entry.moves:
        entry = win._replace(winnable=entry.winnable, grade=entry.grade, record=entry.record)
    pointers = [slot_key(slot), day_key(day, slot)] if day else [slot_key(slot)]
    return {
        entry.key: entry.to_json(),
        **dict.fromkeys(pointers, Pointer(entry.reference).to_json()),
    }
