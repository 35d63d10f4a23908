"""The files that carry all that a player has to another computer."""

from collections.abc import Callable, Iterator, Sequence
from itertools import starmap
from typing import Any, NamedTuple

from ..klondike import Unreadable
from ..klondike.errors import quoted
from ..klondike.record import NewerFormat
from ..klondike.record_reader import read_record
from ..solver.steps import Steps, run_to_end
from ..text import tr, tr_plural, unstopped
from .checks import compact_json, is_seconds, read_json, whole, wrong_field
from .entry import Entry
from .rows import DAY, EXERCISE, PICKER, PUZZLE, RESET, SETTING, SLOT
from .saved import SavedGame
from .studies import StoredStudy
from .upgrade import entry_of_result

EXPORT_FORMAT = "porch-widget results"
"""As in version 1, so that its release asks for an upgrade and does not call the file foreign."""
EXPORT_VERSION = 3
LONGEST_IMPORT = 50_000_000
"""Characters: some 80,000 games. An export that is longer comes in several files."""
_LONGEST_ROW, _LONGEST_KEY = 2000, 200
_ROOM_FOR_HEADINGS = 200
_GAMES_A_STEP = 20
_SHOWN_BY_THE_RECORD = ("home", "moves", "score", "deal", "draw", "passes", "scoring")


class ExportedLine(NamedTuple):
    """A stored game, with what other rows say of it."""

    entry: Entry
    reset: str | None = None
    """The key of the reset that leaves it out of the statistics."""
    slots: tuple[str, ...] = ()
    """The keys of the slots and days that show it."""


class Export(NamedTuple):
    games: list[ExportedLine]
    puzzles: dict[str, str]
    """The rows of the tries at puzzles, as they are stored."""
    exercises: dict[str, str]
    choices: dict[str, tuple[float, str]]
    """The rows of the settings, each after the time at which it was chosen."""
    studies: Sequence[StoredStudy] = ()


def _is_row(kinds: tuple[str, ...], key: object, text: object = "") -> bool:
    is_key = isinstance(key, str) and key.startswith(kinds) and len(key) <= _LONGEST_KEY
    is_text = isinstance(text, str) and len(text) <= _LONGEST_ROW
    return is_key and is_text and f"{key}{text}".isprintable()


def is_try_at_puzzle(key: str, text: object) -> bool:
    """Whether a row has the shape of one. What it says is for the trainer to read."""
    return _is_row((PUZZLE,), key, text)


def is_exercise(key: str, text: object) -> bool:
    return _is_row((EXERCISE,), key, text)


def is_choice(key: str, choice: object) -> bool:
    match choice:
        case [time, text]:
            return is_seconds(time) and _is_row((SETTING, PICKER), key, text)
    return False


def is_pointer(key: object) -> bool:
    return _is_row((SLOT, DAY), key)


def write_export(export: Export) -> list[str]:
    """As few files as will do, none too long to import. They may be imported in any order."""
    files: list[dict[str, list[str]]] = []
    room = 0
    for section, item in _items(export):
        if (room := room - len(item) - 2) < 0:
            files.append({name: [] for name in Export._fields})
            room = LONGEST_IMPORT - _ROOM_FOR_HEADINGS - len(item) - 2
        files[-1][section].append(item)
    return [_file_of(sections) for sections in files or [{"games": []}]]


def _items(export: Export) -> Iterator[tuple[str, str]]:
    for entry, reset, slots in export.games:
        yield "games", compact_json({**entry._asdict(), "reset": reset, "slots": slots})
    for study in export.studies:
        yield "studies", study.to_json()
    for section in ("puzzles", "exercises", "choices"):
        for key, value in sorted(getattr(export, section).items()):
            yield section, f"{compact_json(key)}:{compact_json(value)}"


def _file_of(sections: dict[str, list[str]]) -> str:
    parts = [f'"format":"{EXPORT_FORMAT}","version":{EXPORT_VERSION}']
    for name, items in sections.items():
        opening, closing = "[]" if name in ("games", "studies") else "{}"
        lines = ",\n".join(items)
        parts += [f'"{name}":{opening}\n{lines}\n{closing}'] * bool(items or name == "games")
    return f"{{{','.join(parts)}}}\n"


def read_export(text: str) -> Export:
    """What an exported file holds. Raises `Unreadable` unless all of it is sound."""
    return run_to_end(read_export_steps(text))


