"""Putting words side by side. Each of these leaves out what is None or empty."""

from collections.abc import Callable, Iterable
from typing import Literal

from .catalogue import Catalogue
from .words import Words, spoken, tr_in

_GAP = tr_in("two sentences in a row", "{first} {second}", first="", second="")
_COMMA = tr_in("two facts in a row", "{first}, {second}", first="", second="")


def sentences(*whole: object) -> Words:
    return _in_a_row(whole, lambda catalogue: (_GAP.say(catalogue),) * 2)


def facts(*items: object) -> Words:
    """Such as "deal 815, Draw 1, 3 moves"."""
    return _in_a_row(items, lambda catalogue: (_COMMA.say(catalogue),) * 2)


def listed(items: Iterable[object], word: Literal["and", "or"] = "and") -> Words:
    return _in_a_row(items, lambda catalogue: catalogue.lists[word])


def joined(sign: str, items: Iterable[object]) -> Words:
    """With a sign between them that is the same in every language."""
    return _in_a_row(items, lambda _: (sign, sign))


def capitalised(words: str) -> Words:
    """`str.capitalize` would make K♠ into k♠."""

    def say(catalogue: Catalogue) -> str:
        text = spoken(words, catalogue)
        return text[:1].upper() + text[1:]

    return Words(say, parts=[words])


def _in_a_row(items: Iterable[object], joints: Callable[[Catalogue], Iterable[str]]) -> Words:
    parts = [item for item in items if item is not None and item != ""]

    def say(catalogue: Catalogue) -> str:
        texts = [spoken(part, catalogue) for part in parts]
        if len(texts) < 2:
            return "".join(texts)
        between, last = joints(catalogue)
        return between.join(texts[:-1]) + last + texts[-1]

    return Words(say, parts=parts)
