"""A puzzle in brief: no words, no lines, and no more than a judge needs.

puzzles.txt is a list of these, and a code is one of them packed to fit in a link.
"""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from ..klondike import Unreadable
from ..klondike.record import NewerFormat
from ..packing import pack, unpack
from ..text import ENGLISH, in_language, tr, tr_plural

VERSION = 2
"""Version 1 is JSON with everything written out, which format_1.py reads."""
LONGEST_CODE = 4_000
NOTHING = "-"

_HEADING = f"porch-widget puzzles {VERSION}"
_CODE = re.compile(r"p(\d{1,4})_([\w-]*)", re.ASCII)
_MOST_UNPACKED = 20_000


class Listing(NamedTuple):
    """Each field is text, and is parsed only when it is needed."""

    name: str
    standing: str
    """`ok`, or `retired` for a puzzle that is no longer offered, but still opens by its name."""
    theme: str
    draw: str
    stock: str
    """`shown` or `hidden`."""
    rating: str
    cost: str
    record: str
    """The game, up to the decision."""
    plan: str
    """The answer and the moves that follow it, with commas between."""
    tempting: str
    chances: str
    """Percentages for the answer and each clearly worse move: `QD-4:62,QH-4:41,d:55`."""


class Words(NamedTuple):
    question: str
    why_right: str
    why_wrong: str


def in_english(words: Words | None) -> list[str]:
    return [in_language(text, ENGLISH) for text in words or ()]


def read_listings(text: str) -> list[Listing]:
    heading, *lines = text.splitlines() or [""]
    rows = [line.split() for line in lines]
    if heading != _HEADING or any(len(row) != len(Listing._fields) for row in rows):
        raise Unreadable(f"This is not a list of puzzles in format {VERSION}.")
    return list(map(Listing._make, rows))


def write_listings(listings: Iterable[Listing]) -> str:
    return "\n".join([_HEADING, *map(" ".join, listings), ""])


def write_code(listing: Listing, words: Words | None) -> str:
    """One puzzle as letters, digits, hyphens and underscores. The packing has a checksum."""
    text = json.dumps([*listing, *in_english(words)], separators=(",", ":"))
    code = f"p{VERSION}_{pack(text)}"
    if len(code) > LONGEST_CODE or len(text) > _MOST_UNPACKED:
        raise ValueError(
            f"This puzzle does not fit in a code of {LONGEST_CODE:,} characters. "
            "Shorten its words, or make it from game.position."
        )
    return code


def is_code(text: str) -> bool:
    return bool(_CODE.match(text))


def read_code(code: str) -> tuple[Listing, Words | None]:
    if len(code) > LONGEST_CODE:
        raise Unreadable(
            tr_plural(
                "This is too long for a puzzle's code: over {count} character.",
                "This is too long for a puzzle's code: over {count} characters.",
                LONGEST_CODE,
            )
        )
    parts = _CODE.fullmatch(code)
    if parts and int(parts[1]) > VERSION:
        raise NewerFormat(tr("This puzzle comes from a newer release. Upgrade porch-widget first."))
    size, fields = len(Listing._fields), _unpacked(parts[2]) if parts else []
    if len(fields) not in (size, size + len(Words._fields)):
        raise Unreadable(
            tr("This puzzle's code is cut short or damaged. Copy the whole of it again.")
        )
    return Listing(*fields[:size]), Words(*fields[size:]) if fields[size:] else None


def _unpacked(packed: str) -> list[str]:
    try:
        fields = json.loads(unpack(packed, _MOST_UNPACKED) or "")
    except (ValueError, RecursionError):
        return []
    sound = isinstance(fields, list) and all(type(one) is str for one in fields)
    return list(fields) if sound else []
