"""Reading JSON that anyone may have written."""

import json
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from ..klondike import Unreadable
from ..klondike.errors import quoted
from ..text import facts, tr

Check = Callable[[Any], bool]

# The largest whole number that JavaScript holds exactly, since figures end up on the page.
_LARGEST = 2**53 - 1

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def read_json(text: object) -> Any:
    if not isinstance(text, str):
        raise Unreadable(tr("{text} is not text", text=quoted(text)))
    try:
        return json.loads(text)
    except RecursionError:
        raise Unreadable(tr("its JSON is nested too deeply")) from None
    except json.JSONDecodeError as error:
        line, character = str(error.lineno), str(error.colno)
        raise Unreadable(
            tr(
                "it is not JSON (line {line}, character {character})",
                line=line,
                character=character,
            )
        ) from None
    except ValueError:
        raise Unreadable(tr("it is not JSON")) from None


def checked(values: object, checks: Mapping[str, Check]) -> dict[str, Any]:
    """`values`, if it has just these names and each passes its check; else raises `Unreadable`."""
    if not isinstance(values, dict) or values.keys() != checks.keys():
        raise Unreadable(tr("it must have exactly the fields {fields}", fields=facts(*checks)))
    for name, check in checks.items():
        if not check(values[name]):
            raise wrong_field(name, values[name])
    return values


def wrong_field(name: str, value: object) -> Unreadable:
    # Translators: {field} is the name of a field in a file, which is in English.
    return Unreadable(tr("its {field} cannot be {value}", field=name, value=quoted(value)))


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
