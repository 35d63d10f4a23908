"""A student's whole work as one line, to paste anywhere: `porchwork1-LENGTH-LETTERS`.

The letters are the work's JSON, deflated, in base 62, and then a checksum. Like a record, the line
holds nothing that Markdown, smart punctuation or a spreadsheet would change. Its length shows where
it ends, however it was wrapped.
"""

import re
import zlib
from collections.abc import Iterator
from string import ascii_letters, digits

from ..klondike import Unreadable
from ..klondike.record import NewerFormat, checksum
from ..klondike.record_finder import FoundRecord
from ..klondike.wrapped_codes import Ending, Finder
from ..text import tr, tr_plural
from .work import MOST_BYTES, Work, read_work

VERSION = 1
WORD = "porchwork"

_DIGITS = digits + ascii_letters
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_BYTES, _LETTERS = 8, 11
"""So many bytes are written as so many letters."""
_CHECKSUM = len(checksum(""))

_PARTS = re.compile(rf"{WORD}(\d+)-(\d{{1,6}})-(.*)", re.IGNORECASE)


def write_line(work: Work) -> str:
    """The name stands in front for people to read. The one that counts is inside."""
    data = zlib.compress(work.to_json().encode(), 9)
    letters = "".join(_in_letters(data[at : at + _BYTES]) for at in range(0, len(data), _BYTES))
    return f"{work.name}: {WORD}{VERSION}-{len(letters) + _CHECKSUM}-{letters}{checksum(letters)}"


def lines_in(text: str) -> Iterator[FoundRecord]:
    """What begins as a hand-in does, sound or not, with its wrapping taken out."""
    return (FoundRecord(*code) for code, _ in _FINDER.codes_in(text) if _PARTS.match(code.text))


def has_line(text: str) -> bool:
    return any(lines_in(text))


def read_line(text: str) -> Work:
    """The work in the first hand-in in this text. Raises `Unreadable`."""
    found = next(lines_in(text), None)
    if found is None:
        raise Unreadable(
            tr("There is no hand-in here. One begins {start}.", start=WORD + str(VERSION) + "-")
        )
    version, length, letters = found.text[len(WORD) :].split("-", 2)
    letters = letters.replace("-", "")
    if int(version) > VERSION:
        raise NewerFormat(
            tr("This hand-in is from a newer release. Upgrade porch-widget to read it.")
        )
    if len(letters) < int(length):
        raise Unreadable(
            tr_plural(
                "This hand-in is cut short: {count} of its {length} characters came. "
                "Ask for it again, as a file if messages are limited in length.",
                "This hand-in is cut short: {count} of its {length} characters came. "
                "Ask for it again, as a file if messages are limited in length.",
                len(letters),
                length=int(length),
            )
        )
    try:
        if not _is_sound(letters):
            raise ValueError
        blocks = (
            letters[at : at + _LETTERS] for at in range(0, len(letters) - _CHECKSUM, _LETTERS)
        )
        data = zlib.decompressobj().decompress(b"".join(map(_in_bytes, blocks)), MOST_BYTES + 1)
        json = data.decode()
    except (ValueError, OverflowError, zlib.error):
        raise Unreadable(tr("This hand-in is damaged. Ask for it again.")) from None
    return read_work(json)


def _ending_of(text: str) -> Ending | None:
    """A word processor may have put in hyphens, which its length does not count."""
    parts = _PARTS.match(text)
    letters = parts and re.match(f"(?:-*+[^-]){{{int(parts[2])}}}+", parts[3])
    if not (parts and letters and _is_sound(letters[0].replace("-", ""))):
        return None
    return Ending(parts.start(3) + letters.end(), sound=True)


_FINDER = Finder(WORD, _ending_of)


def _is_sound(letters: str) -> bool:
    return checksum(letters[:-_CHECKSUM]) == letters[-_CHECKSUM:]


def _in_letters(block: bytes) -> str:
    number, letters = int.from_bytes(block.ljust(_BYTES, b"\0")), ""
    for _ in range(_LETTERS):
        number, digit = divmod(number, len(_DIGITS))
        letters = _DIGITS[digit] + letters
    return letters


def _in_bytes(letters: str) -> bytes:
    number = 0
    for letter in letters:
        number = number * len(_DIGITS) + _VALUES[letter]
    return number.to_bytes(_BYTES)
