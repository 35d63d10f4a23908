"""Today's deal: one winnable Draw 1 deal a day, the same for everyone and for ever.

Each date has an endless list of candidates, and its deal is the first of them that can be won.
daily.txt records which that is, so no solver runs here and none can change it.
"""

import datetime
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..klondike import LAST_DEAL_NUMBER, Deal, Rules
from ..klondike.deals import splitmix64
from ..klondike.errors import quoted

YEARS = range(2024, 2080)
"""The table's years. Others repeat them, and a multiple of four keeps the leap days in step."""
TABLE = Path(__file__).with_name("daily.txt")
HEADING = "daily deals, version 1: a line a year, and a digit a day for the candidates passed over"


def daily_deal(date: datetime.date) -> Deal:
    """The deal of this calendar date. It can be won in Draw 1 with no limit on passes."""
    if not isinstance(date, datetime.date):
        raise TypeError(f"A day's deal needs a datetime.date, not {quoted(date)}.")
    row = (date.year - YEARS.start) % len(YEARS)
    day = datetime.date(YEARS[row], date.month, date.day)
    _, digits = TABLE.read_text(encoding="ascii").splitlines()[1 + row].split()
    passed_over = int(digits[day.timetuple().tm_yday - 1])
    return next(islice(candidates(day), passed_over, None)).selected("daily", Rules())


def candidates(day: datetime.date) -> Iterator[Deal]:
    return (Deal.numbered(x % LAST_DEAL_NUMBER + 1) for x in splitmix64(day.toordinal()))
