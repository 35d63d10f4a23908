"""The player's choices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from ..klondike import Rules
from ..klondike.errors import quoted
from ..klondike.rules import Scoring, require_choice

Back = Literal["porch", "lattice", "waves", "stars"]
Felt = Literal["green", "blue", "red", "slate"]

_SWITCHES = (
    "winnable",
    "timer",
    "one_tap",
    "left_handed",
    "reduced_motion",
    "sound",
    "large_cards",
    "seen_cards",
)


@dataclass(frozen=True, slots=True)
class Settings:
    """How new games are dealt, and how the table looks and responds."""

    draw: int = 1
    winnable: bool = True
    """Deal only what the solver has won."""
    passes: int | None = None
    scoring: Scoring | None = None
    timer: bool = False
    one_tap: bool = False
    finish: Literal["uncovered", "stock-empty"] = "uncovered"
    """When the table completes a game by itself."""
    left_handed: bool = False
    reduced_motion: bool = False
    deck: Literal["classic", "distinct"] = "classic"
    sound: bool = False
    back: Back = "porch"
    felt: Felt = "green"
    large_cards: bool = False
    """Fill the felt, and squeeze a long column only when there is one."""
    seen_cards: bool = False
    """Show the stock cards that have gone by. A game's record says that this was on."""

    def __post_init__(self) -> None:
        _ = self.rules  # Rules checks its own three.
        for name in _SWITCHES:
            require_choice(name, getattr(self, name), (True, False))
        require_choice("finish", self.finish, ("uncovered", "stock-empty"))
        require_choice("deck", self.deck, ("classic", "distinct"))
        require_choice("back", self.back, get_args(Back))
        require_choice("felt", self.felt, get_args(Felt))

    @property
    def rules(self) -> Rules:
        return Rules(self.draw, self.passes, self.scoring)

    def changed(self, changes: Mapping[str, Any]) -> Settings:
        """These settings with `changes`. Raises `ValueError` for an unknown name or value."""
        if not isinstance(changes, Mapping):
            raise ValueError(f"Settings are names with values, not {quoted(changes)}.")
        names = tuple(field.name for field in fields(self))
        for name in changes:
            require_choice("A setting", name, names)
        return replace(self, **changes)
