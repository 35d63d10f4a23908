"""Finding who sent each record in a message, a chat, or a list of "Name: RECORD" lines."""

from collections.abc import Iterator
from typing import NamedTuple

from ...klondike.record_finder import FoundRecord
from ...text import tr, tr_in
from ..names import agree, has_time, name_in, parts_of
from .codes import codes_in
from .file_names import is_a_person
from .messages import (
    Mark,
    MessageLine,
    heading_among,
    is_as_pasted,
    lines_between,
    sender_in,
    signature_after,
    signatures_in,
)

PASTED: str = tr_in("where names are from", "the pasted lines")
GUESSED: str = tr_in("where names are from", "a guess at the words round each record")
SENDER: str = tr_in("where names are from", "the chat's names")

_AFTER_RECORD = "\"'”’»`*_.,;)]> \t"


class OtherName(NamedTuple):
    """A name that was passed over for another, and where it is from."""

    name: str
    origin: str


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
    other_name: OtherName | None = None
    settled: bool = False
    """Whether the name is the teacher's own word, in a file that we exported."""
    is_chatter: bool = False
    """Whether this is only something that was said between the records."""


class _Entry(NamedTuple):
    """A record, and what stands between it and the one before."""

    record: FoundRecord
    number: int
    above: list[MessageLine]
    label: str
    name: str
    """The name in the label."""
    runs_on: bool
    """Whether it is on the line on which the record before it ends."""


def submissions_in(text: str) -> Iterator[Submission]:
    """A submission for each record.

    In a list of several, so does each other line but the titles, so that no student goes unseen.
    """
    entries, last_lines = _entries(text)
    if not entries:
        return
    labels = _shared_labels(entries)
    signatures = _signatures(entries, last_lines, labels)
    signed = {line.number for line in signatures if line}
    games: list[Submission] = []
    in_order: list[Submission | MessageLine] = []
    heading = None
    for entry, signature in zip(entries, signatures, strict=True):
        lines = [line for line in entry.above if line.number not in signed]
        name = "" if entry.name in labels else entry.name
        origin = PASTED if is_as_pasted(entry.label, name) else GUESSED
        if entry.runs_on and not name:
            name, origin = games[-1].name, games[-1].origin
        if name:
            heading = None
            in_order += [line for line in lines if games or line.mark or ":" in line.text]
        elif entry.above:
            heading = heading_among(lines, first=not games)
            if signature and heading and not heading.mark:
                heading = None
            in_order += [
                line for line in lines if games and (not heading or line.number < heading.number)
            ]
        guess = signature_after(text, entry.record.end) or (signature.name if signature else "")
        if heading and heading.mark:
            name, origin = heading.name, PASTED if heading.mark is Mark.COLON else GUESSED
        elif heading:
            guess, heading = guess or heading.name, None
        fields = [OtherName(line.name, GUESSED) for line in lines if line.mark is Mark.FIELD]
        senders = [OtherName(one, SENDER) for one in _senders_of(entry, lines) if one != name]
        other_name = next(reversed(senders + fields), None)
        games.append(
            Submission(_line(entry.number), name, entry.record.text, guess, origin, other_name)
        )
        in_order.append(games[-1])
    in_order += [line for line in last_lines if line.number not in signed]

    yield from _with_chatter(in_order) if len(games) > 1 else games


def _with_chatter(items: list[Submission | MessageLine]) -> Iterator[Submission]:
    """A chat's heading is a part of the message under it, and names whoever wrote that."""
    sender = ""
    for item, following in zip(items, [*items[1:], None], strict=True):
        if isinstance(item, Submission):
            sender = ""
            yield item
        elif item.mark is Mark.SENDER and not item.message:
            sender = item.name
            if following is None or (
                isinstance(following, MessageLine) and following.mark is Mark.SENDER
            ):
                yield Submission(_line(item.number), sender, "", is_chatter=True)
        elif not sender and (item.mark or ":" in item.text):
            yield Submission(_line(item.number), item.name, item.message, is_chatter=True)
        else:
            sender = item.name if item.mark is Mark.SENDER else sender
            said = item.message if item.mark is Mark.SENDER else item.text.strip()
            yield Submission(_line(item.number), sender, said, is_chatter=True)


def _line(number: int) -> str:
    return tr("line {number}", number=str(number))


def _senders_of(entry: _Entry, lines: list[MessageLine]) -> list[str]:
    """The chat's own name for whoever sent a line that begins with a name."""
    if not entry.name:
        return []
    if has_time(entry.label):
        return [name_in(next(filter(None, parts_of(entry.label)), ""))]
    return [one.name for one in lines if one.mark is Mark.SENDER and not one.message][-1:]


def is_shared_label(name: str, others: list[str]) -> bool:
    """Whether a name is only a label, such as "Code", given its games' other names."""
    return all(others) and len(set(others)) > 1 and not any(agree(name, one) for one in others)


def _entries(text: str) -> tuple[list[_Entry], list[MessageLine]]:
    """Each record's entry, and the lines after the last."""
    entries: list[_Entry] = []
    at, number = 0, 1
    for record in codes_in(text):
        *above, label = text[at : record.start].split("\n")
        lines = lines_between(above, number, after_record=bool(entries))
        number += len(above)
        runs_on = bool(entries and not above)
        label = label.lstrip(_AFTER_RECORD) if runs_on else label
        entries.append(_Entry(record, number, lines, label, sender_in(label), runs_on))
        number, at = number + text.count("\n", record.start, record.end), record.end
    return entries, lines_between([*text[at:].split("\n"), ""], number, after_record=True)


def _signatures(
    entries: list[_Entry], last: list[MessageLine], labels: set[str]
) -> list[MessageLine | None]:
    """Under a record that has a name already, another may be a student who sent nothing."""
    signatures = signatures_in([*(entry.above for entry in entries), last])
    for index, (entry, line) in enumerate(zip(entries, signatures, strict=True)):
        known = [above.name for above in entry.above if above.mark and above.name]
        known += {entry.name} - labels - {""}
        if line and known and not (line.closes or any(agree(line.name, one) for one in known)):
            signatures[index] = None
    return signatures


def _shared_labels(entries: list[_Entry]) -> set[str]:
    others: dict[str, list[str]] = {}
    marked = True
    for entry in entries:
        heading = heading_among(entry.above, first=True)
        other = heading.name if heading and not heading.message else ""
        others.setdefault(entry.name, []).append(other if is_a_person(other) else "")
        marked = marked and not (heading and not heading.mark)
    # Plain lines over a list of several names are its titles, such as the names of two groups.
    if len(others) > 1 and not marked:
        return set()
    return {name for name in others if is_shared_label(name, others[name])}
