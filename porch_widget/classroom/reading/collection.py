"""Finding what a class handed in, in a folder of files, a form's export, or pasted lines."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...formats.text import encoding_of, lines_of
from ...klondike import Unreadable
from ...klondike.errors import quoted
from ...klondike.record_reader import read_record
from ...text import facts, tr, tr_in, tr_plural
from ..handin_line import WORD, has_line, read_line
from ..names import is_surely, likeness, tidy_name
from ..roster import Piece
from ..standings import standings_of
from .codes import codes_in, has_code
from .file_names import BY_PATH, FILE, FOLDER, is_a_person, owners_of, spelled_in
from .files import File, Unpacker, files_under, is_an_archive, is_litter, too_large
from .forms import form_rows, form_submissions
from .name_conflicts import notes_on_other_names, without_shared_labels
from .plain_text import MOST_BYTES, MOST_LINES, unwrapped, without_markup
from .submissions import GUESSED, PASTED, SENDER, OtherName, Submission, submissions_in

MOST_GAMES = 2_000
"""In one call, bad rows included."""

_LONGEST_PATH, _LONGEST_PLACE = 4096, 78

ClassSource = str | bytes | os.PathLike[str] | File
"""A `File` is on no disk, as when it is dropped on a page."""


class BadRow(NamedTuple):
    """A row, line or file that gave no game."""

    place: str
    name: str
    cause: str


@dataclass
class Collection:
    """All that was found, and replayed."""

    pieces: list[Piece] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    origins: Counter[str] = field(default_factory=Counter)


def collect(
    sources: Iterable[ClassSource], names_from: Sequence[str] = (), encoding: str | None = None
) -> Collection:
    """A bad row is listed with its cause, and the others are kept."""
    reader = _Reader(encoding, list(names_from))
    submissions = list(islice(reader.submissions(list(sources)), MOST_GAMES + 1))
    room = MOST_GAMES - len(submissions) - len(reader.bad_rows)
    if room < 0:
        raise _too_many()
    if names_from and submissions and not reader.choice_was_used:
        raise Unreadable(
            tr(
                "the names cannot come from {source}: there is no such thing here",
                source=quoted(names_from[0], 80),
            )
        )
    found, pieces = Collection(bad_rows=reader.bad_rows), dict[str, Piece]()
    counted, failed = [], []
    for given in without_shared_labels(submissions):
        try:
            one, piece = _piece_in(given, bool(names_from))
            earlier = pieces.setdefault(piece.key, piece)
            if piece.is_single and earlier is not piece:
                raise Unreadable(
                    tr("This game was already handed in, at {place}.", place=earlier.place)
                )
        except Unreadable as error:
            failed.append((given, str(error)))
            continue
        pieces[piece.key] = piece if piece.owner else earlier
        counted.append(one)
        found.origins[one.origin if one.name else ""] += 1
        if (room := room - max(len(piece.records) - 1, 0)) < 0:
            raise _too_many()
    # What else a student said in a chat is no failed hand-in, if they made one.
    heard = {name.casefold() for one in counted for name in (one.name, *(one.other_name or ())[:1])}
    found.bad_rows += [
        BadRow(one.place, one.name, cause)
        for one, cause in failed
        if not (one.is_chatter and (one.name or one.text).casefold() in heard - {""})
    ]
    found.pieces, found.notes = [*pieces.values()], [*notes_on_other_names(counted), *reader.notes]
    return found


def _piece_in(one: Submission, names_were_chosen: bool) -> tuple[Submission, Piece]:
    """With the submission under the name that counts."""
    if has_line(one.text):
        standings_of(work := read_line(one.text))
        if one.name and one.settled:
            return one, Piece(work, one.place, one.name)
        if not (one.name and names_were_chosen):
            one = _under_own_name(one, work.name)
        beside = (
            one.other_name.name
            if one.other_name and one.other_name.origin not in BY_PATH.values()
            else ""
        )
        is_fuller = (
            len(beside) > len(one.name) and "@" not in beside and is_surely(one.name, beside)
        )
        return one, Piece(replace(work, name=one.name), one.place, sender=beside * is_fuller)
    if has_code(one.text):
        piece = Piece.of_game(one.name or f"({one.place})", read_record(one.text), one.place)
        return one, replace(piece, owner=one.name if one.settled else "")
    if one.text:
        raise Unreadable(tr("{text} is not a game record or a hand-in.", text=quoted(one.text)))
    raise Unreadable(tr("There is no game record."))


def _under_own_name(one: Submission, name: str) -> Submission:
    """The name inside a hand-in counts. Another beside it may show a borrowed line."""
    beside = one.name or one.guess
    sent_by_chat = one.other_name and one.other_name.origin == SENDER
    other_name = (
        OtherName(beside, one.origin)
        if beside not in ("", name) and not sent_by_chat
        else one.other_name
    )
    return one._replace(name=name, origin=PASTED, other_name=other_name)


class _Reader:
    def __init__(self, encoding: str | None, names_from: list[str]) -> None:
        self._encoding = encoding
        self._by_path = names_from[0] if names_from in ([FILE], [FOLDER]) else None
        self._columns = [] if self._by_path else names_from
        self._unpacker = Unpacker()
        self.choice_was_used = False
        self.bad_rows: list[BadRow] = []
        self.notes: list[str] = []

    def submissions(self, sources: list[ClassSource]) -> Iterator[Submission]:
        dropped = (one for one in sources if isinstance(one, File) and not is_litter(one.name))
        yield from self._in_files(dropped)
        for source in sources:
            if isinstance(source, File):
                continue
            if not isinstance(source, str | bytes | os.PathLike):
                raise Unreadable(f"expected a folder, a file or text, not {quoted(source)}")
            if isinstance(source, bytes):
                yield from self._in_only_file(File("", source), "")
            elif isinstance(source, str) and _is_pasted(source):
                yield from self._in_text(source, "", OtherName("", ""))
            elif os.path.isdir(path := Path(source).expanduser()):  # noqa: PTH112
                yield from self._in_files(files_under(path))
            else:
                label = f"{path.resolve().parent.name}/{path.name}" if self._by_path else path.name
                yield from self._in_only_file(File(path.name, path), label)

    def _in_only_file(self, file: File, label: str) -> Iterator[Submission]:
        """One that was asked for by itself, and so is refused if it cannot be read."""
        if is_an_archive(file.read()):
            return self._in_files(self._unpacker.contents(file))
        return self._in_file(file, owners_of([label], self._by_path)[label])

    def _in_files(self, given: Iterable[File]) -> Iterator[Submission]:
        files = list(self._unpacker.unpacked(given))
        owners = owners_of([file.name for file in files], self._by_path)
        for file in files:
            try:
                yield from self._in_file(file, owners[file.name])
            except Unreadable as error:
                owner = owners[file.name][0]
                name = owner if is_a_person(owner) else ""
                self.bad_rows.append(BadRow(_place_of(file.name), name, str(error)))

    def _in_file(self, file: File, owner: tuple[str, str]) -> Iterator[Submission]:
        _require_small(data := file.read(), file.name)
        for part, text in unwrapped(data, file.name).items():
            label = f"{file.name}, {part}" if part else file.name
            yield from self._in_text(text, label, OtherName(owner[0], BY_PATH[owner[1]]))

    def _in_text(self, data: str | bytes, label: str, owner: OtherName) -> Iterator[Submission]:
        where = _name_of(label)
        text = self._plain_text(data, where)
        count = sum(1 for _ in islice(codes_in(text), MOST_GAMES + 1))
        if not count:
            raise Unreadable(
                tr(
                    "{file} holds no game record; one looks like {record}, and a hand-in {line}",
                    file=where,
                    record="porch1-…",
                    line=WORD + "1-…",
                )
            )
        if count > MOST_GAMES:
            raise _too_many()
        if spelled := spelled_in(text, label):
            owner, text = (
                owner._replace(name=spelled),
                text.replace(text.strip().split("\n")[0], "", 1),
            )
        rows = form_rows(text.split("\n"))
        if rows and len(rows) > 2 * MOST_GAMES:
            raise _too_many()
        self.choice_was_used |= bool(owner.name if self._by_path else rows)
        found = list(form_submissions(rows, self._columns) if rows else submissions_in(text))
        senders = {one.name or one.guess for one in found if has_code(one.text)} - {""}
        # A student's own file or folder is often named after them; a list of many is not.
        personal = count == 1 or (not rows and len(senders) <= 1)
        for one in found:
            if self._by_path and owner.name:
                one = one._replace(name=owner.name, origin=owner.origin, other_name=None)
            elif personal and not one.settled:
                one = _in_own_file(one, owner, alone=count == 1)
            elif not one.name and one.guess:
                one = one._replace(name=one.guess, origin=GUESSED)
            yield one._replace(place=facts(where, one.place) if label else one.place)

    def _plain_text(self, data: str | bytes, where: str) -> str:
        _require_small(data, where)
        lines = list(islice(lines_of(data, MOST_BYTES, self._encoding), MOST_LINES + 1))
        if len(lines) > MOST_LINES:
            raise Unreadable(
                tr_plural(
                    "{file} is longer than the limit of {count} line",
                    "{file} is longer than the limit of {count} lines",
                    MOST_LINES,
                    file=where,
                )
            )
        text = without_markup("\n".join(lines))
        guessed = isinstance(data, bytes) and not self._encoding and encoding_of(data) == "cp1252"
        if guessed and any(codes_in(text)):
            self.notes.append(
                tr(
                    "{file} is not Unicode, and was read as Windows-1252. "
                    "If names look wrong, save it as CSV UTF-8.",
                    file=where,
                )
            )
        return text


def _require_small(data: str | bytes, label: str) -> None:
    if len(data) > MOST_BYTES:
        raise too_large(_name_of(label), MOST_BYTES)


def _too_many() -> Unreadable:
    return Unreadable(
        tr_plural(
            "there is more than {count} game, the limit for one class",
            "there are more than {count} games, the limit for one class",
            MOST_GAMES,
        )
    )


def _name_of(label: str) -> str:
    return _place_of(label) or tr_in("in place of a file's name", "the text")


def _place_of(label: str) -> str:
    """A long path keeps its end, where the student's name is."""
    return tidy_name(label if len(label) < _LONGEST_PLACE else f"…{label[-_LONGEST_PLACE:]}")


def _in_own_file(one: Submission, owner: OtherName, alone: bool) -> Submission:
    if one.name:
        named = is_a_person(owner.name) and likeness(owner.name) > 0.5
        return one._replace(other_name=owner) if named and not one.other_name else one
    if one.guess and not (alone and is_a_person(owner.name)):
        return one._replace(name=one.guess, origin=GUESSED)
    return one._replace(name=owner.name, origin=owner.origin)


def _is_pasted(source: str) -> bool:
    if os.path.exists(source):  # noqa: PTH110
        return False
    return "\n" in source or not 0 < len(source.strip()) <= _LONGEST_PATH or has_code(source)
