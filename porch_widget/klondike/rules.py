"""The choices that make one game of Klondike differ from another."""

from dataclasses import dataclass
from typing import Literal

from .errors import quoted

Scoring = Literal["windows", "vegas"]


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
        require_choice("draw", self.draw, (1, 3))
        require_choice("passes", self.passes, (None, 1, 3))
        require_choice("scoring", self.scoring, (None, "windows", "vegas"))

    def __str__(self) -> str:
        parts = [f"Draw {self.draw}"]
        if self.passes:
            parts.append("one pass" if self.passes == 1 else "three passes")
        if self.scoring:
            parts.append(f"{self.scoring.title()} scoring")
        return ", ".join(parts)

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
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        *others, last = map(repr, choices)
        raise ValueError(f"{name} must be {', '.join(others)} or {last}, not {quoted(value)}.")


EVERY_RULES = tuple(Rules(draw, passes) for draw in (1, 3) for passes in (None, 3, 1))
"""Each draw with each limit on passes."""
