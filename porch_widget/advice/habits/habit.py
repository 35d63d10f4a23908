"""What a habit is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ...klondike import Card, Move, Rules
from ..deductions import Deductions
from .worth import Worth, worth_of


class Lapse(NamedTuple):
    """How one move breaks a habit."""

    cards: tuple[Card, ...]
    """The cards that the words are about. The player has seen them all."""
    fault: str
    better: Move | None = None
    """The move that keeps the habit; None where it only says what to leave alone."""
    true_of: Callable[[Move], bool] = lambda _: False
    """Whether the same could be said of another move. It is then no reason to prefer that one."""


Test = Callable[[Deductions, Move], Lapse | None]


def takes_the_place_of(wanted: Move) -> Callable[[Move], bool]:
    """Whether a move puts some other card where `wanted` would put its own."""
    return lambda move: move.column == wanted.column and move.card is not wanted.card


@dataclass(frozen=True)
class Habit:
    name: str
    label: str
    """What breaking it is called."""
    rule: str
    """The habit, as advice."""
    question: str
    """What its puzzles ask: a nudge that gives no answer away."""
    test: Test
    lapser: str | None = None
    """The course's player who always breaks it, by what that player does."""
    costs_only_moves: bool = False

    def worth(self, rules: Rules) -> Worth:
        return worth_of(self.name, self.lapser, rules.draw, rules.passes)

    def applies(self, rules: Rules) -> bool:
        """Whether breaking it is a mistake under these rules."""
        return self.costs_only_moves or self.worth(rules).matters


def habit(
    name: str,
    *,
    label: str,
    rule: str,
    question: str,
    lapser: str | None = None,
    costs_only_moves: bool = False,
) -> Callable[[Test], Habit]:
    """Make a habit of the test that follows."""
    return lambda test: Habit(name, label, rule, question, test, lapser, costs_only_moves)
