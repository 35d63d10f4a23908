"""Cutting a stream of lines into entries, one for each deal, and telling each one's format.

Cutting never fails on a bad entry: its fault comes out when it is read, so the entries after it
are not lost. Titles, comments and empty rows between entries are passed over.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ..klondike import COLUMNS, DECK, Deal, Position, Unreadable
from ..klondike.errors import quoted
from .lists import DIGITS, read_cards, read_digits
from .numbers import GREEN_FELT, read_green_felt, read_number
from .pysol import read_pysol
from .solvitaire import read_solvitaire
from .text import Source, lines_of
from .words import CARD, Line

LIMIT = 65_536
"""The most characters in one deal, with the titles and comments before it."""

_Reader = Callable[[list[Line]], Deal | Position]

# These also match near misses, so that a mistyped deal is refused and not taken for a title.
_LIKE_A_CARD = re.compile(r"<.*>|\d{1,2}[^\W\d]|[TJQKA][A-Z]|.{0,2}[♣♦♥♠].{0,2}")
_LIKE_A_NUMBER = re.compile(r"""["',;\s]*[-+]?\d[\d.,;\s]*+(e\+?\d+)?["',;\s]*""", re.IGNORECASE)
_MANY_DIGITS = re.compile(r"\d{21}")
_MANY_CARDS = 7
_JSON_START = re.compile(r"[\s,\[]*(?=\{)")
_JSON_BRACE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]')
_COMMENT = re.compile(r"^\W?#.*|(?<!\S)(#\s|//).*")
_LABEL = re.compile(r"^[^:]*:")


@dataclass
class Entry:
    """The lines that hold one deal."""

    reader: _Reader
    lines: list[Line] = field(default_factory=list)
    size: int = 0
    """How far it has got: cards, digits or lines so far; for JSON, the braces still open."""

    def read(self) -> Deal | Position:
        """The deal, or the position of a game under way. Raises `Unreadable`."""
        return self.reader(self.lines)


_FULL_SIZE: dict[_Reader, int] = {
    read_cards: len(DECK),
    read_digits: DIGITS,
    read_pysol: 1 + COLUMNS,
    read_number: 1,
    read_green_felt: 1,
}


def entries_of(source: Source) -> Iterator[Entry]:
    """Each entry as soon as its last line is read. Raises `Unreadable` if there is none."""
    cutter = _Cutter()
    found, unused, title = False, 0, ""
    for number, text in enumerate(lines_of(source, LIMIT), 1):
        if unused + len(text) > LIMIT:
            raise Unreadable(f"line {number}: no deal within the limit of {LIMIT:,} characters")
        if "\0" in text:
            raise Unreadable(f"line {number} holds binary data, not text")
        unused += len(text) + 1
        title = title or text.strip()
        for entry in cutter.take(Line.of(number, text)):
            found, unused = True, 0
            yield entry
    if cutter.open:
        yield cutter.open
    elif not title:
        raise Unreadable("there is no deal: the text is empty")
    elif not found:
        raise Unreadable(
            f"there is no deal in {quoted(title, 40)}: expected a number, greenfelt:NUMBER, "
            "52 cards, 156 digits, a PySol board or Solvitaire's JSON"
        )


class _Cutter:
    def __init__(self) -> None:
        self.open: Entry | None = None

    def take(self, line: Line) -> Iterator[Entry]:
        """The entries that this line ends."""
        if _JSON_START.match(line.text) or self._reading(read_solvitaire):
            yield from self._take_json(line)
            return
        if _COMMENT.search(line.text):
            line = Line.of(line.number, _COMMENT.sub("", line.text))
        if line.words:
            yield from self._take_words(line)

    def _reading(self, reader: _Reader) -> Entry | None:
        return self.open if self.open and self.open.reader is reader else None

    def _close(self) -> Iterator[Entry]:
        entry, self.open = self.open, None
        if entry:
            yield entry

    def _take_json(self, line: Line) -> Iterator[Entry]:
        # An object that starts at the margin after one that was cut short is the next deal.
        if line.text.startswith('{"tableau') or not self._reading(read_solvitaire):
            yield from self._close()
        start = 0
        for brace in _JSON_BRACE.finditer(line.text):
            if brace[0] == "{":
                if not self.open:
                    self.open, start = Entry(read_solvitaire), brace.start()
                self.open.size += 1
            elif brace[0] == "}" and self.open:
                self.open.size -= 1
                if not self.open.size:
                    self.open.lines.append(line._replace(text=line.text[start : brace.end()]))
                    yield from self._close()
        if self.open:
            self.open.lines.append(line._replace(text=line.text[start:]))

    def _take_words(self, line: Line) -> Iterator[Entry]:
        reader, line, size = self._kind_of(line)
        entry = self.open
        if entry and entry.reader is read_pysol and reader is read_cards and size < len(DECK):
            size = 1
        elif not (entry and entry.reader is reader and _continues(entry, size)):
            yield from self._close()
            if reader is None:
                return
            entry = self.open = Entry(reader)
        entry.lines.append(line)
        entry.size += size
        if entry.size >= _FULL_SIZE[entry.reader]:
            yield from self._close()

    def _kind_of(self, line: Line) -> tuple[_Reader | None, Line, int]:
        """The line's format (None for a title), the part that counts, and that part's size."""
        if line.words[0].lower() == "talon":
            return read_pysol, line, 1
        if GREEN_FELT.match(line.text):
            return read_green_felt, line, 1
        line = self._without_labels(line)
        letters = "".join(line.words)
        if _MANY_DIGITS.search(letters) or (letters.isdigit() and self._reading(read_digits)):
            return read_digits, line, len(letters)
        if _LIKE_A_NUMBER.fullmatch(line.text):
            return read_number, line, 1
        cards = sum(bool(CARD.fullmatch(w) or _LIKE_A_CARD.fullmatch(w)) for w in line.words)
        # Half a line of cards is enough to go on with a deal, but not to begin one.
        if 2 * cards + bool(self.open) > len(line.words) or cards >= _MANY_CARDS:
            return read_cards, line, len(line.words)
        return None, line, 0

    def _without_labels(self, line: Line) -> Line:
        """The line less any name or other cells that stand beside the deal."""
        for is_card, run in groupby(line.words, lambda word: bool(CARD.fullmatch(word))):
            words = list(run)
            if not is_card:
                words = [word for word in words if len(word) > DIGITS // 2]
            if len(words) >= len(DECK) or (words and not is_card):
                return line._replace(words=words)
        if ":" in line.text and not self.open:
            return line._replace(words=Line.of(0, _LABEL.sub("", line.text)).words)
        return line


def _continues(entry: Entry, size: int) -> bool:
    """Whether a line of this size goes on with `entry`, and is not the deal after a short one."""
    full = _FULL_SIZE[entry.reader]
    return entry.reader is not read_pysol and (entry.size + size <= full or size < 0.75 * full)
