"""Telling a deal's number from the words, labels and cells on its line, and from a title."""

import re
from enum import Enum, auto
from typing import NamedTuple

from ..reporting.csv_files import SEPARATORS, cells_of

SPREADSHEET_ERROR = r"N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|SPILL|VALUE|ERROR)!"
"""What follows the # in a cell whose formula failed."""

_NUMBER = r"(?P<number>\d+)"
_FREE_NUMBER = re.compile(r"(?<![^\W_])(?<!\d[-/.:])\d+(?![^\W_]|[-/.:]\d)")
_BULLET = re.compile(r"^(?:[-*+>–—]\s+|[•·◦▪‣]\s*|\d{1,4}[.)]\s+(?=[^\W\d]|\d+(?![\d.,]\d)))")
_GRADE = r"(?:very )?(?:gentle|tricky|hard|easy|medium)\b"
# A note is set off from its number, where a title such as "3 hard deals" runs on from it.
_NOTE = rf"(?:\s*[(\[]|\s+[-–—=]+\s|:\s*(?=[^\W\d])|\s+{_GRADE}\W*$|\W*$).*"
_DEAL = r"deal\s*(?:number|no\.?)?"

_ALONE = re.compile(r"""["',;\s]*[-+]?\d[\d.,;\s]*+(e\+?\d+)?["',;\s]*""", re.IGNORECASE)
_OWN_GAME = re.compile(r"game\s*:\s*\d+", re.IGNORECASE)
_NOTED = re.compile(rf"{_NUMBER}(?!\W+$){_NOTE}", re.IGNORECASE)
_LABELLED = re.compile(
    rf"(?:(?:[^\W\d]+\s*#?)?\d{{1,4}}\s*(?:\([^)]*\))?\s*(?::\s|[-–—=]\s)|deal\s*\d+:|"
    rf"(?:[\w'’]+\s+)*(?:{_DEAL}|{_GRADE})\s*[:=])\s*(?:{_DEAL}\s*)?#?{_NUMBER}{_NOTE}",
    re.IGNORECASE,
)
_HEADING = re.compile(rf"{_DEAL}\s*#?{_NUMBER}(?!\s*:\s*$)(?:,\s*\D*$|{_NOTE})", re.IGNORECASE)
_TAGGED = re.compile(rf"\D+[:=,;|\t]\W*{_NUMBER}\W*|#(?P<hashed>\d+)")
_DEAL_COLUMN = re.compile(rf"{_DEAL}s?\s*#?|numbers?", re.IGNORECASE)
_LIST = re.compile(
    r"(?P<label>[^:=\[]{1,80}[:=]\s*+)?(?P<open>\[\s*+)?"
    r"(?P<numbers>\d{1,10}(?:, *\d{1,10})*+),?\s*+(?P<close>\])?"
)
_RULE = re.compile(r"[-:|\s]+")
_NEARLY_A_DEAL = re.compile(rf"\W*(?:today|\d{{1,2}}[a-z]|{SPREADSHEET_ERROR})\W*", re.IGNORECASE)
_ONLY_TWO_NUMBERS = re.compile(
    rf"(?:{_DEAL}\s*#?)?\d+\s*[(\[]\s*(?:{_DEAL}\s*|#)?\d+\s*[)\]]\W*", re.IGNORECASE
)
# "Average" after a deal may be its grade, so it counts only at the head of a row.
_SUMS_UP = re.compile(
    r"(?:^\W*(?:average|mean|median)|(?:^|[,;|\t])[\s\"*]*(?:(?:grand |sub-?)?totals?|sum|count)"
    r"(?: (?:of )?(?:deals|games|students|rows))?)[\s\"*:]*(?:$|[,;|\t])",
    re.IGNORECASE,
)
_LONGEST_NOTE = 120


class Doubt(Enum):
    """How sure it is that a line gives a deal's number."""

    NONE = auto()
    SEVERAL = auto()
    """`Deal 1 (815)`: either number may be the deal, unless it stands over one."""
    NOTED = auto()
    """`12 (hard)`: a deal, unless it stands over one that is written out."""
    HEADING = auto()
    """`Deal 7`: a deal, unless it stands over one."""
    TAGGED = auto()
    """`Ada: 815`, but also `Draw: 3`: a deal only where there are no others."""
    LEADING = auto()
    """`12 is hard`, but also `3 hard deals`."""
    MENTION = auto()
    """Other words with a number among them."""


