"""Reading deals and games without being told their format."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from numbers import Integral

from ..klondike import Deal, Game, Position, Rules, Unreadable
from ..klondike.record_reader import MOST_CHARACTERS, has_record, read_record
from .entries import Entry, entries_of
from .text import Source, whole_text
from .words import span


def read_deal(source: Source | int | Deal) -> Deal:
    """The one deal in some text, its bytes, a `Path` or an open file.

    It may be a deal number, `greenfelt:815`, 52 cards, 156 digits, a PySol board or Solvitaire's
    JSON. A `str` is always the text itself. Anything else raises `Unreadable`, a `ValueError`.
    """
    if isinstance(source, Deal):
        return source
    if isinstance(source, int | Integral):
        return Deal.numbered(source)
    return _deal_in(_only_entry(source))


def read_deals(source: Source) -> Iterator[Deal]:
    """Each deal of a file of many, in any mix of formats, read as it is asked for."""
    return map(_deal_in, entries_of(source))


def read_game(source: Source, rules: Rules | None = None) -> Game:
    """The game in a record, or in Solvitaire's JSON; any other deal gives a new game.

    A record carries its own rules. For the others they are `rules`, or else `Rules()`.
    """
    text = whole_text(source, MOST_CHARACTERS)
    if has_record(text):
        return read_record(text)
    return game_from(_only_entry(text).read(), rules or Rules())


def game_from(start: Deal | Position, rules: Rules) -> Game:
    if isinstance(start, Deal):
        return Game(start, rules)
    return Game.from_position(replace(start, rules=rules))


def _only_entry(source: Source) -> Entry:
    first, *others = islice(entries_of(source), 2)
    if others:
        # A fault in either is a likelier cause than a second deal.
        first.read()
        others[0].read()
        raise Unreadable(
            f"there is more than one deal: a second is on {span(others[0].lines)}. "
            "Use read_deals for a file of many"
        )
    return first


def _deal_in(entry: Entry) -> Deal:
    start = entry.read()
    if isinstance(start, Position):
        raise Unreadable(
            f"{span(entry.lines)}: this is a game under way, not a deal. Load it with read_game"
        )
    return start
