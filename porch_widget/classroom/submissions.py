"""Finding each student's name and record in a message, or in a list of "Name: RECORD" lines."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

RECORD_START = re.compile(r"porch\d{1,3}[-\u2010-\u2013\u2212]", re.IGNORECASE)

_LONGEST_NAME = 80
_RECORD_END = re.compile(r"[-\u2010-\u2013\u2212][0-9a-f]{8}(?![\w-])")
_WRAPPED_PART = re.compile(r"[>\s]*[\w\u2010-\u2013\u2212=-]+[\s.\"]*")
_NAMED_LINE = re.compile(r"([^:：]+)[:：](.*)")
# Control characters, and the marks that would reverse the text after a name.
_UNRULY = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


class Submission(NamedTuple):
    """Something handed in, not yet checked."""

    place: str
    name: str
    text: str
    """What should be the record."""


def submissions_in(lines: Sequence[str]) -> Iterator[Submission]:
    """A submission for each record, even one that e-mail has wrapped.

    In a list of several, so does each other line but the titles, so that no student goes unseen.
    """
    is_list = sum(bool(RECORD_START.search(line)) for line in lines) > 1
    at, waiting_name, begun = 0, "", False
    while at < len(lines):
        line, place = lines[at], f"line {at + 1}"
        at += 1
        if start := RECORD_START.search(line):
            parts = [line[start.start() :]]
            while at < len(lines) and _goes_on(parts, lines[at]):
                parts.append(lines[at].strip("> \t"))
                at += 1
            name = _label(line[: start.start()]) or waiting_name
            yield Submission(place, name, "".join(parts))
            waiting_name, begun = "", True
        elif named := _NAMED_LINE.match(line):
            # Wrapping moves the record, as one long word, to the line after the name.
            record_follows = at < len(lines) and RECORD_START.match(lines[at].lstrip("> \t"))
            if record_follows and not named[2].strip():
                waiting_name = _label(named[1])
            elif is_list:
                yield Submission(place, _label(named[1]), named[2].strip())
        elif is_list and begun and any(map(str.isalnum, line)):
            yield Submission(place, "", line.strip())


def _goes_on(parts: list[str], line: str) -> bool:
    ended = _RECORD_END.search("".join(parts[-2:]))
    return not ended and bool(_WRAPPED_PART.fullmatch(line)) and not RECORD_START.search(line)


def _label(text: str) -> str:
    name = text.lstrip("> \t").rstrip(" \t\xa0:：,;`")
    # A lone quotation mark opens the record, or the whole line, and is no part of the name.
    return tidy_name(_label(name.replace('"', "")) if name.count('"') % 2 else name)


def tidy_name(text: str) -> str:
    """A name on one line, of a bounded length, in whatever script it was written."""
    name = " ".join(_UNRULY.sub(" ", unicodedata.normalize("NFC", text)).split())
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
