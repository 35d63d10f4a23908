"""Finding the names and the records in a form's CSV export, whatever its columns are called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...reporting.csv_files import SEPARATORS, Rows, rows_of
from ...text import tr
from .codes import codes_in, has_code
from .headings import Claim, are_headings, ask_for_both
from .name_columns import NameSource, likely_columns, named_columns, own_columns
from .plain_text import without_markup
from .submissions import GUESSED, OtherName, Submission, submissions_in

NEEDS_HELP = "may need help"
"""Part of the format of a report's CSV file, by which one is known when it is read back."""

_SAMPLE_LINES = 300
_RULE = re.compile(r"[-:]+|```\w*")
_TIMED_MESSAGE = re.compile(r"\d\d:\d\d:\d\d\t[^\t]*:")
"""How a line of Zoom's chat begins: it has tabs, but is no table."""


def form_rows(lines: Sequence[str]) -> Rows | None:
    """The rows, if these lines are a table with records in it and not a message or a list."""
    sample = [line for line in lines if line.strip(SEPARATORS + ' "')][:_SAMPLE_LINES]
    if any(map(_TIMED_MESSAGE.match, sample[:1])):
        return None
    fits = {
        separator: _fit(rows_of(sample, separator), separator, sample) for separator in SEPARATORS
    }
    best = max(fits, key=fits.__getitem__)
    if any(fits[best]):
        return rows_of(lines, best)
    # With one column there is no separator, but a cell may still be quoted.
    quoted = any(line.startswith('"') and has_code(line) for line in sample)
    named_above = any(line.rstrip().endswith(":") and not are_headings([line]) for line in sample)
    return rows_of(lines, "\x1f") if quoted and not named_above else None


def _fit(rows: Rows, separator: str, lines: list[str]) -> tuple[int, int, int]:
    """How well a separator works: whether it gives headings, bare records, and cells at all."""
    above = _headings(rows)
    headings = rows[above - 1][1] if above else []
    headed = sum(map(bool, headings)) > 1 and are_headings(headings)
    # A record that is only indented by a tab is in no table.
    split = [
        cells
        for _, cells in rows
        if (len(cells) if headed else sum(map(bool, cells))) > 1 and _has_record(cells)
    ]
    bare = sum(any(map(_begins_with_record, cells)) for cells in split)
    record_lines = list(filter(has_code, lines))
    # In "Lovelace, Ada: RECORD" the comma is part of the name.
    only_prose = not any(separator in line.replace(", ", "") for line in record_lines)
    if 2 * len(split) <= len(record_lines) or (only_prose and not bare and not headed):
        return 0, 0, 0
    return headed, bare, len(split)


def form_submissions(rows: Rows, name_columns: Sequence[str] = ()) -> Iterator[Submission]:
    """A submission for each record, and for each row or cell that should have one and has not."""
    first = _headings(rows)
    headings = rows[first - 1][1] if first else []
    if known := are_headings(headings):
        # The headings may come again, and a table in Markdown has a rule or a fence.
        body = [
            row
            for row in rows[first:]
            if row[1] != headings and not _RULE.fullmatch("".join(row[1]))
        ]
    else:
        # It may be a student's row after all, so it is listed and not dropped.
        body = rows[max(first - 1, 0) :]
    records = _record_columns(body)
    table = [["" if has_code(cell) else cell for cell in cells] for _, cells in body]
    own: dict[int, list[NameSource]] = {}
    found = [_in_row(cells, records) for _, cells in body]
    if exported := not name_columns and {"name", NEEDS_HELP} <= set(map(str.lower, headings)):
        name_columns = ["name"]
    if name_columns:
        sources = [named_columns(name_columns, headings, table)._replace(claim=Claim.PLAIN)]
    else:
        sources = likely_columns(headings if known else [], table, records)
        games = {column for row in found for column, one in row if one.text}
        own = own_columns(headings if known else [], table, games)
    pasted = {one.name for row in found for _, one in row if one.text} - {""}
    # A name that is the same in every row, where the pasted ones differ, is the form's owner's.
    before_pasted = [
        source
        for source in sources
        if source.claim >= Claim.LIKELY
        and (name_columns or len(set(source.names)) > 1 or len(pasted) < 3)
    ]
    cells = [(index, *cell) for index, row in enumerate(found) for cell in row]
    # The term's export has a column for each assignment, and their order must hold.
    for index, column, one in sorted(cells, key=lambda cell: cell[1] * exported):
        choices = [
            *_choices(own.get(column, before_pasted), index),
            (one.name, one.origin),
            (one.guess, GUESSED),
            *_choices(own.get(column, sources), index),
        ]
        name, origin = next((choice for choice in choices if choice[0]), ("", ""))
        other_name = None if name_columns or not one.name else OtherName(one.name, one.origin)
        place = tr("row {number}", number=str(body[index][0]))
        yield Submission(place, name, one.text, "", origin, other_name, exported)


def _choices(sources: list[NameSource], row: int) -> list[tuple[str, str]]:
    return [(source.names[row], source.title) for source in sources]


def _in_row(cells: list[str], records: set[int]) -> list[tuple[int, Submission]]:
    """What a row holds, and in which column."""
    found: list[tuple[int, Submission]] = []
    for column, cell in enumerate(cells):
        if has_code(cell):
            found += [(column, one) for one in submissions_in(without_markup(cell))]
        elif cell and column in records:
            found.append((column, Submission("", "", cell)))
    return found or [(0, Submission("", "", ""))]


def _has_record(cells: list[str]) -> bool:
    return any(map(has_code, cells))


def _begins_with_record(cell: str) -> bool:
    return any(found.start == 0 for found in codes_in(cell[:200]))


def _headings(rows: Rows) -> int:
    """How many rows come before the answers: any titles, then the headings."""
    above = []
    for _, cells in rows:
        if _has_record(cells):
            break
        filled = sum(map(bool, cells))
        above.append((filled > 1 and are_headings(cells), filled, ask_for_both(cells)))
    return above.index(max(above)) + 1 if above else 0


def _record_columns(body: Rows) -> set[int]:
    """The columns in which records are the rule, and not one student's submission."""
    found = Counter(
        column for _, cells in body for column, cell in enumerate(cells) if has_code(cell)
    )
    most = max(found.values(), default=0)
    return {column for column, count in found.items() if 2 * count > most}
