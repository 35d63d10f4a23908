"""Reading JSON that anyone may have written."""

import json
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from ..klondike import Unreadable
from ..klondike.errors import quoted

Check = Callable[[Any], bool]

# The largest whole number that JavaScript holds exactly, since figures end up on the page.
_LARGEST = 2**53 - 1

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def read_json(text: object) -> Any:
    if not isinstance(text, str):
        raise Unreadable(f"{quoted(text)} is not text")
    try:
        return json.loads(text)
    except RecursionError:
        raise Unreadable("its JSON is nested too deeply") from None
    except ValueError as error:
        raise Unreadable(f"it is not JSON ({error})") from None


def checked(values: object, checks: Mapping[str, Check]) -> dict[str, Any]:
    """`values`, if it has just these names and each passes its check; else raises `Unreadable`."""
    if not isinstance(values, dict) or values.keys() != checks.keys():
        raise Unreadable(f"it must have exactly the fields {', '.join(checks)}")
    for name, check in checks.items():
        if not check(values[name]):
            raise Unreadable(f"its {name} cannot be {quoted(values[name])}")
    return values


def whole(least: int = -_LARGEST, most: int = _LARGEST) -> Check:
    return lambda value: type(value) is int and least <= value <= most


def one_of(*choices: object) -> Check:
    return lambda value: any(type(value) is type(one) and value == one for one in choices)


def optional(check: Check) -> Check:
    return lambda value: value is None or check(value)


def is_flag(value: object) -> bool:
    return isinstance(value, bool)


def is_seconds(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= _LARGEST


def is_name(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 100 and value.isprintable()


def is_day(value: object) -> bool:
    try:
        return isinstance(value, str) and date.fromisoformat(value).isoformat() == value
    except ValueError:
        return False
