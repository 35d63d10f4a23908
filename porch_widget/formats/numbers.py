"""Deals given by number: ours, and those of the Green Felt web site."""

import re

from ..klondike import DECK, LAST_DEAL_NUMBER, Deal, Unreadable
from ..klondike.errors import quoted
from .words import Line, at, span

GREEN_FELT = re.compile(r"\W*green ?felt\s*:\s*(?=\S*$)", re.IGNORECASE)


def read_number(lines: list[Line]) -> Deal:
    with at(span(lines)):
        return Deal.numbered(_whole_number(lines[0].text))


def read_green_felt(lines: list[Line]) -> Deal:
    with at(span(lines)):
        return green_felt_deal(_whole_number(GREEN_FELT.sub("", lines[0].text)))


def green_felt_deal(number: int) -> Deal:
    """Green Felt's game of this number: seven shuffles by Park and Miller's generator."""
    cards, x = list(DECK), number
    for place in 7 * list(range(len(cards))):
        x = 16807 * x % (2**31 - 1)
        other = x % len(cards)
        cards[place], cards[other] = cards[other], cards[place]
    return Deal(reversed(cards))


def _whole_number(text: str) -> int:
    text = text.strip("\"',;\t ")
    if re.fullmatch(r"\d[.,]\d+e\+?1\d\d", text, re.IGNORECASE):
        raise Unreadable(
            f"a spreadsheet has rounded this deal's digits to {text}: "
            "format the cell as text, and paste them again"
        )
    if not (re.fullmatch("[0-9]{1,10}", text) and 1 <= int(text) <= LAST_DEAL_NUMBER):
        raise Unreadable(
            f"a deal number is a whole number from 1 to {LAST_DEAL_NUMBER}, not {quoted(text)}"
        )
    return int(text)
