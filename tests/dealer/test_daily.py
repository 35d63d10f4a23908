import hashlib
import random
from datetime import date, datetime, timedelta

import pytest

from porch_widget.dealer import daily_deal
from porch_widget.dealer.daily import HEADING, TABLE, YEARS
from porch_widget.solver import COMPILED, verdict_of
from scripts.daily_table import row


@pytest.mark.parametrize(
    ("day", "number"),
    [
        ("2024-01-01", 1978013260),
        ("2026-12-25", 386365830),
        ("2028-02-29", 1639154781),
        ("2079-12-31", 719331099),
    ],
)
def test_a_day_keeps_its_deal_for_ever(day, number):
    assert daily_deal(date.fromisoformat(day)).number == number


def test_the_table_never_changes():
    text = TABLE.read_text(encoding="ascii")
    assert text.startswith(HEADING)
    assert hashlib.sha256(text.encode()).hexdigest().startswith("eb4c00c4fd05992324a49a92")


def test_each_day_has_a_deal_of_its_own_that_can_be_won():
    days = [date(2024, 1, 1) + timedelta(n) for n in random.Random(1).sample(range(20_454), 60)]
    deals = set(map(daily_deal, days))
    verdicts = [verdict_of(deal.position()) for deal in deals]
    assert verdicts == ["winnable"] * len(days)


@pytest.mark.skipif(not COMPILED, reason="proving the passed-over deals lost needs the compiler")
@pytest.mark.parametrize("years", [[2027], pytest.param(YEARS, marks=pytest.mark.slow)])
def test_the_script_writes_the_table_that_is_shipped(years):
    assert set(map(row, years)) <= set(TABLE.read_text(encoding="ascii").splitlines())


@pytest.mark.parametrize(
    ("outside", "inside"),
    [
        (date(2080, 2, 29), date(2024, 2, 29)),
        (date(2100, 3, 1), date(2044, 3, 1)),
        (date(2023, 12, 31), date(2079, 12, 31)),
        (date.min, date(2073, 1, 1)),
        (date.max, date(2047, 12, 31)),
    ],
)
def test_years_outside_the_table_repeat_it(outside, inside):
    assert daily_deal(outside) == daily_deal(inside)


def test_the_time_of_day_does_not_count():
    assert daily_deal(datetime(2030, 5, 6, 23, 59)) == daily_deal(date(2030, 5, 6))


def test_text_is_no_date():
    with pytest.raises(TypeError, match=r"needs a datetime\.date"):
        daily_deal("today")
