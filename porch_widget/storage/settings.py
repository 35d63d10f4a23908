"""The player's choices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, TypedDict, get_args

from ..klondike import Rules
from ..klondike.errors import quoted
from ..klondike.rules import Scoring, require_choice
from ..klondike.scoring import proposed_passes
from ..text.languages import AUTO, checked_language

Back = Literal["porch", "lattice", "waves", "stars"]
Deck = Literal["classic", "distinct", "large"]
Finish = Literal["uncovered", "stock-empty"]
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
    "coach_me",
    "vegas_sets_passes",
    "welcomed",
    "guided",
    "offered_seen_cards",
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
    finish: Finish = "uncovered"
    """When the table completes a game by itself."""
    left_handed: bool = False
    reduced_motion: bool = False
    deck: Deck = "classic"
    sound: bool = False
    back: Back = "porch"
    felt: Felt = "green"
    large_cards: bool = False
    """Fill the felt, and squeeze a long column only when there is one."""
    seen_cards: bool = False
    """Show the stock cards that have gone by. A game's record says that this was on."""
    coach_me: bool = False
    """Speak up when a move clearly costs chances. A game's record counts this as the coach."""
    own_passes: int | None = None
    """The passes to go back to when Vegas, which proposed others, is left."""
    vegas_sets_passes: bool = True
    """False once the player has chosen the passes under Vegas."""
    welcomed: bool = False
    """Whether the player has been asked if they are new to the game."""
    guided: bool = False
    """Whether they are being led through the first deal."""
    offered_seen_cards: bool = False
    language: str = AUTO

    def __post_init__(self) -> None:
        _ = self.rules  # Rules checks its own three.
        for name in _SWITCHES:
            require_choice(name, getattr(self, name), (True, False))
        require_choice("own_passes", self.own_passes, (None, 1, 3))
        require_choice("finish", self.finish, get_args(Finish))
        require_choice("deck", self.deck, get_args(Deck))
        require_choice("back", self.back, get_args(Back))
        require_choice("felt", self.felt, get_args(Felt))
        if self.language != AUTO:
            object.__setattr__(self, "language", checked_language(self.language))

    @property
    def rules(self) -> Rules:
        return Rules(self.draw, self.passes, self.scoring)

    def choosing(self, name: str, value: object) -> dict[str, object]:
        """The changes that a choice in the menu makes. Vegas proposes its passes, by the draw.

        Arrow keys choose each option on their way, so leaving one must put back all that it did.
        """
        new, under_vegas = self.changed({name: value}), self.scoring == "vegas"
        proposed = self.passes == proposed_passes(self.scoring, self.draw)
        with_it: dict[str, object] = {}
        if under_vegas and name == "passes":
            with_it = {"vegas_sets_passes": False}
        elif under_vegas and proposed and self.vegas_sets_passes and name in ("draw", "scoring"):
            with_it = {"passes": proposed_passes(new.scoring, new.draw) or self.own_passes}
        elif not under_vegas and new.scoring == "vegas":
            passes = proposed_passes(new.scoring, new.draw)
            with_it = {"passes": passes, "own_passes": self.passes, "vegas_sets_passes": True}
        return {name: value, **with_it}

    def changed(self, changes: Mapping[str, Any]) -> Settings:
        """These settings with `changes`. Raises `ValueError` for an unknown name or value."""
        if not isinstance(changes, Mapping):
            raise ValueError(f"Settings are names with values, not {quoted(changes)}.")
        names = tuple(field.name for field in fields(self))
        for name in changes:
            require_choice("A setting", name, names)
        return replace(self, **changes)


class Choices(TypedDict, total=False):
    """The settings that the menu offers, and that a `Table` takes."""

    draw: int
    winnable: bool
    passes: int | None
    scoring: Scoring | None
    timer: bool
    one_tap: bool
    finish: Finish
    left_handed: bool
    reduced_motion: bool
    deck: Deck
    sound: bool
    back: Back
    felt: Felt
    large_cards: bool
    seen_cards: bool
    coach_me: bool
    language: str


CHOICES = tuple(Choices.__annotations__)
