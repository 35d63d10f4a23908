"""Finding the names and the records in a form's CSV export, whatever its columns are called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ..experiments.sheets import Rows, rows_of
from .submissions import RECORD_START, Submission, submissions_in, tidy_name

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 300
_NAME = re.compile(
    r"\b((first|last|full|sur|vor|nach|familien)?name|student|pupil|player|schüler\w*|(pré)?nom"
    r"|élève|nombre|apellidos?|(cog|sobre)?nome|(voor|achter)?naam|navn|namn|imię|nazwisko"
    r"|имя|фамилия|фио|όνομα|שם|الاسم|नाम)\b|名前|氏名|姓名|이름|성명",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    r"\b(id|number|no|e ?mail|user|file|class|teacher|school|group|record|game|deal|comments?)\b",
    re.IGNORECASE,
)
_RECORD_HEADING = re.compile(r"record|game|hand|paste|time|partie|spiel|partida", re.IGNORECASE)


def form_rows(lines: Sequence[str]) -> Rows | None:
    """The rows, if these lines are a table with records in it and not a message or a list."""
    sample = [line for line in lines if line.strip(_SEPARATORS + ' "')][:_SAMPLE_LINES]
    fits = {
        separator: _fit(rows_of(sample, separator), separator, sample) for separator in _SEPARATORS
    }
    best = max(fits, key=fits.__getitem__)
    if any(fits[best]):
        return rows_of(lines, best)
    # With one column there is no separator, but a cell may still be quoted.
    quoted = any(line.startswith('"') and RECORD_START.search(line) for line in sample)
    return rows_of(lines, "\x1f") if quoted else None


def _fit(rows: Rows, separator: str, lines: list[str]) -> tuple[int, int, int]:
    """How well a separator works: whether it gives headings, bare records, and cells at all."""
    split = [cells for _, cells in rows if len(cells) > 1 and _has_record(cells)]
    bare = sum(any(map(RECORD_START.match, cells)) for cells in split)
    record_lines = [line for line in lines if RECORD_START.search(line)]
    above = _headings(rows)
    headings = rows[above - 1][1] if above else []
    headed = len(headings) > 1 and _are_known(headings)
    # In "Lovelace, Ada: RECORD" the comma is part of the name.
    only_prose = not any(separator in line.replace(", ", "") for line in record_lines)
    if 2 * len(split) <= len(record_lines) or (only_prose and not bare and not headed):
        return 0, 0, 0
    return headed, bare, len(split)


def form_submissions(rows: Rows) -> Iterator[Submission]:
    """A submission for each record, and for each row or cell that should have one and has not."""
    first = _headings(rows)
    headings = rows[first - 1][1] if first else []
    if headings and not _are_known(headings):
        # It may be a student's row after all, so it is listed and not dropped.
        first -= 1
    body = [row for row in rows[first:] if row[1] != headings or not _are_known(headings)]
    records = _record_columns(body)
    named = [
        column
        for column, heading in enumerate(headings)
        if column not in records and _is_name_heading(heading)
    ]
    guessed = _likeliest_name_column(body, records)
    for number, cells in body:
        place, given = f"row {number}", _joined(cells, named)
        submissions: list[Submission] = []
        for column, cell in enumerate(cells):
            if RECORD_START.search(cell):
                submissions += submissions_in(cell.split("\n"))
            elif cell and column in records:
                submissions.append(Submission("", "", cell))
        for submission in submissions or [Submission("", "", "")]:
            name = given or submission.name or _joined(cells, guessed)
            yield Submission(place, "" if RECORD_START.search(name) else name, submission.text)


def _has_record(cells: list[str]) -> bool:
    return any(map(RECORD_START.search, cells))


def _headings(rows: Rows) -> int:
    """How many rows come before the answers: any titles, then the headings."""
    above = []
    for _, cells in rows:
        if _has_record(cells):
            break
        filled = sum(map(bool, cells))
        above.append((filled > 1 and _are_known(cells), filled))
    return above.index(max(above)) + 1 if above else 0


def _are_known(headings: list[str]) -> bool:
    return any(_is_name_heading(cell) or _RECORD_HEADING.search(cell) for cell in headings)


def _is_name_heading(heading: str) -> bool:
    words = re.sub(r"[_-]|(?<=[a-z])(?=[A-Z])", " ", heading)
    return bool(_NAME.search(words)) and not _NOT_A_NAME.search(words)


def _record_columns(body: Rows) -> set[int]:
    """The columns in which records are the rule, and not one student's submission."""
    found = Counter(
        column
        for _, cells in body
        for column, cell in enumerate(cells)
        if RECORD_START.search(cell)
    )
    most = max(found.values(), default=0)
    return {column for column, count in found.items() if 2 * count > most}


def _likeliest_name_column(body: Rows, records: set[int]) -> list[int]:
    """The column with the most different wordy values, or failing that e-mail addresses."""
    for unlike_a_name in (r"[\d@]", r"\d[:/.-]\d"):
        values = {
            (column, cell)
            for _, cells in body
            for column, cell in enumerate(cells)
            if column not in records and any(map(str.isalpha, cell))
            if not re.search(unlike_a_name, cell)
        }
        if counts := Counter(sorted(column for column, _ in values)):
            return [max(counts, key=counts.__getitem__)]
    return []


def _joined(cells: list[str], columns: list[int]) -> str:
    """The name in these columns, such as a first name and a last; one given twice counts once."""
    parts = dict.fromkeys(cells[column] for column in columns if column < len(cells))
    return tidy_name(" ".join(parts))
