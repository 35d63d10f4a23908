"""Writes the table of daily deals: `python -m scripts.daily_table`.

Every candidate is settled and every win replayed, so any sound solver writes the same table.
"""

import datetime

from tqdm import tqdm

from porch_widget.dealer.daily import HEADING, TABLE, YEARS, candidates
from porch_widget.solver import solve


def passed_over(day: datetime.date) -> int:
    """How many of this day's candidates are lost, before the first that can be won."""
    for index, deal in zip(range(10), candidates(day), strict=False):
        verdict = solve(deal.position(), budget=10**9, shorten=False).verdict
        if verdict == "undecided":
            raise SystemExit(f"{day}: deal {deal.number} was not settled.")
        if verdict == "winnable":
            return index
    raise SystemExit(f"{day}: ten lost candidates in a row do not fit in a digit.")


def row(year: int) -> str:
    first, end = (datetime.date(each, 1, 1).toordinal() for each in (year, year + 1))
    days = map(datetime.date.fromordinal, range(first, end))
    return f"{year} {''.join(str(passed_over(day)) for day in days)}"


if __name__ == "__main__":
    lines = [HEADING, *map(row, tqdm(YEARS, unit="year", disable=None))]
    TABLE.write_text("\n".join(lines) + "\n", encoding="ascii", newline="\n")
