"""Finding what students paste. A code is one game's record, or a whole assignment's hand-in."""

from collections.abc import Iterator

from ...klondike.record_finder import FoundRecord, records_in
from ...klondike.record_reader import has_record
from ..handin_line import has_line, lines_in


def codes_in(text: str) -> Iterator[FoundRecord]:
    """Each code in the text, sound or not, in order."""
    at = 0
    for line in lines_in(text):
        yield from _records_between(text, at, line.start)
        yield line
        at = line.end
    yield from _records_between(text, at, len(text))


def has_code(text: str) -> bool:
    return has_line(text) or has_record(text)


def _records_between(text: str, start: int, end: int) -> Iterator[FoundRecord]:
    for found in records_in(text[start:end]):
        yield found._replace(start=found.start + start, end=found.end + start)
