"""From a file, bytes or a string to lines of text, however they were saved."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import IO, Any

from ..klondike.errors import Unreadable, quoted

Source = str | bytes | PathLike[str] | IO[bytes] | IO[str]
"""Text, its bytes, a path or an open file. A `str` is always the text, never a file's name."""

_CHUNK = 8192
# The mark of little-endian UTF-32 starts with that of UTF-16, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


class CannotOpen(Unreadable):
    """A file that the system would not give. The message names it."""


def lines_of(source: Source, limit: int, encoding: str | None = None) -> Iterator[str]:
    """The lines, without their ends, read a little at a time. One over `limit` is refused.

    Unless `encoding` is given, bytes may be UTF-8, UTF-16, UTF-32 or Windows-1252.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, rest = 0, ""
    for chunk in _text_of(source, encoding):
        *lines, rest = (rest + newlines.decode(chunk)).split("\n")
        for line in lines:
            number += 1
            yield _checked(line, number, limit)
        if len(rest) > limit:
            break
    if rest:
        yield _checked(rest, number + 1, limit)


def whole_text(source: Source, limit: int) -> str:
    """All of the text. One of over `limit` characters is refused without being read to its end."""
    lines, size = [], 0
    for line in lines_of(source, limit):
        if size + len(line) > limit:
            raise Unreadable(f"the text is longer than the limit of {limit:,} characters")
        size += len(line) + 1
        lines.append(line)
    return "\n".join(lines)


def is_unicode(data: bytes) -> bool:
    """Whether these bytes show their encoding, so that Windows-1252 need not be assumed."""
    utf8 = _encoding_of(data[:_CHUNK]) == "utf-8"
    return not (utf8 and _NOT_UTF8.search(data.decode("utf-8", "surrogateescape")))


def _checked(line: str, number: int, limit: int) -> str:
    if len(line) > limit:
        raise Unreadable(f"line {number} is longer than the limit of {limit:,} characters")
    if _NOT_UTF8.search(line):
        line = _NOT_UTF8.sub("\N{REPLACEMENT CHARACTER}", _as_windows_text(line))
    return line.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")


def _as_windows_text(line: str) -> str:
    try:
        return line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
    except UnicodeEncodeError:
        return line


def _text_of(source: Source, encoding: str | None) -> Iterator[str]:
    if isinstance(source, str):
        yield from (source[at : at + _CHUNK] for at in range(0, len(source), _CHUNK))
    elif isinstance(source, bytes | bytearray):
        yield from _text_of(io.BytesIO(source), encoding)
    elif isinstance(source, PathLike):
        try:
            with Path(source).open("rb") as file:
                yield from _text_of(file, encoding)
        except OSError as error:
            raise CannotOpen(f"cannot read {source}: {error.strerror}") from None
    elif hasattr(source, "read"):
        # `read1` returns what a pipe has so far, where `read` would wait for more.
        read: Callable[[int], Any] = getattr(source, "read1", source.read)
        try:
            chunks = iter(lambda: read(_CHUNK) or None, None)
            first = next(chunks, "")
            if isinstance(first, str):
                yield from chain([first], chunks)
            else:
                yield from _decoded(first, chunks, encoding)
        except UnicodeError as error:
            raise Unreadable(f"the text is damaged: {error}") from None
    else:
        raise Unreadable(f"expected text, bytes or a Path, not {quoted(source)}")


def _decoded(first: bytes, others: Iterable[bytes], encoding: str | None) -> Iterator[str]:
    if first.startswith(_WORKBOOKS):
        raise Unreadable("this is a workbook or an archive: save it as CSV or plain text")
    name = encoding or _encoding_of(first)
    try:
        "".encode(name)  # Unlike the codec registry, this refuses "hex", "zip" and the like.
    except LookupError:
        raise Unreadable(f"there is no encoding called {quoted(encoding)}") from None
    errors = "strict" if encoding else "surrogateescape" if name == "utf-8" else "replace"
    decode = codecs.getincrementaldecoder(name)(errors).decode
    yield from map(decode, chain([first], others))
    yield decode(b"", True)


def _encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero that pads each Latin letter, always on one side.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 8 + 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
