"""Cutting a stream of lines into entries, one for each deal, and telling each one's format.

Cutting never fails on a bad entry: its fault comes out when it is read, so the entries after it
are not lost. Titles, comments and empty rows between entries are passed over; titles.py sees to
those that might be deals.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from ..klondike import COLUMNS, DECK, Game, Unreadable
from ..klondike.errors import quoted
from ..klondike.record_finder import records_in
from ..klondike.record_reader import has_record, read_record
from ..klondike.rules import require_choice
from ..text import labelled, tr, tr_plural
from .deal_text import DealText, Reader
from .lists import DIGITS, ORDERS, read_cards, read_digits
from .number_lines import SPREADSHEET_ERROR, Doubt, NumberLines, is_solver_game, numbers_listed
from .numbers import (
    GREEN_FELT,
    GREEN_FELT_ADDRESS,
    read_green_felt,
    read_green_felt_address,
    read_number,
    refuse_solver_game,
)
from .pysol import read_pysol
from .side_notes import Remark, SideNotes
from .solvitaire import read_solvitaire
from .text import Source, lines_of
from .titles import Titles
from .words import CARD, WordLine, at, line_number, span

LIMIT = 65_536
"""The most characters in one deal, with the titles and comments before it."""

_SELF_EVIDENT = {"digits": read_digits, "pysol": read_pysol, "solvitaire": read_solvitaire}
NAMED_FORMATS = (*ORDERS, *_SELF_EVIDENT)

# These also match near misses, so that a mistyped deal is refused and not taken for a title.
_LIKE_A_CARD = re.compile(r"<.*>|\d{1,2}[^\W\d]|[TJQKA][A-Z]|.{0,2}[♣♦♥♠].{0,2}")
_CLASS = re.compile(r"\d{1,2}[A-Za-z]")
_MANY_DIGITS = re.compile(r"\d{21}")
_RECORD_END = re.compile(r"\W[0-9a-f]{8}")
_MANY_CARDS = 7
_JSON_START = re.compile(r"[\s,\[]*(?=\{)")
_JSON_BRACE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]')
_COMMENT = re.compile(rf"^\W?#(?!\d+\W*$|{SPREADSHEET_ERROR}).*|(?<!\S)(#\s|//).*")
_LABEL = re.compile(r"^[^:]*:")


class NoDeal(Unreadable):
    """Text with nothing in it that is like a deal."""


def entries_of(source: Source, remark: Remark, format: str | None = None) -> Iterator[DealText]:
    """Each entry as soon as its last line is read. Raises `NoDeal` if there is none."""
    require_choice("format", format, (None, *NAMED_FORMATS))
    return (_in_format(entry, format) for entry in _entries(source, remark))


def _in_format(entry: DealText, format: str | None) -> DealText:
    """A format that is named holds for each deal that is written out."""
    if format and entry.reader in (read_cards, *_SELF_EVIDENT.values()):
        if format in _SELF_EVIDENT:
            entry.reader = _SELF_EVIDENT[format]
        elif entry.reader is read_cards:
            entry.reader = partial(read_cards, order=format)
    return entry


def _read_record(lines: list[WordLine]) -> Game:
    with at(span(lines)):
        return read_record(_joined(lines))


def _joined(lines: list[WordLine]) -> str:
    return "\n".join(line.text for line in lines)


_FULL_SIZE: dict[Reader, int] = {
    read_cards: len(DECK),
    read_digits: DIGITS,
    read_pysol: 1 + COLUMNS,
}


def _entries(source: Source, remark: Remark) -> Iterator[DealText]:
    cutter = _Cutter(remark)
    found, unused, title = False, 0, ""
    for number, text in enumerate(lines_of(source, LIMIT), 1):
        if unused + len(text) > LIMIT:
            raise Unreadable(
                labelled(
                    line_number(number),
                    tr_plural(
                        "no deal within the limit of {count} character",
                        "no deal within the limit of {count} characters",
                        LIMIT,
                    ),
                )
            )
        if "\0" in text:
            raise Unreadable(tr("line {line} holds binary data, not text", line=str(number)))
        unused += len(text) + 1
        title = title or text.strip()
        for entry in cutter.take(WordLine.of(number, text)):
            found, unused = True, 0
            yield entry
    for entry in cutter.finish():
        found = True
        yield entry
    if not title:
        raise NoDeal("there is no deal: the text is empty")
    if not found:
        raise NoDeal(
            f"there is no deal in {quoted(title, 40)}: expected a number, greenfelt:NUMBER, "
            "52 cards, 156 digits, a PySol board, Solvitaire's JSON or a game record"
        )


class _Cutter:
    def __init__(self, remark: Remark) -> None:
        self.open: DealText | None = None
        self._side_notes = SideNotes(remark)
        self._titles = Titles(remark, self._side_notes)
        self._numbers = NumberLines()

    def take(self, line: WordLine) -> Iterator[DealText]:
        """The entries that this line ends."""
        if _JSON_START.match(line.text) or self._reading(read_solvitaire):
            yield from self._take_json(line)
            return
        if _COMMENT.search(line.text):
            line = WordLine.of(line.number, _COMMENT.sub("", line.text))
        if not line.words:
            # Brackets and gaps show how the cards are grouped.
            if entry := self._reading(read_cards):
                entry.lines.append(line)
        elif (entry := self._reading(_read_record)) and _is_wrapped_on_to(entry, line):
            yield from self._add_to_record(entry, line)
        elif numbers := self._listed_on(line):
            yield from self._take_list(line, numbers)
        else:
            yield from self._take_words(line)

    def finish(self) -> Iterator[DealText]:
        yield from self._close()
        yield from self._titles.at_the_end()

    def _reading(self, reader: Reader) -> DealText | None:
        return self.open if self.open and self.open.reader is reader else None

    def _close(self) -> Iterator[DealText]:
        entry, self.open = self.open, None
        if entry:
            yield from self._titles.before(entry)
            yield entry

    def _take_json(self, line: WordLine) -> Iterator[DealText]:
        # An object that starts at the margin after one that was cut short is the next deal.
        if line.text.startswith('{"tableau') or not self._reading(read_solvitaire):
            yield from self._close()
        start = 0
        for brace in _JSON_BRACE.finditer(line.text):
            if brace[0] == "{":
                if not self.open:
                    self.open, start = DealText(read_solvitaire), brace.start()
                self.open.size += 1
            elif brace[0] == "}" and self.open:
                self.open.size -= 1
                if not self.open.size:
                    self.open.lines.append(line._replace(text=line.text[start : brace.end()]))
                    yield from self._close()
        if self.open:
            self.open.lines.append(line._replace(text=line.text[start:]))

    def _add_to_record(self, entry: DealText, line: WordLine) -> Iterator[DealText]:
        entry.lines.append(line)
        if _is_whole_record(entry.lines):
            yield from self._close()

    def _take_words(self, line: WordLine) -> Iterator[DealText]:
        reader, line, size = self._kind_of(line)
        entry = self.open
        if entry and reader is read_pysol and _is_seven_columns(entry):
            entry.reader, entry.size = read_pysol, COLUMNS
        elif entry and entry.reader is read_pysol and reader is read_cards and size < len(DECK):
            size = 1
        elif not (entry and entry.reader is reader and _continues(entry, size)):
            yield from self._close()
            if reader is None:
                yield from self._take_number(line)
                return
            entry = self.open = DealText(reader)
        if reader is _read_record:
            yield from self._add_to_record(entry, line)
            return
        entry.lines.append(line)
        entry.size += size
        if entry.size >= _FULL_SIZE.get(entry.reader, 1):
            yield from self._close()

    def _listed_on(self, line: WordLine) -> list[str]:
        among_others = self._numbers.in_a_table or self._reading(read_digits)
        return [] if among_others else numbers_listed(line.text)

    def _take_list(self, line: WordLine, numbers: list[str]) -> Iterator[DealText]:
        yield from self._close()
        self._side_notes.in_list(line)
        for number in numbers:
            yield from self._numbered(line, number)

    def _take_number(self, line: WordLine) -> Iterator[DealText]:
        numbered = self._numbers.read(line.text)
        if numbered and numbered.doubt is not Doubt.NONE:
            yield from self._titles.hold(line, numbered)
        elif numbered:
            # Under headings, the other cells are known to be no deals.
            said = line._replace(text="") if self._numbers.in_a_table else line
            if numbered.number.isdecimal():
                self._side_notes.beside(numbered.number, said)
            yield from self._numbered(line, numbered.number)
        else:
            self._side_notes.in_heading(line)

    def _numbered(self, line: WordLine, number: str) -> Iterator[DealText]:
        self.open = DealText(read_number, [line._replace(text=number)])
        yield from self._close()

    def _kind_of(self, line: WordLine) -> tuple[Reader | None, WordLine, int]:
        """The line's format (None for a number or a title), the part that counts, and its size."""
        if line.words[0].lower() == "talon":
            return read_pysol, line, 1
        if GREEN_FELT.match(line.text):
            return read_green_felt, line, 1
        if GREEN_FELT_ADDRESS.search(line.text):
            return read_green_felt_address, line, 1
        if is_solver_game(line.text):
            return refuse_solver_game, line, 1
        if has_record(line.text):
            return _read_record, line, 1
        line = self._without_labels(line)
        letters = "".join(line.words)
        if _MANY_DIGITS.search(letters) or (letters.isdigit() and self._reading(read_digits)):
            return read_digits, line, len(letters)
        if not self.open and _CLASS.fullmatch(line.text) and not CARD.fullmatch(line.text):
            return None, line, 0
        cards = sum(bool(CARD.fullmatch(w) or _LIKE_A_CARD.fullmatch(w)) for w in line.words)
        # Half a line of cards is enough to go on with a deal, but not to begin one.
        if 2 * cards + bool(self.open) > len(line.words) or cards >= _MANY_CARDS:
            return read_cards, line, len(line.words)
        return None, line, 0

    def _without_labels(self, line: WordLine) -> WordLine:
        """The line less any name or other cells that stand beside the deal."""
        for is_card, run in groupby(line.words, lambda word: bool(CARD.fullmatch(word))):
            words = list(run)
            if not is_card:
                words = [word for word in words if len(word) > DIGITS // 2]
            if len(words) >= len(DECK) or (words and not is_card):
                return line._replace(words=words)
        if ":" in line.text and not self.open:
            return line._replace(words=WordLine.of(0, _LABEL.sub("", line.text)).words)
        return line


def _continues(entry: DealText, size: int) -> bool:
    """Whether a line of this size goes on with `entry`, and is not the deal after a short one."""
    if entry.reader not in (read_cards, read_digits):
        return False
    full = _FULL_SIZE[entry.reader]
    return entry.size + size <= full or size < 0.75 * full


def _is_seven_columns(entry: DealText) -> bool:
    """Whether these cards are a board that waits for its talon."""
    sizes = [len(line.words) for line in entry.lines if line.words]
    return entry.reader is read_cards and sizes == list(range(1, COLUMNS + 1))


def _is_whole_record(lines: list[WordLine]) -> bool:
    # A long record has many lines, so the whole is read only when the last look like its end.
    if not _RECORD_END.search(re.sub(r"[\s>=]", "", _joined(lines[-9:]))):
        return False
    return any(found.fields and found.fields["checksum"] for found in records_in(_joined(lines)))


def _is_wrapped_on_to(record: DealText, line: WordLine) -> bool:
    """Whether this line is more of a record, and not the deal after one that was cut short."""
    if has_record(line.text):
        return False
    piece = line.text.lstrip("> ")
    return (" " not in piece and not _is_short_number(piece)) or _is_whole_record(
        [*record.lines, line]
    )


def _is_short_number(text: str) -> bool:
    return text.isdecimal() and len(text) <= 10
