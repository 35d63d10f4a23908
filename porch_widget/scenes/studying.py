"""What the parts of the study board need of its scene."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ..klondike import Card, Game, Move
from ..studies import Node, Study
from .played import Played
from .snapshot import Note


class GameUnderWay(NamedTuple):
    """The player's own game on the same cards, in which a study of them is help."""

    unseen: frozenset[Card]
    count_help: Callable[[str], None]

    @staticmethod
    def of(game: Game, count_help: Callable[[str], None]) -> "GameUnderWay":
        return GameUnderWay(frozenset(game.memory.unseen), count_help)


class Side(NamedTuple):
    """One of two lines that stand side by side."""

    title: str
    end: Node
    opening: Note = Note("")
    """What it says at the start, which both lines share."""


class Studying(Played, Protocol):
    study: Study
    help: tuple[str, ...]
    end: Node

    @property
    def is_showing(self) -> bool: ...
    def go_to(self, node: Node, end: Node | None = None) -> None: ...
    def play_plan(self, moves: tuple[Move, ...]) -> None: ...
    def changed(self) -> None: ...
    def cards_changed(self, *, moves_too: bool = False) -> None: ...
    def compare(self, sides: tuple[Side, Side] | None, step: int) -> None: ...
