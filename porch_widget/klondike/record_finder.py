"""Finding records in text, and their parts."""

import re
from collections.abc import Iterator

from .record import SELECTIONS, VERSION, HelpUsed, checksum
from .wrapped_codes import Ending, Finder, Found

_FIELDS = re.compile(
    rf"(?i:porch)[1-{VERSION}]-(?P<body>(?P<start>\w+)"
    r"-d(?P<draw>\d)(?:p(?P<passes>\d))?(?P<scoring>[wv]?)"
    rf"-(?P<selection>[{''.join(SELECTIONS)}]?)"
    r"(?:h(?P<hints>\d{1,9}))?(?:c(?P<coach>\d{1,9}))?(?:p(?P<peeks>\d{1,9}))?"
    r"(?:s(?P<seen_cards>\d{1,9}))?u(?P<undos>\d{1,9})"
    r"-m(?P<moves>\w*))(?:-(?P<checksum>[0-9a-f]{8}))?"
)


class FoundRecord(Found):
    """What begins as a record does, whether or not it is sound."""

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
    for code, opens_whole in _FINDER.codes_in(text):
        # "On the porch 2-0" is no record, though an opening may be broken by a line's end.
        if (found := FoundRecord(*code)).fields or opens_whole:
            yield found


def _ending_of(letters: str) -> Ending | None:
    found = FoundRecord(0, 0, letters)
    fields = found.fields
    return Ending(fields.end(), found.sound) if fields and fields["checksum"] else None


_FINDER = Finder("porch", _ending_of)
