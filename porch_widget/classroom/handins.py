"""Reading what a class handed in: a folder of files, a form's export, or pasted lines."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from ..advice.mistakes import mistakes_in
from ..experiments.progress import progress_bar
from ..formats.text import CannotOpen, is_unicode, lines_of
from ..klondike import Unreadable
from ..klondike.errors import quoted
from ..klondike.record_finder import records_in
from ..klondike.record_reader import has_record, read_record
from .documents import unwrapped, without_markup
from .forms import form_rows, form_submissions
from .names import likeness, tidy_name
from .owners import FILE, FOLDER, is_a_person, owners_of
from .results import BadRow, ClassResults, HandIn
from .rivals import notes_on_rivals, without_shared_labels
from .submissions import GUESSED, Rival, Submission, submissions_in

MOST_BYTES = 5_000_000
"""In one file."""
MOST_LINES = 50_000
"""In one file."""
MOST_GAMES = 2_000
"""In one call, bad rows included."""
MOST_MOVES_CHECKED = 1_000
"""For mistakes, in each game, so that one endless game cannot hold up the class."""

_LONGEST_PATH = 4096
_TOO_MANY = f"there are more than {MOST_GAMES:,} games, the limit for one class"

ClassSource = str | bytes | os.PathLike[str]


def read_class(
    *sources: ClassSource,
    names_from: str | Sequence[str] = (),
    encoding: str | None = None,
    progress: bool = True,
) -> ClassResults:
    """Read a class's games from folders, files, or text with a "Name: RECORD" on each line.

    A file may be a form's CSV export, a list of such lines, or one student's record. A bad row
    is listed with its cause, and the others are kept. The results say where the names are from;
    `names_from` chooses otherwise: a column's heading or letter, a list of them to join, "file"
    or "folder". `encoding` is needed only for files in an old code page other than Windows-1252,
    such as "cp1251" or "shift_jis".
    """
    chosen: list[Any] = list(names_from) if isinstance(names_from, list | tuple) else [names_from]
    if not all(isinstance(choice, str) for choice in chosen):
        raise TypeError(f'names_from is a heading, such as "Your name", not {quoted(names_from)}.')
    reader = _Reader(encoding, chosen)
    submissions = list(islice(reader.submissions(sources), MOST_GAMES + 1))
    if len(submissions) + len(reader.bad_rows) > MOST_GAMES:
        raise Unreadable(_TOO_MANY)
    if chosen and submissions and not reader.choice_was_used:
        raise Unreadable(
            f"the names cannot come from {quoted(chosen[0], 80)}: there is no such thing here"
        )
    submissions = without_shared_labels(submissions)
    games: dict[tuple[str, str], HandIn] = {}
    bad_rows, origins = reader.bad_rows, Counter[str]()
    with progress_bar(len(submissions), "games", progress and len(submissions) > 1) as bar:
        for submission in submissions:
            try:
                _take(submission, games)
                origins[submission.origin if submission.name else ""] += 1
            except Unreadable as error:
                bad_rows.append(BadRow(submission.place, submission.name, str(error)))
            bar.update()
    notes = notes_on_rivals(submissions) + reader.notes
    return ClassResults(list(games.values()), bad_rows, notes, origins)


def _take(submission: Submission, games: dict[tuple[str, str], HandIn]) -> None:
    if not submission.text:
        raise Unreadable("There is no game record.")
    game = read_record(submission.text)
    name = submission.name or f"({submission.place})"
    if earlier := games.get((name, game.record)):
        raise Unreadable(f"This game was already handed in, at {earlier.place}.")
    mistakes = mistakes_in(game.after(min(game.move_count, MOST_MOVES_CHECKED)))
    games[name, game.record] = HandIn.of(name, submission.place, game, mistakes)


class _Reader:
    def __init__(self, encoding: str | None, names_from: list[str]) -> None:
        self._encoding = encoding
        self._by_path = names_from[0] if names_from in ([FILE], [FOLDER]) else None
        self._columns = [] if self._by_path else names_from
        self.choice_was_used = False
        self.bad_rows: list[BadRow] = []
        self.notes: list[str] = []

    def submissions(self, sources: Iterable[ClassSource]) -> Iterator[Submission]:
        for source in sources:
            if not isinstance(source, str | bytes | os.PathLike):
                raise Unreadable(f"expected a folder, a file or text, not {quoted(source)}")
            if isinstance(source, bytes) or (isinstance(source, str) and _is_pasted(source)):
                yield from self._in_text(source, "", ("", ""))
            elif os.path.isdir(path := Path(source).expanduser()):  # noqa: PTH112
                yield from self._in_folder(path)
            else:
                label = f"{path.resolve().parent.name}/{path.name}" if self._by_path else path.name
                yield from self._in_file(path, path.name, owners_of([label], self._by_path)[label])

    def _in_folder(self, folder: Path) -> Iterator[Submission]:
        files = sorted(islice(_files_under(folder), MOST_GAMES + 1))
        if len(files) > MOST_GAMES:
            raise Unreadable(
                f"{folder} holds more than {MOST_GAMES:,} files, the limit for one class"
            )
        labels = [path.relative_to(folder).as_posix() for path in files]
        for label, owner in owners_of(labels, self._by_path).items():
            try:
                yield from self._in_file(folder / label, label, owner)
            except Unreadable as error:
                self.bad_rows.append(BadRow(tidy_name(label), "", str(error)))

    def _in_file(self, path: Path, label: str, owner: tuple[str, str]) -> Iterator[Submission]:
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise CannotOpen(f"cannot read {quoted(str(path), 200)}: {error.strerror}") from None
        return self._in_text(data, label, owner)

    def _in_text(
        self, data: str | bytes, label: str, owner: tuple[str, str]
    ) -> Iterator[Submission]:
        where = tidy_name(label) or "the text"
        text = self._plain_text(data, label, where)
        count = sum(1 for _ in islice(records_in(text), MOST_GAMES + 1))
        if not count:
            raise Unreadable(f"{where} holds no game record; one begins porch1-")
        if count > MOST_GAMES:
            raise Unreadable(_TOO_MANY)
        rows = form_rows(text.split("\n"))
        if rows and len(rows) > 2 * MOST_GAMES:
            raise Unreadable(_TOO_MANY)
        self.choice_was_used |= bool(owner[0] if self._by_path else rows)
        found = list(form_submissions(rows, self._columns) if rows else submissions_in(text))
        senders = {one.name or one.guess for one in found if has_record(one.text)} - {""}
        # A student's own file or folder is often named after them; a list of many is not.
        personal = count == 1 or (not rows and len(senders) <= 1)
        by_path = Rival(owner[0], f"the {owner[1]}s' names")
        for one in found:
            if self._by_path and owner[0]:
                one = one._replace(name=by_path.name, origin=by_path.origin, rival=None)
            elif personal:
                one = _in_own_file(one, by_path, alone=count == 1)
            elif not one.name and one.guess:
                one = one._replace(name=one.guess, origin=GUESSED)
            yield one._replace(place=f"{where}, {one.place}" if label else one.place)

    def _plain_text(self, data: str | bytes, label: str, where: str) -> str:
        if len(data) > MOST_BYTES:
            raise Unreadable(f"{where} is larger than the limit of {MOST_BYTES:,} bytes")
        if isinstance(data, bytes):
            data = unwrapped(data, label, MOST_BYTES)
        lines = list(islice(lines_of(data, MOST_BYTES, self._encoding), MOST_LINES + 1))
        if len(lines) > MOST_LINES:
            raise Unreadable(f"{where} is longer than the limit of {MOST_LINES:,} lines")
        text = without_markup("\n".join(lines))
        guessed = isinstance(data, bytes) and not (self._encoding or is_unicode(data))
        if guessed and any(records_in(text)):
            self.notes.append(
                f"{where} is not Unicode, and was read as Windows-1252. "
                "If names look wrong, save it as CSV UTF-8, or give its encoding."
            )
        return text


def _in_own_file(one: Submission, owner: Rival, alone: bool) -> Submission:
    if one.name:
        named = is_a_person(owner.name) and likeness(owner.name) > 0.5
        return one._replace(rival=owner) if named and not one.rival else one
    if one.guess and not (alone and is_a_person(owner.name)):
        return one._replace(name=one.guess, origin=GUESSED)
    return one._replace(name=owner.name, origin=owner.origin)


def _is_pasted(source: str) -> bool:
    if os.path.exists(source):  # noqa: PTH110
        return False
    return "\n" in source or not 0 < len(source.strip()) <= _LONGEST_PATH or has_record(source)


def _files_under(folder: Path) -> Iterator[Path]:
    """Its files, less the hidden ones that editors and systems leave."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for name in names:
            litter = name.startswith((".", "~$")) or name.lower() in ("desktop.ini", "thumbs.db")
            if not litter and (path := Path(parent, name)).is_file():
                yield path
