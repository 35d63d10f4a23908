"""What a link to the dashboard asks for, such as `?deal=815&draw=3&help=hint`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from ...klondike import LAST_DEAL_NUMBER, Rules, Unreadable
from ...klondike.errors import quoted
from ...klondike.record_reader import read_record
from ...scenes.help import KINDS_OF_HELP
from ...scenes.table_games import RULE_SETTINGS
from ...storage import rules_slot

TABS = ("play", "today", "puzzles", "review", "games", "progress", "replay")
_LONGEST_QUERY, _LONGEST_WITH_A_CODE = 2000, 8000
_CODES = ("game", "puzzle")
"""These values may be long, and their capitals count."""


@dataclass(frozen=True)
class Link:
    """A link, checked. One that names no deal, rules or help is the visitor's everyday game."""

    tab: str = "play"
    deal: int | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    help: tuple[str, ...] = KINDS_OF_HELP
    puzzle: str | None = None
    game: str | None = None
    """A record, to replay."""
    resume: bool = False
    """The visitor has gone on from the link's deal to another, which a reload must not lose."""
    moved_on: bool = False
    """The same for today's deal."""

    @property
    def slot(self) -> str | None:
        """Where the link's game is saved. Links that ask for the same thing share a slot."""
        if self.deal is None and not self.rules and self.help == KINDS_OF_HELP:
            return None
        rules = rules_slot(Rules(**self.rules))
        return "-".join(["link", str(self.deal or "any"), rules, *self.help])

    def table_arguments(self) -> dict[str, Any]:
        """What to give `Table` for the game that the link asks for."""
        if self.slot is None:
            return {}
        start = {} if self.resume else {"deal": self.deal, **self.rules}
        return {**start, "help": self.help, "save": self.slot}


def read_link(query: str) -> Link:
    """Raises `Unreadable` at a bad value. Other names are passed over: mail programs add some."""
    has_code = any(f"{name}=" in query for name in _CODES)
    longest = _LONGEST_WITH_A_CODE if has_code else _LONGEST_QUERY
    if len(query) > longest:
        raise Unreadable(f"it is longer than {longest:,} characters")
    asked: dict[str, Any] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        name, text = name.lower(), text.strip()
        if name in _READERS:
            value = _READERS[name](name, text if name in _CODES else text.lower())
            if asked.setdefault(name, value) != value:
                raise Unreadable(f"it gives {name} twice")
    rules = {name: asked.pop(name) for name in RULE_SETTINGS & asked.keys()}
    if asked.get("deal") == "today":
        if Rules(**rules) != Rules():
            raise Unreadable("today's deal is Draw 1, with unlimited passes and no score")
        del asked["deal"]
        asked.setdefault("tab", "today")
        rules = {}
    if "puzzle" in asked:
        asked.setdefault("tab", "puzzles")
    if "game" in asked:
        asked.setdefault("tab", "replay")
    elif asked.get("tab") == "replay":
        raise Unreadable("it names no game to replay")
    return Link(rules=rules, **asked)


def _deal(name: str, text: str) -> int | str:
    if text == "today":
        return text
    if text.isascii() and text.isdigit() and len(text) < 99 and 1 <= int(text) <= LAST_DEAL_NUMBER:
        return int(text)
    raise _refusal(name, f"today or a number from 1 to {LAST_DEAL_NUMBER}", text)


def _help(name: str, text: str) -> tuple[str, ...]:
    kinds = set(text.replace(",", " ").split())
    if kinds != {"none"} and not (kinds and kinds <= set(KINDS_OF_HELP)):
        raise _refusal(name, f"none, or some of {','.join(KINDS_OF_HELP)}", text)
    return tuple(kind for kind in KINDS_OF_HELP if kind in kinds)


def _puzzle(name: str, text: str) -> str:
    from ...puzzles import puzzle

    for spelling in (text, text.lower()):
        with suppress(ValueError):
            puzzle(spelling)
            return spelling
    raise _refusal(name, "the name of a puzzle, such as dig-deep-1", text)


def _game(name: str, text: str) -> str:
    try:
        return read_record(text).record
    except ValueError:
        raise _refusal(name, "a game's whole record", text) from None


def _one_of(choices: Mapping[str, object]) -> Callable[[str, str], object]:
    def read(name: str, text: str) -> object:
        if text not in choices:
            *most, last = choices
            raise _refusal(name, f"{', '.join(most)} or {last}", text)
        return choices[text]

    return read


def _refusal(name: str, expected: str, text: str) -> Unreadable:
    return Unreadable(f"{name} must be {expected}, not {quoted(text)}")


_READERS: dict[str, Callable[[str, str], object]] = {
    "deal": _deal,
    "draw": _one_of({"1": 1, "3": 3}),
    "passes": _one_of({"1": 1, "3": 3, "unlimited": None}),
    "scoring": _one_of({"none": None, "windows": "windows", "vegas": "vegas"}),
    "help": _help,
    "puzzle": _puzzle,
    "game": _game,
    "tab": _one_of({tab: tab for tab in TABS}),
    "moved_on": _one_of({"no": False, "yes": True}),
    "resume": _one_of({"no": False, "yes": True}),
}
