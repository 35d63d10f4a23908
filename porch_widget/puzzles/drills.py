"""Drills, for the habits whose lapses cost too little at once to make enough puzzles.

A drill proposes one move, and asks only whether to play it. It claims nothing about that deal.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..advice import explain
from ..advice.habits import Theme
from ..advice.mistakes import spot_mistake
from ..klondike import Card, Game, Memory, Move
from ..klondike.record_reader import read_record
from ..text import sentences
from .library import puzzles
from .proof import shown_of

STORED = Path(__file__).with_name("drills.txt")
HEADING = "porch-widget drills 1"
ENOUGH, ENOUGH_EASY = 100, 30
"""So many exercises a habit needs in a draw."""


class Drill(NamedTuple):
    name: str
    theme: Theme
    draw: int
    is_easy: bool
    is_sound: bool
    """Whether the move is one to play."""
    move: Move
    record: str

    @classmethod
    def read(cls, line: str) -> "Drill":
        name, theme, draw, level, answer, move, record = line.split()
        return cls(
            name, Theme(theme), int(draw), level == "easy", answer == "play", Move(move), record
        )

    def __str__(self) -> str:
        level, answer = "easy" if self.is_easy else "harder", "play" if self.is_sound else "wait"
        return f"{self.name} {self.theme} {self.draw} {level} {answer} {self.move} {self.record}"

    @property
    def game(self) -> Game:
        return read_record(self.record)

    @property
    def shown(self) -> Memory:
        return shown_of(self.game.position, shows_stock=False)

    def reason(self) -> tuple[str, tuple[Card, ...]]:
        """Why to play the move or not, and the cards that that is about."""
        shown = self.shown
        if mistake := spot_mistake(shown, self.move):
            return sentences(mistake.fault, self.theme.habit.rule), mistake.cards
        return explain(shown.view, self.move).text, ()


def has_enough_puzzles(theme: Theme, draw: int) -> bool:
    return len(puzzles(theme, draw)) >= ENOUGH and len(puzzles(theme, draw, "easy")) >= ENOUGH_EASY


def drills(theme: Theme, draw: int) -> list[Drill]:
    return [drill for drill in _stored() if (drill.theme, drill.draw) == (theme, draw)]


@cache
def _stored() -> list[Drill]:
    return list(map(Drill.read, STORED.read_text(encoding="ascii").splitlines()[1:]))