def read_export_steps(text: str) -> Steps[Export]:
    """`read_export`, in steps, since every game is replayed."""
    export = _opened(text)
    version = export.get("version")
    rows = export.get("results" if version == 1 else "games")
    if not whole(1)(version) or not isinstance(rows, list):
        raise Unreadable(tr("This file is damaged: it lacks its version or its list of games."))
    puzzles = _section(
        export, "puzzles", is_try_at_puzzle, tr("The tries at puzzles in this file are damaged.")
    )
    exercises = _section(
        export, "exercises", is_exercise, tr("The exercises in this file are damaged.")
    )
    choices = _section(export, "choices", is_choice, tr("The settings in this file are damaged."))
    games: list[ExportedLine] = []
    for number, row in enumerate(rows, 1):
        try:
            games.append(
                ExportedLine(entry_of_result(row)) if version == 1 else _line_of(row, version)
            )
        except ValueError as error:
            raise Unreadable(
                tr(
                    "Game {number} in this file is damaged: {cause}.",
                    number=str(number),
                    cause=unstopped(error),
                )
            ) from None
        if not number % _GAMES_A_STEP:
            yield None
    studies = yield from _studies_steps(export.get("studies", []))
    choices = {key: tuple(one) for key, one in choices.items()}
    return Export(games, puzzles, exercises, choices, studies)


def _studies_steps(rows: object) -> Steps[list[StoredStudy]]:
    from ..studies import read_study

    if not isinstance(rows, list):
        raise Unreadable(tr("The studies in this file are damaged."))
    studies = []
    for number, row in enumerate(rows, 1):
        try:
            studies.append(study := StoredStudy.read(compact_json(row)))
            read_study(study.text)
        except NewerFormat:
            raise
        except ValueError as error:
            raise Unreadable(
                tr(
                    "Study {number} in this file cannot be read: {cause}.",
                    number=str(number),
                    cause=unstopped(error),
                )
            ) from None
        yield None
    return studies


def _opened(text: str) -> dict[str, Any]:
    if isinstance(text, str):
        if len(text) > LONGEST_IMPORT:
            raise Unreadable(
                tr_plural(
                    "This file is too large: over {count} character.",
                    "This file is too large: over {count} characters.",
                    LONGEST_IMPORT,
                )
            )
        text = text.removeprefix("\ufeff")
    try:
        export = read_json(text)
    except Unreadable as error:
        raise Unreadable(
            tr("This is not a file of exported games: {cause}.", cause=str(error))
        ) from None
    if not isinstance(export, dict) or export.get("format") != EXPORT_FORMAT:
        raise Unreadable(tr("This is not a file of games exported by porch-widget."))
    if whole(EXPORT_VERSION + 1)(export.get("version")):
        raise NewerFormat(tr("These games come from a newer release. Upgrade porch-widget first."))
    return export


def _section(
    export: dict[str, Any], name: str, is_sound: Callable[[str, object], bool], refusal: str
) -> dict[str, Any]:
    rows = export.get(name, {})
    if not isinstance(rows, dict) or not all(starmap(is_sound, rows.items())):
        raise Unreadable(refusal)
    return rows


def _line_of(fields: object, version: object) -> ExportedLine:
    if not isinstance(fields, dict):
        raise Unreadable(tr("{text} is not a game", text=quoted(fields)))
    if version == 2:
        return ExportedLine(
            _borne_out(Entry.from_fields({**fields, "past": "", "copies": ""})).with_selection()
        )
    reset, slots = fields.pop("reset", None), fields.pop("slots", [])
    if not (reset is None or _is_row((RESET,), reset)):
        raise wrong_field("reset", reset)
    if not (isinstance(slots, list) and all(map(is_pointer, slots))):
        raise wrong_field("slots", slots)
    return ExportedLine(_borne_out(Entry.from_fields(fields)), reset, tuple(slots))


def _borne_out(entry: Entry) -> Entry:
    """The entry, if its record replays to the very result that it claims."""
    if entry.record is None:
        # Version 1 kept no moves of a finished game, and named it by its status.
        if entry.name != entry.status:
            raise Unreadable(tr("it has no record"))
        return entry
    replayed = SavedGame(read_record(entry.record)).entry(entry.status)
    if entry.parts is None:
        raise Unreadable(tr("its record is not on one line by itself"))
    for field in _SHOWN_BY_THE_RECORD:
        if (claimed := getattr(entry, field)) != (true := getattr(replayed, field)):
            raise Unreadable(
                tr(
                    "it gives {field} as {claimed}, but its record gives {true}",
                    field=field,
                    claimed=str(claimed),
                    true=str(true),
                )
            )
    return entry
