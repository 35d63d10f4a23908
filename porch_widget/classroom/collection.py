"""Finding what a class handed in, in a folder of files, a form's export, or pasted lines."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..english import counted
from ..formats.text import CannotOpen, is_unicode, lines_of
from ..klondike import Unreadable
from ..klondike.errors import quoted
from ..klondike.record_reader import read_record
from .codes import codes_in, has_code
from .documents import unwrapped, without_markup
from .forms import form_rows, form_submissions
from .handin_line import WORD, has_line, read_line
from .names import likeness, tidy_name
from .owners import FILE, FOLDER, is_a_person, owners_of
from .rivals import notes_on_rivals, without_shared_labels
from .standings import standings_of
from .submissions import GUESSED, PASTED, Rival, Submission, submissions_in
from .work import Work

MOST_BYTES = 5_000_000
"""In one file."""
MOST_LINES = 50_000
"""In one file."""
MOST_GAMES = 2_000
"""In one call, bad rows included."""

_LONGEST_PATH = 4096
_MOST_NAMED = 10
_TOO_MANY = f"there are more than {MOST_GAMES:,} games, the limit for one class"


class Upload(NamedTuple):
    """A file that is on no disk, such as one dropped on a page."""

    name: str
    data: bytes


ClassSource = str | bytes | os.PathLike[str] | Upload


class BadRow(NamedTuple):
    """A row, line or file that gave no game."""

    place: str
    name: str
    cause: str


@dataclass
class Collection:
    """All that was found, replayed, and the place of each."""

    works: dict[tuple[str, str], tuple[Work, str]] = field(default_factory=dict)
    """By assignment and student."""
    games: dict[tuple[str, str], str] = field(default_factory=dict)
    """The records that came on their own, by name and record."""
    bad_rows: list[BadRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    origins: Counter[str] = field(default_factory=Counter)
    replaced: list[str] = field(default_factory=list)
    """The names of those who handed in again."""

    def add_work(self, work: Work, place: str) -> None:
        """Of one student's hand-ins the latest counts, in whatever order they come."""
        key = work.assignment.id, work.student
        earlier, _ = self.works.get(key, (None, ""))
        if earlier and earlier.revision != work.revision:
            self.replaced.append(earlier.name)
        if not earlier or earlier.revision < work.revision:
            self.works[key] = work, place

    def add_game(self, name: str, record: str, place: str) -> None:
        if earlier := self.games.get((name, record)):
            raise Unreadable(f"This game was already handed in, at {earlier}.")
        self.games[name, record] = place


def collect(
    sources: Iterable[ClassSource], names_from: Sequence[str] = (), encoding: str | None = None
) -> Collection:
    """A bad row is listed with its cause, and the others are kept."""
    reader = _Reader(encoding, list(names_from))
    submissions = list(islice(reader.submissions(sources), MOST_GAMES + 1))
    room = MOST_GAMES - len(submissions) - len(reader.bad_rows)
    if room < 0:
        raise Unreadable(_TOO_MANY)
    if names_from and submissions and not reader.choice_was_used:
        raise Unreadable(
            f"the names cannot come from {quoted(names_from[0], 80)}: there is no such thing here"
        )
    found, named = Collection(bad_rows=reader.bad_rows), []
    for one in without_shared_labels(submissions):
        try:
            if has_line(one.text):
                work = read_line(one.text)
                one = one if names_from and one.name else _under_own_name(one, work)
                room -= max(sum(map(len, work.tries.values())) - 1, 0)
                standings_of(work)
                found.add_work(replace(work, name=one.name), one.place)
            elif has_code(one.text):
                name = one.name or f"({one.place})"
                found.add_game(name, read_record(one.text).record, one.place)
            elif one.text:
                raise Unreadable(f"{quoted(one.text)} is not a game record or a hand-in.")
            else:
                raise Unreadable("There is no game record.")
            found.origins[one.origin if one.name else ""] += 1
        except Unreadable as error:
            found.bad_rows.append(BadRow(one.place, one.name, str(error)))
        named.append(one)
        if room < 0:
            raise Unreadable(_TOO_MANY)
    found.notes = [*notes_on_rivals(named), *_on_replaced(found.replaced), *reader.notes]
    return found


def _under_own_name(one: Submission, work: Work) -> Submission:
    """The name inside a hand-in counts. Another beside it may show a borrowed line."""
    beside = Rival(one.name, one.origin) if one.name and one.name != work.name else one.rival
    return one._replace(name=work.name, origin=PASTED, rival=beside)


def _on_replaced(names: list[str]) -> Iterator[str]:
    if names := list(dict.fromkeys(names)):
        listed = ", ".join(names[:_MOST_NAMED]) + ", and so on" * (len(names) > _MOST_NAMED)
        yield f"{counted(len(names), 'student')} handed in again, and the latest counts: {listed}."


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
            if isinstance(source, Upload):
                yield from self._in_upload(source)
            elif not isinstance(source, str | bytes | os.PathLike):
                raise Unreadable(f"expected a folder, a file or text, not {quoted(source)}")
            elif isinstance(source, bytes) or (isinstance(source, str) and _is_pasted(source)):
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

    def _in_upload(self, upload: Upload) -> Iterator[Submission]:
        label, data = upload
        try:
            yield from self._in_text(data, label, owners_of([label])[label] if label else ("", ""))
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
        count = sum(1 for _ in islice(codes_in(text), MOST_GAMES + 1))
        if not count:
            raise Unreadable(
                f"{where} holds no game record; one begins porch1-, and a hand-in {WORD}1-"
            )
        if count > MOST_GAMES:
            raise Unreadable(_TOO_MANY)
        rows = form_rows(text.split("\n"))
        if rows and len(rows) > 2 * MOST_GAMES:
            raise Unreadable(_TOO_MANY)
        self.choice_was_used |= bool(owner[0] if self._by_path else rows)
        found = list(form_submissions(rows, self._columns) if rows else submissions_in(text))
        senders = {one.name or one.guess for one in found if has_code(one.text)} - {""}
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
        if guessed and any(codes_in(text)):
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
    return "\n" in source or not 0 < len(source.strip()) <= _LONGEST_PATH or has_code(source)


def _files_under(folder: Path) -> Iterator[Path]:
    """Its files, less the hidden ones that editors and systems leave."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for name in names:
            litter = name.startswith((".", "~$")) or name.lower() in ("desktop.ini", "thumbs.db")
            if not litter and (path := Path(parent, name)).is_file():
                yield path
