"""Finding who sent each record in a message, a chat, or a list of "Name: RECORD" lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..klondike.record_finder import records_in
from .names import has_time, likeness, name_in, parts_of

PASTED, ABOVE = "the pasted lines", "the words above or after each record"

_NAME_FIELD = re.compile(r"from|by|(my |your |full |student )?name|student|player", re.IGNORECASE)
_OTHER_FIELD = re.compile(
    r"to|cc|subject|date|sent|class|form|group|score|moves|time|result|notes?|comments?",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(r"""["”’'`*]*\s*(?:[-–—~]+ ([^:]+)|\(([^:()]+)\))\s*""")
_AFTER_RECORD = "\"'”’»`*_.,;)]> \t"
_COURTESY = re.compile(r"(many |kind |best )?(thanks?( you)?|bye|regards|cheers)\b", re.IGNORECASE)


class Submission(NamedTuple):
    """Something handed in, not yet checked."""

    place: str
    name: str
    text: str
    """What should be the record."""
    guess: str = ""
    """Words beside the record that may be a name, for want of a better."""
    origin: str = PASTED
    """Where the name is from."""


class _Line(NamedTuple):
    """A line that holds no record."""

    number: int
    text: str
    name: str
    message: str
    """What it says after the name."""
    sure: bool
    """Whether the name is marked as one: by a colon that ends the line, a time, or "From:"."""


def submissions_in(text: str) -> Iterator[Submission]:
    """A submission for each record.

    In a list of several, so does each other line but the titles, so that no student goes unseen.
    """
    records = list(records_in(text))
    games: list[Submission] = []
    in_order: list[Submission | _Line] = []
    at, number, heading = 0, 1, None
    for record in records:
        *above, label = text[at : record.start].split("\n")
        lines = _lines_between(above, number, after_record=bool(games))
        number += len(above)
        name = _sender(label if above or not games else label.lstrip(_AFTER_RECORD))
        if games and not above and not name:
            name = games[-1].name
        if lines or name:
            heading = None if name else _heading_among(lines, first=not games)
            if name:
                strays = [line for line in lines if games or ":" in line.text]
            else:
                strays = [
                    line
                    for line in lines
                    if games and (not heading or line.number < heading.number)
                ]
            in_order += strays
        guess = _signature(text, record.end)
        if heading and not name:
            name, guess = (heading.name, "") if heading.sure else ("", guess or heading.name)
            heading = heading if heading.sure else None
        games.append(Submission(f"line {number}", name, record.text, guess))
        in_order.append(games[-1])
        number, at = number + text.count("\n", record.start, record.end), record.end
    in_order += _lines_between(text[at:].split("\n"), number, after_record=True)

    senders = {game.name or game.guess for game in games} - {""}
    for item in in_order:
        if isinstance(item, Submission):
            yield item
        elif len(games) > 1 and not (item.name in senders and item.message):
            named = item.sure or ":" in item.text
            said = item.message if named else item.text.strip()
            yield Submission(f"line {item.number}", item.name if named else "", said)


def _sender(label: str) -> str:
    """The name before a record on its line. A chat's own name for the sender is second best."""
    *marked, last = parts_of(label)
    names = [name_in(part) for part in marked if not _NAME_FIELD.fullmatch(part)]
    is_field = bool(marked and _NAME_FIELD.fullmatch(marked[-1]))
    return next(filter(None, reversed(names)), "") if any(names) and not is_field else name_in(last)


def _lines_between(texts: list[str], number: int, after_record: bool) -> list[_Line]:
    """Those that say something: not gaps, fences, a mail's headers or a sender's last words."""
    lines = []
    runs_on = False
    for offset, text in enumerate(texts):
        if after_record and not offset:
            runs_on = any(map(str.isalpha, text)) and not _SIGNATURE.fullmatch(text)
            continue
        first, *rest = parts_of(text[:300])
        message = ": ".join(filter(None, rest))
        was_wrapped, runs_on = runs_on and not rest and first[:1].islower(), False
        if not (first or message) or was_wrapped or _COURTESY.match(first):
            continue
        if rest and _NAME_FIELD.fullmatch(first):
            lines.append(_Line(number + offset, text, name_in(rest[0]), "", True))
        elif not (rest and _OTHER_FIELD.fullmatch(first)):
            sure = bool(rest and not message) or has_time(text)
            name = name_in(first)
            # In a chat, the pasted "Name:" may follow the chat's own name for the sender.
            if len(rest) > 1 and not rest[-1]:
                name, sure = _sender(text), True
            lines.append(_Line(number + offset, text, name, message, sure))
    return lines


def _heading_among(lines: list[_Line], first: bool) -> _Line | None:
    """The line above a record that names its sender."""
    named = [line for line in lines if line.name and (line.sure or likeness(line.name) > 0.5)]
    marked = [line for line in named if line.sure]
    if marked and (first or marked[-1] is named[-1] or not named[-1].message):
        return marked[-1]
    return named[-1] if named else None


def _signature(text: str, end: int) -> str:
    """The name in "RECORD - Ada" or "RECORD (Ada)"."""
    signed = _SIGNATURE.fullmatch(text[end : end + 100].partition("\n")[0])
    name = name_in((signed[1] or signed[2]).strip()) if signed else ""
    return name if likeness(name) > 0.5 else ""
