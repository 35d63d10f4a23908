"""Deals given by number: ours, and those of the Green Felt web site."""

import re
from typing import NoReturn

from ..klondike import DECK, LAST_DEAL_NUMBER, Deal, Game, Rules, Unreadable
from ..klondike.errors import quoted
from ..text import tr
from .words import WordLine, at, span

GREEN_FELT = re.compile(r"\W*green ?felt\s*:\s*(?=\S*$)", re.IGNORECASE)
GREEN_FELT_ADDRESS = re.compile(
    r"greenfelt\.net/(?P<name>[\w-]*)(?:\S*?[?&#;]game=(?P<number>\w+))?", re.IGNORECASE
)
_GREEN_FELT_DRAWS = {"klondike": 1, "klondike3": 3}


def read_number(lines: list[WordLine]) -> Deal:
    with at(span(lines)):
        return Deal.numbered(_whole_number(lines[0].text))


def read_green_felt(lines: list[WordLine]) -> Deal:
    with at(span(lines)):
        return green_felt_deal(_whole_number(GREEN_FELT.sub("", lines[0].text)))


def read_green_felt_address(lines: list[WordLine]) -> Game:
    """A game, since the address gives the draw as well as the cards."""
    address = GREEN_FELT_ADDRESS.search(lines[0].text)
    assert address is not None
    with at(span(lines)):
        draw = _GREEN_FELT_DRAWS.get(address["name"].lower())
        if draw is None:
            raise Unreadable(
                tr("Green Felt's {name} is not our Klondike", name=quoted(address["name"]))
            )
        if not address["number"]:
            raise Unreadable(
                tr("this Green Felt address does not say which game, as ?game=815 would")
            )
        return Game(green_felt_deal(_whole_number(address["number"])), Rules(draw))


def refuse_solver_game(lines: list[WordLine]) -> NoReturn:
    with at(span(lines)):
        raise Unreadable(
            tr(
                "{text} asks for one of Klondike-Solver's own shuffles, which are "
                "not dealt here. Give its cards; or, for our deal of that number, the number alone",
                text=quoted(lines[0].text),
            )
        )


def refuse_number_in_words(lines: list[WordLine]) -> NoReturn:
    with at(span(lines)):
        raise Unreadable(
            tr(
                "{text} may be a deal or a title. "
                "Put a deal's note in brackets, and # before a title",
                text=quoted(lines[0].text, 40),
            )
        )


def refuse_two_numbers(lines: list[WordLine]) -> NoReturn:
    with at(span(lines)):
        raise Unreadable(
            tr(
                "either number in {text} may be the deal. "
                "Give the deal's number alone, or after a colon",
                text=quoted(lines[0].text, 40),
            )
        )


def green_felt_deal(number: int) -> Deal:
    """Green Felt's game of this number: seven shuffles by Park and Miller's generator."""
    cards, x = list(DECK), number
    for place in 7 * list(range(len(cards))):
        x = 16807 * x % (2**31 - 1)
        other = x % len(cards)
        cards[place], cards[other] = cards[other], cards[place]
    return Deal(reversed(cards))


def _whole_number(text: str) -> int:
    text = text.strip("\"',;\t ").removesuffix(".0")
    if re.fullmatch(r"\d[.,]\d+e\+?1\d\d", text, re.IGNORECASE):
        raise Unreadable(
            tr(
                "a spreadsheet has rounded this deal's digits to {text}: "
                "format the cell as text, and paste them again",
                text=text,
            )
        )
    if not (re.fullmatch("[0-9]{1,10}", text) and 1 <= int(text) <= LAST_DEAL_NUMBER):
        raise Unreadable(
            tr(
                "a deal number is a whole number from 1 to {last}, not {text}",
                last=str(LAST_DEAL_NUMBER),
                text=quoted(text),
            )
        )
    return int(text)
