"""The files that a class's work comes in, out of their folders and archives."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...formats.text import CannotOpen
from ...klondike import Unreadable
from ...klondike.errors import quoted
from ...text import tr, tr_in, tr_plural
from ..names import by_number
from .plain_text import MOST_BYTES, is_a_document

MOST_FILES = 2_000
LARGEST_ARCHIVE = 20_000_000
MOST_UNPACKED = 50_000_000
"""Bytes, from all the archives in one folder or drop."""

_ZIP = b"PK\x03\x04"
_LITTER = ("desktop.ini", "thumbs.db")


class File(NamedTuple):
    name: str
    """Its path within what was given, with forward slashes."""
    content: bytes | Path | Unreadable
    """Or where that is, or why there is none."""

    def read(self) -> bytes:
        """A byte past the limit, if there is as much."""
        if isinstance(self.content, Unreadable):
            raise self.content
        if isinstance(self.content, bytes):
            return self.content
        try:
            with self.content.open("rb") as file:
                start = file.read(len(_ZIP))
                return start + file.read(LARGEST_ARCHIVE if start == _ZIP else MOST_BYTES)
        except OSError as error:
            where = quoted(str(self.content), 200)
            raise CannotOpen(f"cannot read {where}: {error.strerror}") from None


def files_under(folder: Path) -> list[File]:
    def walk() -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not is_litter(name)]
            paths = (Path(parent, name) for name in names if not is_litter(name))
            yield from filter(Path.is_file, paths)

    paths = sorted(islice(walk(), MOST_FILES + 1), key=lambda path: by_number(path.as_posix()))
    if len(paths) > MOST_FILES:
        raise Unreadable(f"{folder} holds more than {MOST_FILES:,} files, the limit for one class")
    return [File(path.relative_to(folder).as_posix(), path) for path in paths]


def is_litter(name: str) -> bool:
    """Whether this is, or is inside, something hidden that editors and systems leave."""
    parts = [part.lower() for part in PurePosixPath(name).parts if part != ".."]
    return any(part.startswith((".", "~$", "__macosx")) or part in _LITTER for part in parts)


def is_an_archive(data: bytes) -> bool:
    return data.startswith(_ZIP) and not is_a_document(data)


class Unpacker:
    """Archives are read in memory, and all of them together are held to the limits."""

    def __init__(self) -> None:
        self._files_left, self._bytes_left = MOST_FILES, MOST_UNPACKED

    def unpacked(self, files: Iterable[File], depth: int = 2) -> Iterator[File]:
        """An archive stands as a folder. A student's own may be inside the class's."""
        for file in files:
            try:
                inside = self.contents(file) if depth and file.name.lower().endswith(".zip") else []
            except Unreadable as error:
                yield File(file.name, error)
            else:
                yield from self.unpacked(inside, depth - 1) if inside else [file]

    def contents(self, file: File) -> list[File]:
        name, data = file.name or tr_in("in place of a file's name", "the archive"), file.read()
        if len(data) > LARGEST_ARCHIVE:
            raise too_large(name, LARGEST_ARCHIVE)
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise Unreadable(
                tr(
                    "{file} is damaged: unpack it yourself, or if it is a workbook, save it as CSV",
                    file=name,
                )
            ) from None
        members = [one for one in archive.infolist() if one.file_size or one.filename[-1:] != "/"]
        members = [one for one in members if not is_litter(one.filename)]
        if not members:
            raise Unreadable(tr("{file} holds no files", file=name))
        size = sum(one.file_size for one in members if one.file_size <= _limit_for(one))
        if len(members) > self._files_left or size > self._bytes_left:
            raise Unreadable(
                tr(
                    "{file} passes the limit for one class's archives, "
                    "of {files} and {size} unpacked",
                    file=name,
                    files=tr_plural("{count} file", "{count} files", MOST_FILES),
                    size=tr_plural("{count} byte", "{count} bytes", MOST_UNPACKED),
                )
            )
        self._files_left -= len(members)
        self._bytes_left -= size
        folder = file.name.rpartition(".")[0]
        return [
            File(f"{folder}/{one.filename}".lstrip("/"), _content_of(archive, one))
            for one in sorted(members, key=lambda one: by_number(one.filename))
        ]


def too_large(name: str, limit: int) -> Unreadable:
    return Unreadable(
        tr_plural(
            "{file} is larger than the limit of {count} byte",
            "{file} is larger than the limit of {count} bytes",
            limit,
            file=name,
        )
    )


def _limit_for(member: zipfile.ZipInfo) -> int:
    return LARGEST_ARCHIVE if member.filename.lower().endswith(".zip") else MOST_BYTES


def _content_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | Unreadable:
    if member.file_size > (limit := _limit_for(member)):
        return too_large(tr_in("in place of a file's name", "this file"), limit)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        return Unreadable(tr("this file is damaged, or locked with a password"))
