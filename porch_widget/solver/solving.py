"""Whether a position can be won by a player who sees every card, and how."""

from dataclasses import dataclass
from numbers import Integral

from ..klondike import Game, Move, Position
from ..klondike.errors import quoted
from .lines import line_from_search
from .searching import COMPILED, DEFAULT_MEMORY, Verdict, search_steps
from .shortening import shorten_steps
from .steps import Steps, run_to_end

DEFAULT_BUDGET = 5_000_000 if COMPILED else 30_000

_LEAST_MEMORY = 8 * 2**20
"""Room for the widest search for a short line, whose size is fixed."""


@dataclass(frozen=True, slots=True, repr=False)
class Solution:
    """What the solver found out.

    Attributes:
        verdict: "winnable", "lost", or "undecided" if the budget or the memory ran out.
        moves, nodes: A win, which has been played through the rules; and the work done.
    """

    verdict: Verdict
    """"winnable" or "lost", both proved; "undecided" if the budget or the memory ran out first."""
    moves: list[Move]
    """A winning line, already replayed through the rules; empty unless winnable."""
    nodes: int
    """How many positions the search looked at to reach its verdict."""

    def __repr__(self) -> str:
        line = f" in {len(self.moves)} moves" if self.verdict == "winnable" else ""
        return f"<Solution: {self.verdict}{line}, {self.nodes:,} nodes searched>"


def solve(
    position: Game | Position,
    budget: int | None = None,
    *,
    shorten: bool = True,
    memory: int = DEFAULT_MEMORY,
) -> Solution:
    """Settle a position, looking at every card.

    Args:
        position: A `Position`, or a `Game` as it stands.
        budget: The most nodes to search: by default 5,000,000, or 30,000 uncompiled. A given budget
            gives the same answer on every machine.
        shorten: False is quicker, and gives a line that wanders.
        memory: The most bytes to hold, 8 MB or more.
    """
    position = position.position if isinstance(position, Game) else position
    return run_to_end(solve_steps(position, budget, shorten=shorten, memory=memory))


def solve_steps(
    position: Position,
    budget: int | None = None,
    *,
    shorten: bool = True,
    memory: int = DEFAULT_MEMORY,
) -> Steps[Solution]:
    """`solve`, a few hundredths of a second at a time."""
    budget = checked_budget(position, budget)
    _require_count("memory", memory, _LEAST_MEMORY)
    verdict, moves, nodes = yield from search_steps(position, budget, int(memory))
    if verdict != "winnable":
        return Solution(verdict, [], nodes)
    line = line_from_search(position, moves)
    if shorten:
        line = yield from shorten_steps(position, line, budget)
    return Solution(verdict, line, nodes)


def verdict_of(position: Position, budget: int | None = None) -> Verdict:
    """The verdict that `solve` would give, without the cost of a line."""
    return run_to_end(verdict_steps(position, budget))


def verdict_steps(position: Position, budget: int | None = None) -> Steps[Verdict]:
    """`verdict_of`, a few hundredths of a second at a time."""
    outcome = yield from search_steps(position, checked_budget(position, budget))
    return outcome.verdict


def checked_budget(position: Position, budget: int | None) -> int:
    if not isinstance(position, Position):
        raise TypeError(
            f"The solver needs a Position, such as game.position, not {type(position).__name__}."
        )
    if budget is None:
        return DEFAULT_BUDGET
    _require_count("budget", budget, 1)
    return int(budget)


def _require_count(name: str, value: int, least: int) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or value < least:
        raise ValueError(f"{name} must be a whole number, {least:,} or more, not {quoted(value)}.")
