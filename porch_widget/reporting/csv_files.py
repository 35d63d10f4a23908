"""CSV as spreadsheets really save it, and CSV that is safe for them to open."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

Rows = list[tuple[int, list[str]]]
"""The rows that are not empty, each with its number as a spreadsheet shows it."""

SEPARATORS = "\t;,|"
"""Those that are looked for, the surest first."""
MOST_COLUMNS = 1_000
"""Cells further to the right are not read."""
_MOST_LINES_IN_A_ROW = 200


def rows_of(lines: Sequence[str], separator: str) -> Rows:
    """The cells of each row. A stray quotation mark spoils its own row and no other."""
    rows: Rows = []
    at = number = 0
    while at < len(lines):
        cells, used = _next_row(lines[at : at + _MOST_LINES_IN_A_ROW], separator)
        at, number = at + used, number + 1
        if any(cells := [cell.strip() for cell in cells[:MOST_COLUMNS]]):
            rows.append((number, cells))
    return rows


def cells_of(line: str, separator: str) -> list[str]:
    """Of a row that stands on one line."""
    return [cell.strip() for cell in _next_row([line], separator)[0]]


def _next_row(lines: Sequence[str], separator: str) -> tuple[list[str], int]:
    """The first row's cells, and how many lines it takes."""
    # Strictness is what tells a cell of several lines from a quotation that was never closed.
    for strict, window in ((True, lines), (False, lines[:1])):
        ended = (f"{line}\n" for line in window)
        reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
        with suppress(csv.Error):
            cells = next(reader, [])
            if strict or lines[0].count('"') % 2 == 0:
                return cells, reader.line_num
    return [cell.strip('"') for cell in lines[0].split(separator)], 1


def write_csv(
    path: str | PathLike[str], headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    # Without the byte-order mark, Excel takes the file for the local code page.
    with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
        # All text is quoted, for spreadsheets that would also split at a semicolon in a name.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(headings)
        writer.writerows(map(_never_a_formula, row) for row in rows)


def _never_a_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    start = unicodedata.normalize("NFKC", cell).lstrip()[:1]
    return f"'{cell}" if start in ("=", "+", "-", "@") else cell
