"""The choices that make one game of Klondike differ from another."""

from dataclasses import dataclass
from typing import Literal

from ..text import ENGLISH, Words, facts, listed, tr
from ..text.catalogue import catalogue_of
from .errors import quoted

Scoring = Literal["windows", "vegas"]
_CHOICES = {"draw": (1, 3), "passes": (None, 1, 3), "scoring": (None, "windows", "vegas")}


@dataclass(frozen=True, slots=True)
class Rules:
    """The choices that make one game of Klondike differ from another.

    Args:
        draw: 1 or 3 cards at a turn.
        passes: 1 or 3 times through the stock, or None for no limit.
        scoring: None, "windows" or "vegas".
    """

    draw: int = 1
    passes: int | None = None
    """1 or 3 times through the stock, or None for no limit."""
    scoring: Scoring | None = None

    def __post_init__(self) -> None:
        # A pasted record or position can ask for any rules, so a player may read this.
        for name, choices in _CHOICES.items():
            if not _is_among(value := getattr(self, name), choices):
                raise ValueError(
                    # Translators: The name and the choices are code: "draw must be 1 or 3".
                    tr(
                        "{name} must be {choices}, not {given}.",
                        name=name,
                        choices=listed(map(repr, choices), "or"),
                        given=quoted(value),
                    )
                )

    def __str__(self) -> str:
        return self.words.say(catalogue_of(ENGLISH))

    @property
    def words(self) -> Words:
        """For a player: "Draw 3, three passes". `str` gives the same, but always in English."""
        # Translators: The name of a game, by how many cards are turned at a time: 1 or 3.
        parts = [tr("Draw {count}", count=self.draw)]
        if self.passes:
            parts.append(tr("one pass") if self.passes == 1 else tr("three passes"))
        if self.scoring:
            parts.append(tr("Vegas scoring") if self.for_money else tr("Windows scoring"))
        return facts(*parts)

    @property
    def for_money(self) -> bool:
        """Whether every card home pays, so that a lost game is still worth playing well."""
        return self.scoring == "vegas"

    @property
    def key(self) -> str:
        """What measurements are filed under, such as "d1p3". Scoring makes no difference there."""
        return f"d{self.draw}p{self.passes}" if self.passes else f"d{self.draw}"


def require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    """Raise `ValueError` unless `value` is one of `choices`; True and 1.0 do not pass for 1."""
    if not _is_among(value, choices):
        *others, last = map(repr, choices)
        raise ValueError(f"{name} must be {', '.join(others)} or {last}, not {quoted(value)}.")


def _is_among(value: object, choices: tuple[object, ...]) -> bool:
    return any(type(value) is type(choice) and value == choice for choice in choices)


EVERY_RULES = tuple(Rules(draw, passes) for draw in (1, 3) for passes in (None, 3, 1))
"""Each draw with each limit on passes."""
