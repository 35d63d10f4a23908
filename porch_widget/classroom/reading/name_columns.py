"""Choosing where a form's names come from, by its cells as well as its headings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...klondike import Unreadable
from ...klondike.errors import quoted
from ...text import facts, listed, tr, tr_plural
from ..names import likeness, tidy_name
from .headings import PARTNER, Claim, claim_of, is_code, is_part, seat_of

_NO_NAME = {"anonymous", "n/a", "-", "--", "?"}


class NameSource(NamedTuple):
    """One or more columns, as a name for each row."""

    title: str
    names: list[str]
    claim: Claim
    heading: str
    """Of the first column."""


def named_columns(wanted: Sequence[str], headings: list[str], body: list[list[str]]) -> NameSource:
    """The columns that the teacher chose, each by its heading or its letter."""
    width = max(map(len, [headings, *body]))
    known = {_letter(column).casefold(): column for column in range(width)}
    known |= {tidy_name(h).casefold(): column for column, h in reversed(list(enumerate(headings)))}
    for choice in wanted:
        if tidy_name(choice).casefold() not in known:
            there = facts(*(_title(column, headings) for column in range(min(width, 30))))
            raise Unreadable(
                tr(
                    "there is no column {name}: there are {columns}",
                    name=quoted(choice, 80),
                    columns=there,
                )
            )
    return _source([known[tidy_name(choice).casefold()] for choice in wanted], headings, body)


def likely_columns(headings: list[str], body: list[list[str]], taken: set[int]) -> list[NameSource]:
    """The columns that may hold names, the best first. A row's name is the first that it has."""
    filled = {column for cells in body for column, cell in enumerate(cells) if cell} - taken
    singles = {column: _source([column], headings, body) for column in sorted(filled)}
    headed = {
        column: source
        for column, source in singles.items()
        if source.claim is Claim.PLAIN or (source.claim is Claim.LIKELY and _mean(source) >= 0.3)
    }
    if parts := _parts_of_one_name(headed, headings):
        headed = {column: one for column, one in headed.items() if column not in parts}
        headed[parts[0]] = _source(parts, headings, body)
    # A heading is believed before the cells, unless they hold nothing like a name and others do.
    ranked = sorted(
        headed.values(), key=lambda s: (_mean(s) >= 0.3, s.claim, _worth(s)), reverse=True
    )
    others = [s for s in singles.values() if s.claim is Claim.SILENT and _mean(s) >= 0.5]
    if not ranked:
        ranked = sorted(others, key=_worth, reverse=True)[:1]
    return ranked + _identifiers(list(singles.values()), headed=bool(headed))[:1]


def own_columns(
    headings: list[str], body: list[list[str]], games: set[int]
) -> dict[int, list[NameSource]]:
    """Where students share a row: the names for each game, as "Student 2" for "Game 2"."""
    seats = dict(enumerate(map(seat_of, headings)))
    names: dict[str, list[int]] = {}
    for column, (seat, rest) in seats.items():
        if seat and column not in games and claim_of(rest) is Claim.PLAIN:
            names.setdefault(seat, []).append(column)
    own: dict[int, list[NameSource]] = {}
    for column in games & seats.keys() if len(games) > 1 else ():
        seat = seats[column][0]
        if columns := names.get(seat):
            parts = [one for one in columns if is_part(seats[one][1])]
            source = _source(parts if len(parts) > 1 else columns[:1], headings, body)
            own[column] = [source._replace(claim=Claim.PLAIN)]
        elif seat == PARTNER:
            own[column] = []
    return own


def _parts_of_one_name(headed: dict[int, NameSource], headings: list[str]) -> list[int]:
    plain = [column for column, source in headed.items() if source.claim is Claim.PLAIN]
    parts = [column for column in plain if is_part(headings[column])]
    if len(parts) != 1:
        return parts
    # Beside "Surname", "Name" is the rest of it, unless it holds the surname too.
    for column in plain:
        pairs = list(zip(headed[parts[0]].names, headed[column].names, strict=True))
        holds_it = sum(part.casefold() in whole.casefold() for part, whole in pairs)
        if 2 * holds_it <= len(pairs) and _mean(headed[column]) >= 0.3:
            return sorted([column, *parts])
    return []


def _identifiers(sources: list[NameSource], headed: bool) -> list[NameSource]:
    """Columns that at least tell the students apart: of e-mail addresses, or of codes."""
    addresses = [s for s in sources if 2 * sum("@" in name for name in s.names) > len(s.names)]
    codes = [
        source
        for source in sources
        if is_code(source.heading) or (not headed and _may_be_codes(source))
    ]
    return [source._replace(claim=Claim.SILENT) for source in addresses + codes]


def _may_be_codes(source: NameSource) -> bool:
    all_differ = len(set(source.names)) == len(source.names)
    return source.claim is Claim.SILENT and all_differ and _mean(source) >= 0.25


def _mean(source: NameSource) -> float:
    given = list(filter(None, source.names))
    return round(sum(map(likeness, given)) / len(given), 6) if given else 0


def _worth(source: NameSource) -> tuple[float, int]:
    """More names, more different and more like names; of two as good, the fuller."""
    different = set(source.names)
    return round(sum(map(likeness, different)), 6), sum(len(name.split()) for name in different)


def _source(columns: list[int], headings: list[str], body: list[list[str]]) -> NameSource:
    names = []
    for cells in body:
        name = tidy_name(" ".join(cells[column] for column in columns if column < len(cells)))
        name = re.sub(r"^\*\*(.+)\*\*$", r"\1", name)
        name = re.sub("^'(?=[-=+@＝＋－＠])", "", name)  # It kept the name from being a formula.
        names.append("" if name.lower() in _NO_NAME else name)
    heading = headings[columns[0]] if columns[0] < len(headings) else ""
    titles = listed(_title(column, headings) for column in columns)
    # Translators: of a spreadsheet, such as 'column B ("Your name")'.
    title = tr_plural("column {letters}", "columns {letters}", len(columns), letters=titles)
    return NameSource(title, names, claim_of(heading), tidy_name(heading))


def _title(column: int, headings: list[str]) -> str:
    heading = tidy_name(headings[column]) if column < len(headings) else ""
    return f'{_letter(column)} ("{heading}")' if heading else _letter(column)


def _letter(column: int) -> str:
    """A column's name in a spreadsheet."""
    more, last = divmod(column, 26)
    return (_letter(more - 1) if more else "") + chr(ord("A") + last)
