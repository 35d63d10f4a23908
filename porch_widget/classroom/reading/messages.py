"""The lines between the records of a message or a chat, and the names that they give."""

import re
from enum import IntEnum
from typing import NamedTuple

from ..names import has_time, likeness, name_in, parts_of
from .headings import is_name_field

_FROM = re.compile(r"from|by", re.IGNORECASE)
_OTHER_FIELD = re.compile(
    r"to|cc|subject|date|sent|class|form|group|teacher|score|moves|time|result|notes?|comments?",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(r"""["”’'`*]*\s*(?:[-–—~]+ ([^:]+)|\(([^:()]+)\))\s*""")
_GREETING = re.compile(r"(?:hi|hello|dear)(?: (?:miss|sir|all|(?:mr|mrs|ms|miss|dr)\b.*))?", re.I)
_COURTESY = re.compile(
    r"(?:many |kind |best |yours )?(?:thanks?(?: you)?|bye|regards|cheers|wishes|sincerely)\b",
    re.IGNORECASE,
)


class Mark(IntEnum):
    """What shows that a line's words are a name, from the weakest sign to the strongest."""

    NONE = 0
    SENDER = 1
    """A time, or "From:"."""
    COLON = 2
    """A colon that ends the line, as when a pasted line is wrapped."""
    FIELD = 3
    """A label, as in "Name: Ada"."""


class MessageLine(NamedTuple):
    """A line that holds no record."""

    number: int
    text: str
    name: str
    message: str = ""
    """What it says after the name."""
    mark: Mark = Mark.NONE
    closes: bool = False
    """Whether it comes after "Thanks," or the like."""
    hangs: bool = False
    """Whether it ends the paragraph of the record above."""


def sender_in(label: str) -> str:
    """The name before a record on its line. A chat's own name for the sender is second best."""
    *marked, last = parts_of(label)
    names = [name_in(part) for part in marked if not _is_field(part)]
    is_field = bool(marked and _is_field(marked[-1]))
    return next(filter(None, reversed(names)), "") if any(names) and not is_field else name_in(last)


def is_as_pasted(label: str, name: str) -> bool:
    """Whether a label is this name alone, with at most a bullet, bold or quotation marks."""
    return not has_time(label) and list(filter(None, parts_of(label))) == [name]


def lines_between(texts: list[str], number: int, after_record: bool) -> list[MessageLine]:
    """Those that say something: not gaps, fences, a mail's headers or a sender's last words."""
    lines: list[MessageLine] = []
    runs_on = closes = False
    gap = next((at for at, text in enumerate(texts) if at and not text.strip()), None)
    for offset, text in enumerate(texts):
        if after_record and not offset:
            runs_on = any(map(str.isalpha, text)) and not _SIGNATURE.fullmatch(text)
            continue
        first, *rest = parts_of(text[:300])
        was_wrapped, runs_on = runs_on and not rest and first[:1].islower(), False
        if not (first or any(rest)):
            if lines and lines[-1].number == number + offset - 1 and has_time(text):
                lines[-1] = lines[-1]._replace(mark=max(lines[-1].mark, Mark.SENDER))
        elif _COURTESY.match(first):
            closes = text.rstrip().endswith(",")
        elif not (was_wrapped or (_OTHER_FIELD if rest else _GREETING).fullmatch(first)):
            line = _line(number + offset, text, first, rest)
            lines.append(line._replace(closes=closes, hangs=offset + 1 == gap))
            closes = False
    return lines


def heading_among(lines: list[MessageLine], first: bool) -> MessageLine | None:
    """The line above a record that names its sender."""
    named = [line for line in lines if line.name and (line.mark or likeness(line.name) > 0.5)]
    if fields := [line for line in named if line.mark is Mark.FIELD]:
        return fields[-1]
    marked = [line for line in named if line.mark]
    if marked and (first or marked[-1] is named[-1] or not named[-1].message):
        return marked[-1]
    return named[-1] if named else None


def signatures_in(gaps: list[list[MessageLine]]) -> list[MessageLine | None]:
    """For each record, the line that signs it, given the lines before, between and after them.

    A name between two records could go with either, so the layout of the whole text decides.
    """
    under = list(map(_name_under, gaps[1:]))
    headed = heading_among(gaps[0], first=True) is not None
    hanging = sum(line.hangs or line.closes for line in under if line)
    mostly = len(under) > 1 and 2 * hanging > len(under)
    signed = (mostly or not headed) if under[-1] else (mostly and not headed)
    return [line if line and (signed or line.closes) else None for line in under]


def signature_after(text: str, end: int) -> str:
    """The name in "RECORD - Ada" or "RECORD (Ada)"."""
    signed = _SIGNATURE.fullmatch(text[end : end + 100].partition("\n")[0])
    name = name_in((signed[1] or signed[2]).strip()) if signed else ""
    return name if likeness(name) > 0.5 else ""


def _name_under(lines: list[MessageLine]) -> MessageLine | None:
    for line in lines:
        if line.mark or line.message:
            break
        if likeness(line.name) > 0.6 or (line.closes and likeness(line.name) > 0.5):
            return line
    return None


def _line(number: int, text: str, first: str, rest: list[str]) -> MessageLine:
    if rest and _is_field(first):
        mark = Mark.SENDER if _FROM.fullmatch(first) else Mark.FIELD
        return MessageLine(number, text, name_in(rest[0]), mark=mark)
    message = ": ".join(filter(None, rest))
    # In a chat, the pasted "Name:" may follow the chat's own name for the sender.
    if len(rest) > 1 and not rest[-1]:
        return MessageLine(number, text, sender_in(text), message, Mark.SENDER)
    mark = Mark.SENDER if has_time(text) else Mark.COLON if rest and not message else Mark.NONE
    return MessageLine(number, text, name_in(first), message, mark)


def _is_field(label: str) -> bool:
    return bool(_FROM.fullmatch(label)) or is_name_field(label)
