"""The formats that list a deal's cards: by name, and as digits."""

import re
from itertools import accumulate

from ..klondike import COLUMNS, DECK, KING, Card, Deal, Suit, Unreadable
from ..klondike.errors import quoted
from ..text import tr, tr_plural
from .columns import deal_from_columns
from .deal_text import DealText
from .words import CARD, WordLine, at, span

DIGITS = 3 * len(DECK)
ORDERS = ("cards", "columns", "minimalklondike")
"""The orders in which a list may give its cards. Nothing in the list itself tells them apart."""
BY_ROWS = "52 cards are read by rows, as dealt"

_COLUMN_SIZES = list(range(1, COLUMNS + 1))
_IN_COLUMNS = sum(_COLUMN_SIZES)
_GROUP_ENDS = (r"\n", r"\n\s*\n", r"[\[\]()]", r"\|", ";", ",", r"\t", r"\s\s", r"\s\s\s")
_AS_MINIMAL_KLONDIKE = re.compile(r"(?:[2-9TJQKA][CDHS] ){51}[2-9TJQKA][CDHS]", re.IGNORECASE)


def read_cards(lines: list[WordLine], order: str = "cards") -> Deal:
    cards = [card for line in lines for card in line.cards()]
    with at(span(lines)):
        deal, first = Deal(cards), _start_of_columns("\n".join(line.text for line in lines))
        if order == "cards":
            # Read in the order dealt, such a list would quietly give another deal than was meant.
            if first is not None:
                raise Unreadable(
                    # Translators: keep "Talon:" and the last word, "columns", as they are.
                    tr(
                        "these groups look like the seven columns, but a list of cards goes by "
                        "rows. To give columns, put the stock above them on a line that starts "
                        "with Talon:, or name the format as columns"
                    )
                )
            return deal
        first = first or 0
        starts = accumulate(_COLUMN_SIZES, initial=first)
        columns = [cards[at : at + size] for at, size in zip(starts, _COLUMN_SIZES, strict=False)]
        stock = cards[:first] + cards[first + _IN_COLUMNS :]
        return deal_from_columns(columns, stock if order == "columns" else stock[::-1])


def may_go_by_columns(entry: DealText) -> bool:
    """Whether no order was named for a list that is spelled just as MinimalKlondike's are."""
    return entry.reader is read_cards and bool(_AS_MINIMAL_KLONDIKE.search(entry.lines[0].text))


def _start_of_columns(text: str) -> int | None:
    """How many cards come before groups of one card, two, and so on to seven, if there are such."""
    for end in _GROUP_ENDS:
        groups = re.split(end, text)
        if len(groups) >= COLUMNS:
            sizes = [size for group in groups if (size := _count_cards(group))]
            for index in range(len(sizes)):
                if sizes[index : index + COLUMNS] == _COLUMN_SIZES:
                    return sum(sizes[:index])
    return None


def _count_cards(text: str) -> int:
    return sum(bool(CARD.fullmatch(word)) for word in WordLine.of(0, text).words)


def read_digits(lines: list[WordLine]) -> Deal:
    digits = "".join(word for line in lines for word in line.words)
    with at(span(lines)):
        if stray := re.search("[^0-9]", digits):
            raise Unreadable(
                tr(
                    "{text}, at place {number}, is not a digit",
                    text=quoted(stray[0]),
                    number=str(stray.start() + 1),
                )
            )
        if len(digits) == DIGITS - 1 and _is_deck("0" + digits):
            digits = "0" + digits  # Whatever took it for a number dropped the leading zero.
        if len(digits) % 3:
            raise Unreadable(
                tr_plural(
                    "{count} digit, not {expected}: a card takes three",
                    "{count} digits, not {expected}: a card takes three",
                    len(digits),
                    expected=DIGITS,
                )
            )
        return Deal(_card(code, count) for count, code in enumerate(_threes(digits), 1))


def write_digits(deal: Deal) -> str:
    return "".join(map(_code, deal.cards))


def _code(card: Card) -> str:
    return f"{card.rank:02}{card.suit + 1}"


def _threes(digits: str) -> list[str]:
    return re.findall("...", digits)


def _is_deck(digits: str) -> bool:
    return set(_threes(digits)) == set(map(_code, DECK))


def _card(code: str, count: int) -> Card:
    rank, suit = divmod(int(code), 10)
    if not (1 <= rank <= KING and 1 <= suit <= len(Suit)):
        raise Unreadable(
            tr(
                "card {number}, {code}, is not a rank (01 to 13) and a suit (1 to 4)",
                number=count,
                code=code,
            )
        )
    return Card.of(rank, suit - 1)
