"""A student's whole work as one line, to paste anywhere: `porchwork1-LENGTH-LETTERS`.

The letters are the work's JSON, deflated, in base 62, and then a checksum. Like a record, the line
holds nothing that Markdown, smart punctuation or a spreadsheet would change. Its length shows where
it ends, however it was wrapped.
"""

import re
import zlib
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from string import ascii_letters, digits

from ..klondike import Unreadable
from ..klondike.record import NewerFormat, checksum
from ..klondike.record_finder import FoundRecord
from .work import MOST_BYTES, Work, read_work

VERSION = 1
WORD = "porchwork"

_DIGITS = digits + ascii_letters
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_BYTES, _LETTERS = 8, 11
"""So many bytes are written as so many letters."""
_CHECKSUM = len(checksum(""))

_GAP = r"[\s>=\u00ad\u200b]*+"
_NUMBER = rf"((?:[0-9]{_GAP}){{1,6}})[-\u2010-\u2013\u2212]"
_OPENING = re.compile(_GAP.join([*WORD, _NUMBER, _NUMBER]), re.IGNORECASE)
_LETTER = re.compile("[A-Za-z0-9]")
# Where the checksum does not show the end, the line runs on through the words that no person wrote.
_BROKEN = re.compile(r"[A-Za-z0-9]*+(?:[\s>=]++[A-Za-z0-9]{20,}+)*+")


def write_line(work: Work) -> str:
    """The name stands in front for people to read. The one that counts is inside."""
    data = zlib.compress(work.to_json().encode(), 9)
    letters = "".join(_in_letters(data[at : at + _BYTES]) for at in range(0, len(data), _BYTES))
    return f"{work.name}: {WORD}{VERSION}-{len(letters) + _CHECKSUM}-{letters}{checksum(letters)}"


def lines_in(text: str) -> Iterator[FoundRecord]:
    """What begins as a hand-in does, sound or not, with its wrapping taken out."""
    for opening, following in pairwise(chain(_OPENING.finditer(text), [None])):
        assert opening is not None
        start, limit = opening.end(), following.start() if following else len(text)
        version, length = (int("".join(_LETTER.findall(number))) for number in opening.groups())
        found = list(islice(_LETTER.finditer(text, start, limit), length))
        letters = "".join(letter[0] for letter in found)
        if _is_sound(letters):
            end = found[-1].end()
        else:
            broken = _BROKEN.match(text, start, limit)
            assert broken is not None
            letters, end = "".join(_LETTER.findall(broken[0])), broken.end()
        yield FoundRecord(opening.start(), end, f"{WORD}{version}-{length}-{letters}")


def has_line(text: str) -> bool:
    return bool(_OPENING.search(text))


def read_line(text: str) -> Work:
    """The work in the first hand-in in this text. Raises `Unreadable`."""
    found = next(lines_in(text), None)
    if found is None:
        raise Unreadable(f"There is no hand-in here. One begins {WORD}{VERSION}-.")
    version, length, letters = found.text.removeprefix(WORD).split("-")
    if int(version) > VERSION:
        raise NewerFormat("This hand-in is from a newer release. Upgrade porch-widget to read it.")
    if len(letters) < int(length):
        raise Unreadable(
            f"This hand-in is cut short: {len(letters):,} of its {int(length):,} characters came. "
            "Ask for it again, as a file if messages are limited in length."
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
        raise Unreadable("This hand-in is damaged. Ask for it again.") from None
    return read_work(json)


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
