"""Reading a link's values, and the rules among them: `draw=3&passes=3&scoring=vegas`."""

from collections.abc import Callable, Mapping

from ..text import listed, tr
from .errors import Unreadable, quoted

Reader = Callable[[str, str], object]
"""Gives the value of a field from its name and its text, or raises `Unreadable`."""


def one_of(choices: Mapping[str, object]) -> Reader:
    def read(name: str, text: str) -> object:
        if text not in choices:
            raise refusal(name, listed(choices, "or"), text)
        return choices[text]

    return read


def refusal(name: str, expected: str, text: str) -> Unreadable:
    # Translators: The name and the choices are as a link spells them: "draw must be 1 or 3".
    return Unreadable(
        tr("{name} must be {choices}, not {given}", name=name, choices=expected, given=quoted(text))
    )


RULE_READERS = {
    "draw": one_of({"1": 1, "3": 3}),
    "passes": one_of({"1": 1, "3": 3, "unlimited": None}),
    "scoring": one_of({"none": None, "windows": "windows", "vegas": "vegas"}),
}
