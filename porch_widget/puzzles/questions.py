"""A lesson's question, and the marking of an answer: a choice, or a number as people type it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from ..klondike.errors import quoted
from ..text import tr

LONGEST_ANSWER = 40
MOST_CHOICES = 20

_DECIMAL = r"(?:\d[\d.,]*|[.,]\d+)"
_NUMBER = re.compile(rf"([+-]?)({_DECIMAL})(?:(?:/|in|outof)({_DECIMAL}))?(?:e([+-]?\d\d?))?(%?)")
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_TIDY = str.maketrans("−–－＋，．。／％", "---+,../%", "$€£")


class Marked(NamedTuple):
    right: bool
    reply: str
    answer: str
    """As a class's report lists it."""


class Choices:
    def __init__(
        self, choices: Iterable[object], answer: object, right: str, wrong: object
    ) -> None:
        if isinstance(choices, str):
            raise TypeError('The choices are a list, such as ["Yes", "No"], or a dictionary.')
        if not isinstance(wrong, str):
            raise TypeError("To reply to each wrong choice, give the choices as a dictionary.")
        self._replies = list(choices.values()) if isinstance(choices, Mapping) else []
        self.choices = list(map(str, choices))
        if not 2 <= len(set(self.choices)) == len(self.choices) <= MOST_CHOICES:
            raise ValueError(f"A question has 2 to {MOST_CHOICES} choices, all different.")
        self.answer, self.right, self._wrong = str(answer), right, wrong
        self.mark(self.answer)

    def mark(self, choice: str) -> Marked:
        if choice not in self.choices:
            listed = ", ".join(map(quoted, self.choices))
            raise ValueError(f"{quoted(choice)} is not one of the choices, which are {listed}.")
        own = self._replies[self.choices.index(choice)] if self._replies else ""
        is_right = choice == self.answer
        return Marked(is_right, own or (self.right if is_right else self._wrong), choice)


class Figure:
    def __init__(self, answer: object, tolerance: object, right: str, wrong: object) -> None:
        self._value = value = _given("answer", answer)
        usual = 0 if value.is_integer() else abs(value) / 100
        self._tolerance = usual if tolerance is None else _given("tolerance", tolerance)
        if self._tolerance < 0:
            raise ValueError(f"The tolerance cannot be below 0, as {tolerance} is.")
        self.answer = answer if isinstance(answer, str) else _spelled(self._value)
        self.right, self._wrong = right, wrong if isinstance(wrong, str) else ""
        foreseen = wrong.items() if isinstance(wrong, Mapping) else ()
        self._foreseen = [(_given("wrong answer", key), reply) for key, reply in foreseen]
        if near := [value for value, _ in self._foreseen if self._is_near(value, self._value)]:
            raise ValueError(
                f"The wrong answer {near[0]:g} is within the tolerance, so it counts as right."
            )

    def mark(self, typed: str) -> Marked:
        """Raises `ValueError` for what is no number, which is no try."""
        if not (values := _readings(typed, in_percent=abs(self._value) > 1)):
            raise ValueError(tr("Type a number, such as 0.25, 1/4 or 25%."))
        if any(self._is_near(value, self._value) for value in values):
            return Marked(True, self.right, self.answer)
        gap, reply = min(
            ((abs(values[0] - value), reply) for value, reply in self._foreseen),
            default=(math.inf, ""),
        )
        is_foreseen = self._is_near(values[0], values[0] + gap)
        return Marked(False, reply if is_foreseen else self._wrong, _spelled(values[0]))

    def _is_near(self, one: float, other: float) -> bool:
        """Allowing for the rounding of floats, so that the tolerance's very edge is in."""
        return abs(one - other) <= self._tolerance + 1e-9 * abs(one)


def _spelled(number: float) -> str:
    return f"{number:,.4g}" if abs(number) < 100 else f"{round(number, 2):,.15g}"


def _given(what: str, number: object) -> float:
    if isinstance(number, str) and (values := _readings(number)):
        return values[0]
    if isinstance(number, Real) and not isinstance(number, bool) and math.isfinite(number):
        return float(number)
    raise ValueError(f"With no choices, the {what} must be a number, not {quoted(number)}.")


def _readings(typed: str, in_percent: bool = False) -> list[float]:
    """All that it may mean, the likeliest first. A comma may mark thousands or decimals.

    `in_percent` is for a question whose answer may itself be a percentage, such as 13.
    """
    text = "".join(typed.lower().translate(_TIDY).split())
    if len(text) > LONGEST_ANSWER or not (parts := _NUMBER.fullmatch(text)):
        return []
    sign, top, bottom, power, percent = parts.groups()
    scales = [100, *[1] * in_percent] if percent else [1]
    return [
        float(over / under / scale * Fraction(10) ** int(power or 0)) * (-1 if sign == "-" else 1)
        for over in _decimals(top)
        for under in filter(None, _decimals(bottom or "1"))
        for scale in scales
    ]


def _decimals(digits: str) -> list[Fraction]:
    spellings = [digits.replace(",", "")] * bool(_IN_THOUSANDS.fullmatch(digits))
    spellings += [digits.replace(",", ".")] * (digits.count(",") + digits.count(".") < 2)
    return list(map(Fraction, spellings))
