"""Reading deals and games without being told their format."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from numbers import Integral

from ..klondike import Deal, Game, Position, Rules, Unreadable
from ..klondike.record_reader import MOST_CHARACTERS, has_record, read_record
from .deal_text import DealText
from .entries import entries_of
from .lists import BY_ROWS, may_go_by_columns
from .side_notes import Remark
from .text import Source, whole_text
from .words import span


class SeveralDeals(Unreadable):
    """More than one deal, where one was wanted."""


def _warn(remark: str) -> None:
    warnings.warn(remark, stacklevel=1)


def read_deal(
    source: Source | int | Deal, *, format: str | None = None, remark: Remark = _warn
) -> Deal:
    """The one deal in a source, in any of the formats that are read. Else raises `Unreadable`.

    Args:
        source: Text, bytes, a `Path` or an open file. A `str` is never taken for a file's name.
        format: "columns" or "minimalklondike", for 52 cards that do not go by rows.
        remark: Is called with whatever was assumed. By default that is a warning.
    """
    if isinstance(source, Deal):
        return source
    if isinstance(source, int | Integral):
        return Deal.numbered(source)
    return _deal_in(_only_entry(source, remark, format))


def read_deals(
    source: Source, *, format: str | None = None, remark: Remark = _warn
) -> Iterator[Deal]:
    """Each deal of a file of many, in any mix of formats, read as it is asked for."""
    return map(_deal_in, _entries(source, remark, format))


def read_game(
    source: Source,
    rules: Rules | None = None,
    *,
    format: str | None = None,
    remark: Remark = _warn,
) -> Game:
    """The game in a record, or in Solvitaire's JSON; any other deal gives a new game.

    `source`, `format` and `remark` are as for `read_deal`. `rules` hold unless the source has its
    own.
    """
    text = whole_text(source, MOST_CHARACTERS)
    if has_record(text):
        return read_record(text)
    found, rules = _only_entry(text, remark, format).read(), rules or Rules()
    if isinstance(found, Game):
        rules = replace(rules, draw=found.rules.draw)
    return game_from(start_of(found), rules)


def start_of(found: Deal | Position | Game) -> Deal | Position:
    """What an entry starts from."""
    return (found.deal or found.start) if isinstance(found, Game) else found


def game_from(start: Deal | Position, rules: Rules) -> Game:
    if isinstance(start, Deal):
        return Game(start, rules)
    return Game.from_position(replace(start, rules=rules))


def _entries(source: Source, remark: Remark, format: str | None) -> Iterator[DealText]:
    told = False

    def remarked_on(entry: DealText) -> DealText:
        nonlocal told
        if not told and (told := may_go_by_columns(entry)):
            remark(
                f"{BY_ROWS}. If they are from MinimalKlondike, read them with "
                'read_deal(text, format="minimalklondike"); format="cards" drops this note'
            )
        return entry

    return map(remarked_on, entries_of(source, remark, format))


def _only_entry(source: Source, remark: Remark, format: str | None) -> DealText:
    remarks: list[str] = []
    first, *others = islice(_entries(source, remarks.append, format), 2)
    if others:
        # A fault in either is a likelier cause than a second deal.
        first.read()
        others[0].read()
        raise SeveralDeals(
            f"there is more than one deal: a second is on {span(others[0].lines)}. "
            "Use read_deals for a file of many"
        )
    if remarks:
        # They would only distract from a refusal.
        first.read()
    for words in remarks:
        remark(words)
    return first


def _deal_in(entry: DealText) -> Deal:
    start = start_of(entry.read())
    if isinstance(start, Position):
        raise Unreadable(
            f"{span(entry.lines)}: this is a game under way, not a deal. Load it with read_game"
        )
    return start
