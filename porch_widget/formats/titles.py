"""Lines with a number that may be a deal or a title. None is passed over without a word."""

from collections.abc import Iterator

from ..klondike.errors import quoted
from .deal_text import DealText, Reader
from .number_lines import Doubt, Numbered
from .numbers import read_number, refuse_number_in_words, refuse_solver_game, refuse_two_numbers
from .side_notes import Remark, SideNotes
from .words import WordLine

_ADVICE = "If it is a deal, give the number a line of its own"


class Titles:
    """Holds each doubtful line until what comes after it shows what it is."""

    def __init__(self, remark: Remark, side_notes: SideNotes) -> None:
        self._side_notes = side_notes
        self._remark = remark
        self._held: list[tuple[WordLine, Numbered]] = []
        self._last: Reader | None = None
        self._told_of_headings = False

    def hold(self, line: WordLine, numbered: Numbered) -> Iterator[DealText]:
        if numbered.doubt is Doubt.HEADING and self._doubts() & {Doubt.HEADING, Doubt.NOTED}:
            yield from self._release(Doubt.HEADING)
        elif numbered.doubt is Doubt.NOTED:
            yield from self._release(None)
        self._held.append((line, numbered))

    def before(self, entry: DealText) -> Iterator[DealText]:
        """Settle the lines above this entry."""
        in_a_list = self._last is read_number and Doubt.HEADING not in self._doubts()
        if entry.reader in (read_number, refuse_solver_game) or in_a_list:
            yield from self._release(None)
        else:
            self._pass_over_titles()
        self._last = entry.reader

    def at_the_end(self) -> Iterator[DealText]:
        doubts = self._doubts()
        if self._last or doubts & {Doubt.HEADING, Doubt.NOTED} or Doubt.TAGGED not in doubts:
            yield from self._release(Doubt.HEADING)
        else:
            self._remark("no number stands alone, so each that follows a label is read as a deal")
            yield from self._release(Doubt.TAGGED)

    def _doubts(self) -> set[Doubt]:
        return {numbered.doubt for _, numbered in self._held}

    def _release(self, accepted: Doubt | None) -> Iterator[DealText]:
        held, self._held = self._held, []
        for line, (number, doubt) in held:
            if doubt in (Doubt.NOTED, accepted):
                self._last = read_number
                self._side_notes.beside(number, line)
                yield DealText(read_number, [line._replace(text=number)])
            elif doubt is Doubt.SEVERAL:
                yield DealText(refuse_two_numbers, [line])
            elif doubt is Doubt.LEADING and self._last:
                yield DealText(refuse_number_in_words, [line])
            else:
                self._passed_over(line)

    def _pass_over_titles(self) -> None:
        """A deal that is written out often has a number in its title, so few are worth a word."""
        held, self._held = self._held, []
        for line, (_, doubt) in held:
            is_title = line is held[-1][0]
            if is_title and doubt is Doubt.HEADING:
                if not self._told_of_headings:
                    self._passed_over(line, "So is any like it that stands over a deal")
                self._told_of_headings = True
            elif not (is_title and doubt is Doubt.MENTION):
                self._passed_over(line)

    def _passed_over(self, line: WordLine, advice: str = _ADVICE) -> None:
        self._remark(f"line {line.number}, {quoted(line.text, 40)}, is taken for a title. {advice}")
