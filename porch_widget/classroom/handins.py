"""Reading what a class handed in: a folder of files, a form's export, or pasted lines."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from ..advice.mistakes import mistakes_in
from ..experiments.progress import progress_bar
from ..formats.text import is_unicode, lines_of
from ..klondike import Unreadable
from ..klondike.errors import quoted
from ..klondike.record_reader import read_record
from .forms import form_rows, form_submissions
from .results import BadRow, ClassResults, HandIn
from .submissions import RECORD_START, Submission, submissions_in, tidy_name

MOST_BYTES = 5_000_000
"""In one file."""
MOST_LINES = 50_000
"""In one file."""
MOST_GAMES = 2_000
"""In one call, bad rows included."""
MOST_MOVES_CHECKED = 1_000
"""For mistakes, in each game, so that one endless game cannot hold up the class."""

ClassSource = str | bytes | os.PathLike[str]


def read_class(
    *sources: ClassSource, encoding: str | None = None, progress: bool = True
) -> ClassResults:
    """Read a class's games from folders, files, or text with a "Name: RECORD" on each line.

    A file may be a form's CSV export, a list of such lines, or one student's record. A bad row
    is listed with its cause, and the others are kept. `encoding` is needed only for files in an
    old code page other than Windows-1252, such as "cp1251" or "shift_jis".
    """
    reader = _Reader(encoding)
    submissions = list(islice(reader.submissions(sources), MOST_GAMES + 1))
    if len(submissions) + len(reader.bad_rows) > MOST_GAMES:
        raise Unreadable(f"there are more than {MOST_GAMES:,} games, the limit for one class")
    games: dict[tuple[str, str], HandIn] = {}
    bad_rows = reader.bad_rows
    with progress_bar(len(submissions), "games", progress and len(submissions) > 1) as bar:
        for submission in submissions:
            try:
                _take(submission, games)
            except Unreadable as error:
                bad_rows.append(BadRow(submission.place, submission.name, str(error)))
            bar.update()
    return ClassResults(list(games.values()), bad_rows, reader.notes)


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
    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self.bad_rows: list[BadRow] = []
        self.notes: list[str] = []

    def submissions(self, sources: Iterable[ClassSource]) -> Iterator[Submission]:
        for source in sources:
            if not isinstance(source, str | bytes | os.PathLike):
                raise Unreadable(f"expected a folder, a file or text, not {quoted(source)}")
            if isinstance(source, bytes) or (isinstance(source, str) and _is_pasted(source)):
                yield from self._in_text(source, "")
            elif (path := Path(source).expanduser()).is_dir():
                yield from self._in_folder(path)
            else:
                yield from self._in_file(path, path.name)

    def _in_folder(self, folder: Path) -> Iterator[Submission]:
        files = sorted(islice(_files_under(folder), MOST_GAMES + 1))
        if len(files) > MOST_GAMES:
            raise Unreadable(
                f"{folder} holds more than {MOST_GAMES:,} files, the limit for one class"
            )
        for path in files:
            label = path.relative_to(folder).as_posix()
            try:
                yield from self._in_file(path, label)
            except Unreadable as error:
                self.bad_rows.append(BadRow(tidy_name(label), "", str(error)))

    def _in_file(self, path: Path, label: str) -> Iterator[Submission]:
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise Unreadable(f"cannot read {quoted(str(path), 200)}: {error.strerror}") from None
        return self._in_text(data, label)

    def _in_text(self, data: str | bytes, label: str) -> Iterator[Submission]:
        where = tidy_name(label) or "the text"
        if len(data) > MOST_BYTES:
            raise Unreadable(f"{where} is larger than the limit of {MOST_BYTES:,} bytes")
        lines = list(islice(lines_of(data, MOST_BYTES, self._encoding), MOST_LINES + 1))
        if len(lines) > MOST_LINES:
            raise Unreadable(f"{where} is longer than the limit of {MOST_LINES:,} lines")
        if not any(map(RECORD_START.search, lines)):
            raise Unreadable(f"{where} holds no game record; one begins porch1-")
        if isinstance(data, bytes) and not (self._encoding or is_unicode(data)):
            self.notes.append(
                f"{where} is not Unicode, and was read as Windows-1252. "
                "If names look wrong, save it as CSV UTF-8, or give its encoding."
            )
        rows = form_rows(lines)
        # A student's own file or folder is often named after them.
        owner = "" if rows else tidy_name(Path(label.partition("/")[0]).stem)
        for place, name, text in form_submissions(rows) if rows else submissions_in(lines):
            yield Submission(f"{where}, {place}" if label else place, name or owner, text)


def _is_pasted(source: str) -> bool:
    if os.path.exists(source):  # noqa: PTH110
        return False
    return "\n" in source or not source.strip() or bool(RECORD_START.search(source))


def _files_under(folder: Path) -> Iterator[Path]:
    """Its files, less the hidden ones that editors and systems leave."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for name in names:
            litter = name.startswith((".", "~$")) or name.lower() in ("desktop.ini", "thumbs.db")
            if not litter and (path := Path(parent, name)).is_file():
                yield path
