"""Finding a long code in text, however it was wrapped, quoted and surrounded on its way."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

_DASHES = "\u2010\u2011\u2012\u2013\u2212"
"""Stand-ins for a hyphen. They are replaced first, as patterns with them are slow to compile."""
_LETTER = re.compile("[A-Za-z0-9-]")
_PACKING = "[^A-Za-z0-9-]"
"""The line breaks, quotation marks and the like that a journey adds."""
# With no checksum to show its end, a code runs on through the words that no person wrote.
_BROKEN = (
    rf"\S*+(?:(?:[\s>]++(?=[^\s\d]*\d|\S{{20}}){_LETTER.pattern}{{8,}}+=?(?!\S))++"
    rf"(?:[^\S\n]*+\n[\s>]*+(?=[^\s\d]*\d){_LETTER.pattern}++(?!\S))?)?"
)


class Found(NamedTuple):
    """What begins as a code does, whether or not it is sound."""

    start: int
    end: int
    text: str
    """The code alone, on one line."""


class Ending(NamedTuple):
    """Where a code says that it ends."""

    length: int
    sound: bool
    """Whether its checksum is true."""


class Finder:
    """Finds the codes that begin with a word, a version and a hyphen."""

    def __init__(self, word: str, ending_of: Callable[[str], Ending | None]) -> None:
        """`ending_of` is given the letters from a code's start, with whatever follows it."""
        self._opening = re.compile(
            f"{_PACKING}*+".join([*word, r"[1-9]\d{0,2}", "-"]), re.IGNORECASE | re.ASCII
        )
        self._ending_of = ending_of

    def codes_in(self, text: str) -> Iterator[tuple[Found, bool]]:
        """Each in order, and whether its opening came in one piece."""
        for dash in _DASHES:
            text = text.replace(dash, "-")
        for opening, following in pairwise(chain(self._opening.finditer(text), [None])):
            assert opening is not None
            found = self._code_at(opening, following.start() if following else len(text))
            yield found, opening[0] == _unpacked(opening[0])

    def _code_at(self, opening: re.Match[str], limit: int) -> Found:
        text, start = opening.string, opening.start()
        letters = _unpacked(text[start:limit])
        if ending := self._ending_of(letters):
            end = next(islice(_LETTER.finditer(text, start), ending.length - 1, None)).end()
            # One that was cut short may seem to end in the next writer's line.
            if ending.sound or ":" not in text[start:end]:
                return Found(start, end, letters[: ending.length])
        broken = re.compile(_BROKEN).match(text, opening.end(), limit)
        assert broken is not None
        return Found(start, broken.end(), _unpacked(text[start : broken.end()]))


def _unpacked(text: str) -> str:
    return re.sub(f"{_PACKING}+", "", text)
