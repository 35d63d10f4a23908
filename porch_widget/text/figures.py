"""Numbers and dates, as each language writes them."""

import datetime

from .catalogue import ENGLISH, Catalogue
from .words import Words, tr_in

_SPELLED = ("no", "one", "two", "three", "four", "five", "six")


def number(value: float, digits: int = 0, signed: bool = False) -> Words:
    english = f"{value:{'+' * signed},.{digits}f}"
    return Words(lambda catalogue: with_local_signs(english, catalogue), parts=[value])


def percentage(share: float, digits: int = 0, signed: bool = False) -> Words:
    """Of a share from 0 to 1."""
    figure = number(100 * share, digits, signed)
    return Words(lambda catalogue: catalogue.percent.format(figure.say(catalogue)), parts=[share])


def dollars(amount: float, digits: int = 0, signed: bool = False) -> Words:
    """Such as "$5" and "−$27"; if it is `signed`, "+$12" too."""
    shown = round(amount, digits)
    sign = "−" if shown < 0 else "+" if shown > 0 and signed else ""
    return tr_in("dollars", "{sign}${amount}", sign=sign, amount=number(abs(amount), digits))


def spelled(count: int) -> Words:
    """Up to six, English has a word. Other languages keep the digit, which needs no gender."""
    english = _SPELLED[count] if count < len(_SPELLED) else str(count)
    return Words(lambda spoken: english if spoken.code == ENGLISH else str(count), parts=[count])


def day_of(date: datetime.date, with_year: bool = False) -> Words:
    def say(catalogue: Catalogue) -> str:
        form = catalogue.day_and_year if with_year else catalogue.day
        return form.format(day=date.day, month=catalogue.months[date.month - 1], year=date.year)

    return Words(say, parts=[date])


def with_local_signs(english: str, catalogue: Catalogue) -> str:
    """Of a figure such as 1,234.5."""
    return english.translate({ord(","): catalogue.thousands, ord("."): catalogue.decimal})
