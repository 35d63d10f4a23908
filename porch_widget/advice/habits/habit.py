"""What a habit is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...klondike import Card, Move, Rules
from ...text import afresh, tr_plural
from ..deductions import Deductions
from .worth import Cost, cost_of_always, cost_of_once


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
Counted = Literal["made", "missed"]
"""Whether a lapse is a move that was made, or one that was missed and may yet be made."""


def takes_the_place_of(wanted: Move) -> Callable[[Move], bool]:
    """Whether a move puts some other card where `wanted` would put its own."""
    return lambda move: move.column == wanted.column and move.card is not wanted.card


@dataclass(frozen=True)
class Habit:
    name: str
    _label: str
    _rule: str
    _question: str
    precedence: int
    """A move that breaks several habits is named for the one with the lowest."""
    test: Test
    counted: Counted | None = None
    """How the trainer counts its lapses; None if it does not."""
    priced_as: str | None = None
    """Another habit, whose player breaks this one too."""
    costs_only_moves: bool = False

    @property
    def label(self) -> str:
        """What breaking it is called."""
        return afresh(self._label)

    @property
    def rule(self) -> str:
        """The habit, as advice."""
        return afresh(self._rule)

    @property
    def question(self) -> str:
        """What its puzzles ask: a nudge that gives no answer away."""
        return afresh(self._question)

    def cost(self, rules: Rules) -> Cost | None:
        """To a player who always breaks it; None if no such player was measured."""
        return cost_of_always(self.priced_as or self.name, rules)

    def price(self, rules: Rules, just_named: bool = False) -> str | None:
        """The one sentence in which that cost is quoted; None unless it is clear."""
        always = self.cost(rules)
        games = round(100 * always.share) if always and always.clear else 0
        if games <= 0:
            return None
        if just_named:
            # Translators: "It" is the mistake that has just been named.
            return tr_plural(
                "As a habit, it costs about {count} game in 100.",
                "As a habit, it costs about {count} games in 100.",
                games,
            )
        # Translators: The mistake is a name such as "Choosing the wrong King".
        return tr_plural(
            "As a habit, “{mistake}” costs about {count} game in 100.",
            "As a habit, “{mistake}” costs about {count} games in 100.",
            games,
            mistake=self._label,
        )

    def arises(self, rules: Rules) -> bool:
        """Whether it can be broken at all under these rules."""
        return cost_of_once(self.name, rules) is not None

    def applies(self, rules: Rules) -> bool:
        """Whether breaking it is a mistake under these rules.

        Whole games decide where they can tell, and single lapses where they cannot.
        """
        once, always = cost_of_once(self.name, rules), self.cost(rules)
        if self.costs_only_moves or once is None:
            return self.costs_only_moves
        return always.share > 0 if always and always.clear else once.low > 0


HABITS: dict[str, Habit] = {}
"""By name, as each is defined."""


def habit(
    name: str,
    *,
    label: str,
    rule: str,
    question: str,
    precedence: int,
    counted: Counted | None = None,
    priced_as: str | None = None,
    costs_only_moves: bool = False,
) -> Callable[[Test], Habit]:
    """Make a habit of the test that follows."""

    def define(test: Test) -> Habit:
        words = name, label, rule, question
        HABITS[name] = Habit(*words, precedence, test, counted, priced_as, costs_only_moves)
        return HABITS[name]

    return define
