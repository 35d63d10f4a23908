"""What a link to the dashboard asks for, such as `?deal=815&draw=3&help=hint`."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from ...klondike import LAST_DEAL_NUMBER, Game, Memory, Rules, Unreadable
from ...klondike.link_fields import RULE_READERS, Reader, one_of, refusal
from ...klondike.record import NewerFormat
from ...klondike.record_reader import read_record
from ...scenes.help import KINDS_OF_HELP
from ...storage import rules_slot
from ...storage.saved import checksum_in
from ...text import tr, tr_plural, unstopped
from ...text.languages import best_language
from .tab_table import TABS

if TYPE_CHECKING:
    from ...formats.challenges import Challenge
    from ...studies import Study

_LONGEST_QUERY, _LONGEST_WITH_A_CODE = 2000, 8000
_CODES = ("game", "puzzle", "study", "position", "challenge")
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
    study: str | None = None
    position: Memory | None = None
    """Each of these three opens the study board."""
    challenge: Challenge | None = None
    resume: bool = False
    """The visitor has gone on from the link's deal to another, which a reload must not lose."""
    moved_on: bool = False
    """The same for today's deal."""
    lang: str | None = None

    @property
    def slot(self) -> str | None:
        """Where the link's game is saved. Links that ask for the same thing share a slot."""
        if game := self._set_by_a_friend:
            return f"link-challenge-{checksum_in(game.record)}"
        if self.deal is None and not self.rules and self.help == KINDS_OF_HELP:
            return None
        rules = rules_slot(Rules(**self.rules))
        return "-".join(["link", str(self.deal or "any"), rules, *self.help])

    @property
    def _set_by_a_friend(self) -> Game | None:
        return self.challenge.fresh_game if self.challenge and not self.challenge.answer else None

    def opened(self) -> Study | None:
        """A new study of what the link holds."""
        from ...studies import Setup, Study, read_study

        if self.challenge and self.challenge.answer:
            from ...studies.pairs import both_games

            return both_games(self.challenge)
        if self.study:
            return read_study(self.study)
        if self.position:
            return Study(Setup.of(self.position))
        return Study(read_record(self.game)) if self.game else None

    def table_arguments(self) -> dict[str, Any]:
        """What to give `Table` for the game that the link asks for."""
        if self.slot is None:
            return {}
        start = {} if self.resume else {"deal": self._set_by_a_friend or self.deal, **self.rules}
        return {**start, "help": self.help, "save": self.slot}


def read_link(query: str) -> Link:
    """Raises `Unreadable` at a bad value. Other names are passed over: mail programs add some."""
    has_code = any(f"{name}=" in query for name in _CODES)
    longest = _LONGEST_WITH_A_CODE if has_code else _LONGEST_QUERY
    if len(query) > longest:
        raise Unreadable(
            tr_plural(
                "it is longer than {count} character",
                "it is longer than {count} characters",
                longest,
            )
        )
    asked: dict[str, Any] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        name, text = name.lower(), text.strip()
        if name in _READERS:
            value = _READERS[name](name, text if name in _CODES else text.lower())
            if asked.setdefault(name, value) != value:
                raise Unreadable(tr("it gives {name} twice", name=name))
    rules = {name: asked.pop(name) for name in RULE_READERS.keys() & asked.keys()}
    if asked.get("deal") == "today":
        if Rules(**rules) != Rules():
            raise Unreadable(tr("today's deal is Draw 1, with unlimited passes and no score"))
        del asked["deal"]
        asked.setdefault("tab", "today")
        rules = {}
    if "puzzle" in asked:
        asked.setdefault("tab", "puzzles")
    if "position" in asked:
        asked["position"], rules = _position(asked["position"], Rules(**rules)), {}
    if "challenge" in asked and (others := [*asked.keys() & {"deal", *_CODES[:-1]}, *rules]):
        raise Unreadable(_both("challenge", min(others)))
    if "challenge" in asked:
        asked["challenge"] = _challenge(asked["challenge"])
    if len(to_study := asked.keys() & {"game", "study", "position"}) > 1:
        raise Unreadable(_both(*sorted(to_study)[:2]))
    if to_study or ("challenge" in asked and asked["challenge"].answer):
        asked.setdefault("tab", "replay")
    elif asked.get("tab") == "replay":
        raise Unreadable(tr("it names no game to replay"))
    return Link(rules=rules, **asked)


def _both(one: str, other: str) -> str:
    return tr("it gives both {one} and {other}", one=one, other=other)


def _deal(name: str, text: str) -> int | str:
    if text == "today":
        return text
    if text.isascii() and text.isdigit() and len(text) < 99 and 1 <= int(text) <= LAST_DEAL_NUMBER:
        return int(text)
    raise refusal(
        name,
        tr("{today} or a number from 1 to {last}", today="today", last=str(LAST_DEAL_NUMBER)),
        text,
    )


def _help(name: str, text: str) -> tuple[str, ...]:
    kinds = set(text.replace(",", " ").split())
    if kinds != {"none"} and not (kinds and kinds <= set(KINDS_OF_HELP)):
        raise refusal(
            name, tr("{none}, or some of {kinds}", none="none", kinds=",".join(KINDS_OF_HELP)), text
        )
    return tuple(kind for kind in KINDS_OF_HELP if kind in kinds)


def _puzzle(name: str, text: str) -> str:
    from ...puzzles import puzzle

    for spelling in (text, text.lower()):
        with suppress(ValueError):
            puzzle(spelling)
            return spelling
    raise refusal(name, tr("the name of a puzzle, such as {example}", example="dig-deep-1"), text)


def _game(name: str, text: str) -> str:
    try:
        return read_record(text).record
    except ValueError:
        raise refusal(name, tr("a game's whole record"), text) from None


def _study(name: str, text: str) -> str:
    from ...studies import read_study

    try:
        read_study(text)
    except NewerFormat:
        raise Unreadable(tr("its study comes from a newer release")) from None
    except ValueError:
        raise Unreadable(tr("its study is cut short or damaged")) from None
    return text


def _challenge(text: str) -> Challenge:
    from ...formats.challenges import read_challenge

    try:
        return read_challenge(text)
    except NewerFormat:
        raise Unreadable(tr("its challenge comes from a newer release")) from None
    except ValueError:
        raise Unreadable(tr("its challenge is cut short or damaged")) from None


def _position(text: str, rules: Rules) -> Memory:
    from ...formats import read_position

    try:
        return read_position(text, rules)
    except Unreadable as error:
        cause = unstopped(error.cause)
        raise Unreadable(tr("its position cannot be set up: {cause}", cause=cause)) from None


_READERS: dict[str, Reader] = {
    "deal": _deal,
    **RULE_READERS,
    "help": _help,
    "puzzle": _puzzle,
    "game": _game,
    "study": _study,
    "position": lambda _, text: text,
    "challenge": lambda _, text: text,
    "lang": lambda _, text: best_language([text]),
    "tab": one_of({tab: tab for tab in TABS}),
    "moved_on": one_of({"no": False, "yes": True}),
    "resume": one_of({"no": False, "yes": True}),
}
