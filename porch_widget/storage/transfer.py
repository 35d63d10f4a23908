"""Exporting a store, and merging an export into one.

An import only adds to what a store knows, so files may come in any order, and more than once.
"""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from .checks import compact_json, is_seconds, read_json
from .entry import Entry
from .export import (
    Export,
    ExportedLine,
    is_choice,
    is_exercise,
    is_pointer,
    is_try_at_puzzle,
    write_export,
)
from .results import with_resets
from .rows import CHOSEN, DAY, EXERCISE, PICKER, PUZZLE, SETTING, SLOT, Changes, Query, Rows
from .slots import Pointer
from .store import Store, line_for
from .studies import latest, stored_studies


class Imported(NamedTuple):
    games: int
    """How many the file holds."""
    new_games: int
    """Those that were not here as they now stand."""
    new_puzzle_tries: int
    new_exercises: int
    new_studies: int


async def export_games(store: Store) -> list[str]:
    """All that the player has, as the text of one file, or of several if it is very much."""
    contents = await _contents(store)
    # One damaged record would have the whole file refused.
    whole = [line for line in contents.games if line.entry.parts or not line.entry.record]
    return write_export(contents._replace(games=whole))


async def import_games(store: Store, file: Export) -> Imported:
    """Merge in an exported file. Raises `NotWritten`, and then changes nothing."""
    old = await _contents(store)
    tries = defaultdict(list)
    for line in (*old.games, *file.games):
        tries[line.entry.id].append(line)
    games = [line for lines in tries.values() for line in _merged(lines)]
    before, after = _rows_of(old.games), _rows_of(games)
    changes: Changes = dict.fromkeys(before.keys() - after.keys())
    changes |= {key: text for key, text in after.items() if before.get(key) != text}
    for key, choice in file.choices.items():
        if key not in old.choices or choice > old.choices[key]:
            changes |= {key: choice[1], CHOSEN + key: compact_json(choice[0])}
    puzzles = {key: file.puzzles[key] for key in file.puzzles.keys() - old.puzzles}
    exercises = {key: file.exercises[key] for key in file.exercises.keys() - old.exercises}
    known = {study.key for study in old.studies}
    studies = {study.key: study for study in latest([*old.studies, *file.studies])}
    changes |= dict.fromkeys(known - studies.keys())
    changes |= {key: studies[key].to_json() for key in studies.keys() - known}
    await store.backend.commit(changes | puzzles | exercises)
    new = sum(line.entry.key not in before for line in games)
    return Imported(len(file.games), new, len(puzzles), len(exercises), len(studies.keys() - known))


async def _contents(store: Store) -> Export:
    entries, resets = await with_resets(store)
    rows = await store.backend.read(Query((PUZZLE, EXERCISE, SETTING, PICKER, CHOSEN, SLOT, DAY)))
    tries, slots = defaultdict(list), defaultdict(list)
    for entry in entries:
        tries[entry.id].append(entry)
    for key in sorted(filter(is_pointer, rows)):
        if (pointer := Pointer.read(rows[key])) and (
            shown := line_for(pointer.shown, tries[pointer.shown.id])
        ):
            slots[shown.key].append(key)
    choices = {key: (_time_in(rows.get(CHOSEN + key)), str(text)) for key, text in rows.items()}
    return Export(
        [
            ExportedLine(one, resets.get(one.key), tuple(slots[one.key]))
            for one in sorted(entries, key=_age)
        ],
        _those(rows, is_try_at_puzzle),
        _those(rows, is_exercise),
        {key: choice for key, choice in choices.items() if is_choice(key, choice)},
        await stored_studies(store.backend),
    )


def _merged(lines: list[ExportedLine]) -> list[ExportedLine]:
    """The lines of one try, less those that others were made from. A win always stays."""
    by_key: dict[str, ExportedLine] = {}
    for line in lines:
        key = line.entry.key
        by_key[key] = _joined(by_key[key], line) if key in by_key else line
    for key in sorted(by_key, key=lambda key: _age(by_key[key].entry)):
        earlier, _, slots = by_key[key]
        heirs = [line for line in by_key.values() if _replaces(line.entry, earlier)]
        # A win that was undone and made again takes nothing from what came between.
        undone = any(heir.entry.won and earlier.follows(heir.entry) for heir in heirs)
        for heir in heirs:
            entry = heir.entry if undone else heir.entry.knowing(earlier)
            by_key[entry.key] = ExportedLine(entry, heir.reset, (*heir.slots, *slots))
        if heirs:
            del by_key[key]
    return list(by_key.values())


def _joined(one: ExportedLine, other: ExportedLine) -> ExportedLine:
    """Two copies of one line. It counts if it does in either place."""
    first, second = sorted((one.entry, other.entry), key=lambda entry: entry.record is None)
    entry = first.knowing(second).made_from(second)
    entry = entry._replace(
        seconds=max(first.seconds, second.seconds), counted=first.counted or second.counted
    )
    resets = [line.reset for line in (one, other) if line.entry.counted]
    reset = None if None in resets else min(filter(None, resets), default=None)
    return ExportedLine(entry, reset, (*one.slots, *other.slots))


def _replaces(line: Entry, earlier: Entry) -> bool:
    if earlier.won or line.key == earlier.key:
        return False
    # Before version 3 no line knew what it was made from, and only its moves can tell.
    knows_no_past = "-" not in earlier.name
    goes_on = knows_no_past and line.passes_through(earlier)
    return line.follows(earlier) or (goes_on and (line.won or line.played >= earlier.played))


def _rows_of(games: list[ExportedLine]) -> dict[str, str]:
    """A slot that two games lay claim to shows the one that was played last, if either was."""
    rows, resets = {}, defaultdict(list)
    by_claim = sorted(games, key=lambda line: (line.entry.status != "dealt", _age(line.entry)))
    for entry, reset, slots in by_claim:
        rows[entry.key] = entry.to_json()
        rows |= dict.fromkeys(slots, Pointer(entry.reference).to_json())
        if reset:
            resets[reset].append(entry.key)
    return rows | {key: compact_json(listed) for key, listed in resets.items()}


def _age(entry: Entry) -> tuple[float, str]:
    return entry.played, entry.key


def _those(rows: Rows, is_sound: Callable[[str, object], bool]) -> dict[str, str]:
    return {key: str(text) for key, text in rows.items() if is_sound(key, text)}


def _time_in(text: object) -> float:
    """A choice from before version 3 has none, and gives way to any that has."""
    with suppress(ValueError):
        if is_seconds(time := read_json(text)):
            return float(time)
    return 0.0
