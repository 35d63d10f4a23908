"""From a file, bytes or a string to lines of text, however they were saved."""

import codecs
import io
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from ..klondike.errors import Unreadable, quoted
from ..text import tr, tr_plural

Source = str | bytes | PathLike[str] | IO[bytes] | IO[str]
"""Text, its bytes, a path or an open file. A `str` is always the text, never a file's name."""

_CHUNK = 8 << 20
"""In bytes. The first shows the encoding, so it is large enough to be all of nearly any file."""
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class CannotOpen(Unreadable):
    """A file that the system would not give. The message names it."""


def lines_of(source: Source, limit: int, encoding: str | None = None) -> Iterator[str]:
    """The lines, without their ends, read a little at a time. One over `limit` is refused.

    Unless `encoding` is given, bytes may be UTF-8, Windows-1252, or UTF-16 or UTF-32 with its mark.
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
            raise Unreadable(
                tr_plural(
                    "the text is longer than the limit of {count} character",
                    "the text is longer than the limit of {count} characters",
                    limit,
                )
            )
        size += len(line) + 1
        lines.append(line)
    return "\n".join(lines)


def encoding_of(data: bytes) -> str:
    """Which of the encodings that are read these bytes are in."""
    # Its own ranking takes a list of cards for too many signs, so the first that fits is chosen.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not fitting:
        raise Unreadable(
            tr("this is binary data, or text in none of UTF-8, UTF-16 and Windows-1252")
        )
    return min((match.encoding for match in fitting), key=_ENCODINGS.index)


def _checked(line: str, number: int, limit: int) -> str:
    if len(line) > limit:
        raise Unreadable(
            tr_plural(
                "line {line} is longer than the limit of {count} character",
                "line {line} is longer than the limit of {count} characters",
                limit,
                line=str(number),
            )
        )
    if number == 1 and "\0" in line[:2]:
        raise Unreadable(tr("this is binary data, or UTF-16 with no mark: save it as UTF-8"))
    return line.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")


def _text_of(source: Source, encoding: str | None) -> Iterator[str]:
    if isinstance(source, str):
        yield source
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
        readline: Callable[[int], Any] = getattr(source, "readline", read)
        try:
            chunks = iter(lambda: read(_CHUNK) or None, None)
            first = next(chunks, "")
            if isinstance(first, str):
                yield from chain([first], chunks)
            else:
                # A pipe may have cut a character in two, which would pass for Windows-1252.
                first += b"" if first[-1:].isascii() else readline(_CHUNK)
                yield from _decoded(first, chunks, encoding)
        except UnicodeError as error:
            raise Unreadable(tr("the text is damaged: {detail}", detail=str(error))) from None
    else:
        raise Unreadable(f"expected text, bytes or a Path, not {quoted(source)}")


def _decoded(first: bytes, others: Iterable[bytes], encoding: str | None) -> Iterator[str]:
    if first.startswith(_WORKBOOKS):
        raise Unreadable(tr("this is a workbook or an archive: save it as CSV or plain text"))
    name = encoding or encoding_of(first)
    try:
        "".encode(name)  # Unlike the codec registry, this refuses "hex", "zip" and the like.
    except LookupError:
        raise Unreadable(f"there is no encoding called {quoted(encoding)}") from None
    decode = codecs.getincrementaldecoder(name)().decode
    yield from map(decode, chain([first], others))
    yield decode(b"", True)
