"""How hard the solver tries a shuffle before it is passed over, when a winnable deal is wanted."""

from ..klondike import Position, Rules
from .searching import COMPILED, Outcome, search_steps
from .steps import Steps


def dealing_budget(rules: Rules) -> int:
    """The nodes that a shuffle is given. More lets harder deals through, after a longer wait."""
    # The fewer the passes, the more shuffles are lost, and each of them adds to the wait.
    compiled, uncompiled = {None: (20_000, 2_000), 3: (10_000, 500), 1: (1_000, 120)}[rules.passes]
    return compiled if COMPILED else uncompiled


def dealing_steps(start: Position) -> Steps[Outcome]:
    """The dealer's test. The coach puts it to its guesses too, so that its odds suit the deal."""
    return search_steps(start, dealing_budget(start.rules))
