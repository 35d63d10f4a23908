"""Solvitaire's JSON, which holds a new deal or a game under way."""

import json
from collections.abc import Iterable
from typing import Any

from ..klondike import COLUMNS, Card, Deal, Position, Suit, Unreadable
from ..klondike.errors import quoted
from ..text import labelled, tr
from .columns import deal_from_columns, require_seven
from .words import WordLine, at, span

_COLUMNS = "tableau piles"
_NOT_FROM_THE_ACE = {
    Suit.CLUBS: tr("the clubs do not rise from the Ace"),
    Suit.DIAMONDS: tr("the diamonds do not rise from the Ace"),
    Suit.HEARTS: tr("the hearts do not rise from the Ace"),
    Suit.SPADES: tr("the spades do not rise from the Ace"),
}
_NUMERIC_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def read_solvitaire(lines: list[WordLine]) -> Deal | Position:
    """The deal, or the position if cards have been moved. The file does not give its rules."""
    fields = _parsed(lines)
    with at(span(lines)):
        if _COLUMNS not in fields:
            raise Unreadable(
                tr(
                    "this JSON has no {field}, so it is not a Solvitaire deal",
                    field=json.dumps(_COLUMNS),
                )
            )
        written = _list(fields[_COLUMNS], f'"{_COLUMNS}"')
        require_seven(written)
        columns = [
            _cards(pile, tr("column {column}", column=number))
            for number, pile in enumerate(written, 1)
        ]
        stock = _cards(fields.get("stock"), '"stock"')[::-1]
        waste = _cards(fields.get("waste"), '"waste"')
        home = _heights(fields.get("foundations") or fields.get("foundation"))

        depths = _marked_depths(written)
        as_dealt = list(range(COLUMNS))
        untouched = [len(column) - 1 for column in columns] == as_dealt
        if untouched and depths in (None, as_dealt) and not waste and not any(home):
            return deal_from_columns(columns, stock)
        piles = list(zip(columns, depths or _evident_depths(columns), strict=True))
        return Position(
            face_up=tuple(column[depth:] for column, depth in piles),
            face_down=tuple(column[:depth] for column, depth in piles),
            stock=stock,
            waste=waste,
            foundations=home,
        )


def write_solvitaire(deal: Deal) -> str:
    start = deal.position()
    columns = [
        [name.lower() for name in _names(hidden)] + _names(run)
        for hidden, run in zip(start.face_down, start.face_up, strict=True)
    ]
    return json.dumps({_COLUMNS: columns, "stock": _names(reversed(start.stock))})


def _names(cards: Iterable[Card]) -> list[str]:
    return [card.code.replace("T", "10") for card in cards]


def _parsed(lines: list[WordLine]) -> dict[str, Any]:
    text = "\n".join(line.text for line in lines)
    try:
        # Numbers mean nothing here, and `int` refuses very long ones.
        fields: dict[str, Any] = json.loads(text, object_pairs_hook=_fields, parse_int=float)
    except json.JSONDecodeError as error:
        cut_short = text.count("{") > text.count("}")
        # Translators: {detail} is Python's own message.
        damaged = tr("the JSON is damaged ({detail})", detail=error.msg)
        line, character = str(lines[error.lineno - 1].number), str(error.colno)
        place = tr("line {line}, character {character}", line=line, character=character)
        raise Unreadable(
            labelled(place, tr("the JSON is cut short") if cut_short else damaged)
        ) from None
    except RecursionError:
        raise Unreadable(labelled(span(lines), tr("the JSON is nested too deeply"))) from None
    except Unreadable as error:
        raise Unreadable(labelled(span(lines), str(error))) from None
    return fields


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {}
    for key, value in pairs:
        name = key.strip().lower().replace("_", " ")
        if name in fields:
            raise Unreadable(tr("the JSON gives {field} twice", field=quoted(key)))
        fields[name] = value
    return fields


def _list(value: object, place: str) -> list[Any]:
    # Solvitaire writes a pile with no cards as "".
    if not isinstance(value, list | None) and value != "":
        raise Unreadable(tr("{field} must be a list", field=place))
    return value if isinstance(value, list) else []


def _cards(value: object, place: str) -> tuple[Card, ...]:
    names = _list(value, place)
    with at(place):
        if not all(isinstance(name, str) for name in names):
            raise Unreadable(tr('each card must be a string, such as "7H"'))
        return tuple(map(_card, names))


def _card(name: str) -> Card:
    """Solvitaire also gives the Ace as 1, and the court cards as 11 to 13."""
    rank, suit = name.strip()[:-1], name.strip()[-1:]
    return Card(_NUMERIC_RANKS[rank] + suit if rank in _NUMERIC_RANKS else name)


def _heights(value: object) -> tuple[int, ...]:
    """Solvitaire lists the cards that are home together; lonelybot gives each suit a list."""
    place = '"foundations"'
    piles = [pile if isinstance(pile, list) else [pile] for pile in _list(value, place)]
    home = _cards([name for pile in piles for name in pile if name], place)
    heights = []
    for suit in Suit:
        ranks = sorted(card.rank for card in home if card.suit == suit)
        if len(ranks) > 1 and ranks != list(range(1, len(ranks) + 1)):
            raise Unreadable(labelled(place, _NOT_FROM_THE_ACE[suit]))
        heights.append(max(ranks, default=0))
    return tuple(heights)


def _marked_depths(columns: list[list[str] | str | None]) -> list[int] | None:
    """How many cards of each column are marked face down; None if all are in one letter case."""
    marks = [[name.strip()[-1].islower() for name in column or []] for column in columns]
    if len({mark for column in marks for mark in column}) < 2:
        return None
    for number, column in enumerate(marks, 1):
        if column != sorted(column, reverse=True):
            raise Unreadable(
                tr("column {column} has a face-down card on a face-up one", column=number)
            )
    return [sum(column) for column in marks]


def _evident_depths(columns: list[tuple[Card, ...]]) -> list[int]:
    """How many cards of each column are face down, where that can be told with no marks."""
    depths = [
        max((n for n in range(1, len(column)) if not column[n].fits_on(column[n - 1])), default=0)
        for column in columns
    ]
    if any(depths):
        for index, (column, depth) in enumerate(zip(columns, depths, strict=True)):
            # A column is dealt `index` cards face down, and one of them may fit by chance.
            if depth < min(index, len(column) - 1):
                raise Unreadable(
                    tr(
                        "column {column}: {card} may be face up or face down. "
                        "In a game under way, write the suits of face-down cards in lower case",
                        column=index + 1,
                        card=column[depth].code,
                    )
                )
    return depths