class Numbered(NamedTuple):
    number: str
    """What should be the number; it is checked when it is read."""
    doubt: Doubt = Doubt.NONE


def is_solver_game(text: str) -> bool:
    """Whether this is Klondike-Solver's way of asking for a shuffle of its own."""
    return bool(_OWN_GAME.fullmatch(text.strip("\"',;\t ")))


def numbers_listed(text: str) -> list[str]:
    """The numbers in a list as Python prints it, `[815, 12]`, or as people write it."""
    match = _LIST.fullmatch(text.strip())
    if not match:
        return []
    numbers = match["numbers"].replace(" ", "").split(",")
    # Klondike-Solver's codes for cards.
    if len(numbers) > 6 and all(len(number) == 3 for number in numbers):
        return []
    # "1,234" may be one number, and "1, 815" a row's number and a deal.
    spaced = ", ".join(numbers) == match["numbers"] and len(numbers) > (1 if match["label"] else 2)
    return numbers if match["open"] or match["close"] or spaced else []


class NumberLines:
    """Reads lines in order, since a row of headings says which cell holds the deal below it."""

    def __init__(self) -> None:
        self._column: tuple[str, int] | None = None

    @property
    def in_a_table(self) -> bool:
        return self._column is not None

    def read(self, text: str) -> Numbered | None:
        """The number on this line, if it has one or should have."""
        if self._is_headings(text) or _RULE.fullmatch(text):
            return None
        if self._column:
            separator, index = self._column
            if len(cells := cells_of(text, separator)) > max(index, 1):
                if _SUMS_UP.search(text[:_LONGEST_NOTE]):
                    return Numbered(text, Doubt.MENTION)
                return self._in_deal_column(cells[index])
        return self._in_words(text)

    def _in_deal_column(self, cell: str) -> Numbered:
        if not cell:
            return Numbered("", Doubt.MENTION)
        found = None if _ALONE.fullmatch(cell) else self._in_words(cell)
        return Numbered(found.number if found and found.doubt is not Doubt.MENTION else cell)

    def _in_words(self, text: str) -> Numbered | None:
        separator = next((sign for sign in SEPARATORS if sign in text), ",")
        cells = [cell for cell in cells_of(text, separator) if cell] or [""]
        bare = _BULLET.sub("", cells[0] if len(cells) == 1 else text, count=1)
        if _ALONE.fullmatch(bare):
            return Numbered(bare)
        if cells[0].isdecimal() and len(cells) > 1:
            sure = not any(cell.isdecimal() for cell in cells[1:])
            return Numbered(cells[0] if sure else text)
        start = re.sub(r"\s{2,}", " ", bare)[:_LONGEST_NOTE]
        if _ONLY_TWO_NUMBERS.fullmatch(start):
            return Numbered(text, Doubt.SEVERAL)
        if _NEARLY_A_DEAL.fullmatch(start):
            return Numbered(text, Doubt.MENTION)
        for pattern, doubt in (
            (_LABELLED, Doubt.NONE),
            (_NOTED, Doubt.NOTED),
            (_HEADING, Doubt.HEADING),
            (_TAGGED, Doubt.TAGGED),
        ):
            if match := pattern.fullmatch(start):
                return Numbered(match["number"] or match["hashed"], doubt)
        if free := _FREE_NUMBER.search(bare):
            return Numbered(free[0], Doubt.MENTION if free.start() else Doubt.LEADING)
        return None

    def _is_headings(self, text: str) -> bool:
        for separator in SEPARATORS:
            cells = cells_of(text, separator) if separator in text else []
            found = [
                index
                for index, cell in enumerate(cells)
                if _DEAL_COLUMN.fullmatch(cell[:_LONGEST_NOTE])
            ]
            if found and not any(cell.isdecimal() for cell in cells):
                # Beside a column called "deal", one called "number" only counts the rows.
                best = min(found, key=lambda index: "deal" not in cells[index].lower())
                self._column = separator, best
                return True
        return False
