"""One language's messages and customs, as `scripts/translate.py` compiles them."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

ENGLISH = "en"
FOLDER = Path(__file__).with_name("catalogues")
NAMES = Path(__file__).with_name("languages.json")
CONTEXT_END = "\x04"
"""Stands between a context and its message, as in gettext."""

_MONTHS = "January February March April May June July August September October November December"


class Catalogue(NamedTuple):
    """What is not given is as in English."""

    code: str = ENGLISH
    messages: Mapping[str, Sequence[str]] = {}
    """For each that Python says, its translation, or one for each plural form."""
    page: Mapping[str, Sequence[str]] = {}
    """The same for those that a page says."""
    plural: Callable[[int], int] = lambda count: count != 1
    decimal: str = "."
    thousands: str = ","
    percent: str = "{0}%"
    lists: Mapping[str, Sequence[str]] = {"and": (", ", " and "), "or": (", ", " or ")}
    """What stands between items, and before the last."""
    months: Sequence[str] = _MONTHS.split()
    day: str = "{day} {month}"
    day_and_year: str = "{day} {month} {year}"


def _read_file(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


read_file: Callable[[str], str] = _read_file
"""The site puts a download in its place, so that a visitor has only their own language."""

loaded = {ENGLISH: Catalogue()}


@cache
def language_names() -> dict[str, str]:
    """By code, each as its speakers write it."""
    names: dict[str, str] = json.loads(NAMES.read_bytes())
    return names


def catalogue_of(code: str) -> Catalogue:
    if code not in loaded:
        from gettext import c2py

        parts = json.loads(read_file(f"{code}.json"))
        loaded[code] = Catalogue(**{**parts, "plural": c2py(parts["plural"])})
    return loaded[code]
