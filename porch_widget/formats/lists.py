"""The two formats that list a deal's cards in the order dealt: by name, and as digits."""

import re

from ..klondike import COLUMNS, DECK, KING, Card, Deal, Suit, Unreadable
from ..klondike.errors import quoted
from .words import Line, at, span

DIGITS = 3 * len(DECK)
_BY_COLUMNS = list(range(1, COLUMNS + 1))


def read_cards(lines: list[Line]) -> Deal:
    rows = [line.cards() for line in lines]
    with at(span(lines)):
        deal = Deal(card for row in rows for card in row)
        # Read in the order dealt, such lines would quietly give another deal than was meant.
        sizes = [len(row) for row in rows]
        if _BY_COLUMNS in (sizes[:COLUMNS], sizes[-COLUMNS:]):
            raise Unreadable(
                "these lines look like the seven columns, but a list of cards goes by rows. "
                "To give columns, put the stock above them on a line that starts with Talon:"
            )
    return deal


def read_digits(lines: list[Line]) -> Deal:
    digits = "".join(word for line in lines for word in line.words)
    with at(span(lines)):
        if stray := re.search("[^0-9]", digits):
            raise Unreadable(f"{quoted(stray[0])}, at place {stray.start() + 1}, is not a digit")
        if len(digits) == DIGITS - 1 and _is_deck("0" + digits):
            digits = "0" + digits  # Whatever took it for a number dropped the leading zero.
        if len(digits) % 3:
            raise Unreadable(f"{len(digits)} digits, not {DIGITS}: a card takes three")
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
        raise Unreadable(f"card {count}, {code}, is not a rank (01 to 13) and a suit (1 to 4)")
    return Card.of(rank, suit - 1)
