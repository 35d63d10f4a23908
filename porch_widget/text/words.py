"""Text that remembers how it was made, so that it can be made again in another language.

Advice is therefore worked out once, whoever will read it. Any operation of `str` gives plain text
and forgets, so words are put together only by `tr` and by the functions of `lists`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self, TypeVar

from .catalogue import CONTEXT_END, ENGLISH, Catalogue, catalogue_of, loaded
from .languages import asked_language

PLACE = re.compile(r"\{(\w+)\}")
_Value = TypeVar("_Value")


class Words(str):
    """It reads as in the language that was asked for when it was made."""

    __slots__ = ("message", "parts", "places", "say")
    say: Callable[[Catalogue], str]
    message: str
    """The English, with its places unfilled; of a plural, the form for many."""
    places: Mapping[str, Any]
    parts: Sequence[Any]
    """What it was put together from, if it is no message."""

    def __new__(
        cls,
        say: Callable[[Catalogue], str],
        message: str = "",
        places: Mapping[str, Any] | None = None,
        parts: Sequence[Any] = (),
    ) -> Self:
        words = super().__new__(cls, say(catalogue_of(asked_language() or ENGLISH)))
        words.say, words.message, words.places, words.parts = say, message, places or {}, parts
        return words

    def __str__(self) -> str:
        """So that `str(error)` does not forget."""
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str.__str__(self),)


def tr(message: str, /, **places: object) -> Words:
    """A whole sentence or label: `tr("{card} is already home.", card=card)`.

    An `int` is written as a quantity, 1,200, so give a deal's number as text.
    """
    if places or asked_language():
        return _translatable(message, message, places)
    return _in_english(message, message)


def tr_in(context: str, message: str, /, **places: object) -> Words:
    """For English that has several meanings, or that a translator could not place."""
    key = context + CONTEXT_END + message
    if places or asked_language():
        return _translatable(key, message, places)
    return _in_english(key, message)


def tr_plural(one: str, many: str, amount: int, /, **places: object) -> Words:
    """The amount fills the place `count`, unless something else is given for that."""
    places = {"count": amount, **places}

    def say(catalogue: Catalogue) -> str:
        forms = catalogue.messages.get(one)
        form = forms[catalogue.plural(amount)] if forms else one if amount == 1 else many
        return _filled(form, places, catalogue)

    return Words(say, many, places)


def in_language(value: _Value, code: str) -> _Value:
    """With all words said in that language, however deep they lie in lists and dictionaries."""
    return value if code == ENGLISH and len(loaded) == 1 else _said(value, catalogue_of(code))


def afresh(words: _Value) -> _Value:
    """Words that were made earlier, such as a constant, in the language now asked for."""
    if not isinstance(words, Words):
        return words
    again: Any = Words(words.say, words.message, words.places, words.parts)
    return again  # type: ignore[no-any-return]


def spoken(value: object, catalogue: Catalogue) -> str:
    """Whatever fills a place."""
    if type(value) is int:
        return f"{value:,}".replace(",", catalogue.thousands)
    text = value if isinstance(value, str) else str(value)
    return text.say(catalogue) if isinstance(text, Words) else text


def _translatable(key: str, message: str, places: Mapping[str, object]) -> Words:
    def say(catalogue: Catalogue) -> str:
        return _filled(catalogue.messages.get(key, (message,))[0], places, catalogue)

    return Words(say, message, places)


@lru_cache(maxsize=1024)  # A table names all of its buttons at every move.
def _in_english(key: str, message: str) -> Words:
    return _translatable(key, message, {})


def _filled(form: str, places: Mapping[str, object], catalogue: Catalogue) -> str:
    # With `str.format`, a translation could reach into the values' attributes.
    if not places:
        return form
    text, rest = _pieces(form)
    for place, after in rest:
        text += spoken(places[place], catalogue) + after
    return text


@lru_cache(maxsize=1024)
def _pieces(form: str) -> tuple[str, list[tuple[str, str]]]:
    """The text before the first place, and each place with the text after it."""
    first, *rest = PLACE.split(form)
    return first, list(zip(rest[::2], rest[1::2], strict=True))


def _said(value: Any, catalogue: Catalogue) -> Any:
    if isinstance(value, Words):
        return value.say(catalogue)
    if isinstance(value, dict):
        return {key: _said(item, catalogue) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_said(item, catalogue) for item in value]
    return value
