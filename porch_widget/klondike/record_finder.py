"""Finding records in text, however they were wrapped, quoted and surrounded on their way."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from .record import SELECTIONS, VERSION, HelpUsed, checksum

_DASHES = "\u2010\u2011\u2012\u2013\u2212"
"""Stand-ins for a hyphen. They are replaced first, as patterns with them are slow to compile."""
_LETTER = re.compile("[A-Za-z0-9-]")
_PACKING = "[^A-Za-z0-9-]"
"""The line breaks, quotation marks and the like that a journey adds."""

_OPENING = re.compile(
    f"{_PACKING}*+".join([*"porch", r"[1-9]\d{0,2}", "-"]), re.IGNORECASE | re.ASCII
)
_FIELDS = re.compile(
    rf"(?i:porch)[1-{VERSION}]-(?P<body>(?P<start>\w+)"
    r"-d(?P<draw>\d)(?:p(?P<passes>\d))?(?P<scoring>[wv]?)"
    rf"-(?P<selection>[{''.join(SELECTIONS)}]?)"
    r"(?:h(?P<hints>\d{1,9}))?(?:c(?P<coach>\d{1,9}))?(?:p(?P<peeks>\d{1,9}))?"
    r"(?:s(?P<seen_cards>\d{1,9}))?u(?P<undos>\d{1,9})"
    r"-m(?P<moves>\w*))(?:-(?P<checksum>[0-9a-f]{8}))?"
)
# With no checksum to show its end, a record runs on through the words that no person wrote.
_BROKEN = (
    rf"\S*+(?:(?:[\s>]++(?=[^\s\d]*\d|\S{{20}}){_LETTER.pattern}{{8,}}+=?(?!\S))++"
    rf"(?:[^\S\n]*+\n[\s>]*+(?=[^\s\d]*\d){_LETTER.pattern}++(?!\S))?)?"
)


class FoundRecord(NamedTuple):
    """What begins as a record does, whether or not it is sound."""

    start: int
    end: int
    text: str
    """The record alone, on one line."""

    @property
    def fields(self) -> re.Match[str] | None:
        """Its parts, if its version is known and it gets as far as its moves."""
        return _FIELDS.match(self.text)

    @property
    def help_used(self) -> HelpUsed:
        counts = self.fields.group(*HelpUsed.__match_args__) if self.fields else ()
        return HelpUsed(*(int(count or 0) for count in counts))

    @property
    def version(self) -> int:
        return int(self.text.partition("-")[0][len("porch") :])

    @property
    def sound(self) -> bool:
        """Whether its checksum is there, and true."""
        fields = self.fields
        return fields is not None and fields["checksum"] == checksum(fields["body"])


def records_in(text: str) -> Iterator[FoundRecord]:
    """Each record in the text, in order."""
    for dash in _DASHES:
        text = text.replace(dash, "-")
    for opening, following in pairwise(chain(_OPENING.finditer(text), [None])):
        assert opening is not None
        found = _record_at(opening, following.start() if following else len(text))
        # "On the porch 2-0" is no record, though an opening may be broken by a line's end.
        if found.fields or len(opening[0]) == len(_unpacked(opening[0])):
            yield found


def _record_at(opening: re.Match[str], limit: int) -> FoundRecord:
    text, start = opening.string, opening.start()
    fields = _FIELDS.match(_unpacked(text[start:limit]))
    if fields and fields["checksum"]:
        last = next(islice(_LETTER.finditer(text, start), fields.end() - 1, None))
        found = FoundRecord(start, last.end(), fields[0])
        # One that was cut short may seem to end in the next writer's line.
        if found.sound or ":" not in text[start : found.end]:
            return found
    broken = re.compile(_BROKEN).match(text, opening.end(), limit)
    assert broken is not None
    return FoundRecord(start, broken.end(), _unpacked(text[start : broken.end()]))


def _unpacked(text: str) -> str:
    return re.sub(f"{_PACKING}+", "", text)
