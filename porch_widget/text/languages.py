"""Which language is being spoken."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .catalogue import ENGLISH as ENGLISH
from .catalogue import language_names

AUTO = "auto"
"""As a setting: the language of the page."""

_within: ContextVar[str | None] = ContextVar("language", default=None)
_usual: str | None = None


@contextmanager
def language(code: str) -> Iterator[None]:
    """Within this `with`, advice is worded in that language, and new widgets speak it.

    A table follows the player's own setting first, if they have chosen one.

    Args:
        code: "en", "es", "fr", "de" or "zh". A tag such as "es-MX" will do.
    """
    token = _within.set(checked_language(code))
    try:
        yield
    finally:
        _within.reset(token)


def set_language(code: str | None) -> None:
    """The same for the rest of a program or notebook. A `code` of None takes that back."""
    global _usual
    _usual = None if code is None else checked_language(code)


def asked_language() -> str | None:
    return _within.get() or _usual


def best_language(tags: Iterable[str]) -> str | None:
    """For the first that is spoken here, of such as a browser lists."""
    codes = {code.lower(): code for code in language_names()}
    for tag in tags:
        whole = tag.strip().lower().replace("_", "-")
        if code := codes.get(whole) or codes.get(whole.partition("-")[0]):
            return code
    return None


def checked_language(tag: object) -> str:
    if isinstance(tag, str) and (code := best_language([tag])):
        return code
    raise ValueError(f"language must be one of {', '.join(language_names())}, not {tag!r:.40}.")
