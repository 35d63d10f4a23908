"""New deals: any shuffle, or one that the solver has won."""

import random

from ..klondike import LAST_DEAL_NUMBER, Deal, Rules
from ..klondike.errors import quoted
from ..solver import COMPILED
from ..solver.lines import line_from_search
from ..solver.searching import search_steps
from ..solver.steps import run_to_end


def dealing_budget(rules: Rules) -> int:
    """The nodes that a shuffle is given. More lets harder deals through, after a longer wait."""
    # The fewer the passes, the more shuffles are lost, and each of them adds to the wait.
    compiled, uncompiled = {None: (20_000, 2_000), 3: (10_000, 500), 1: (1_000, 120)}[rules.passes]
    return compiled if COMPILED else uncompiled


def any_deal(rng: random.Random | None = None) -> Deal:
    """A numbered deal, chosen at random. It may be impossible to win."""
    if rng is not None and not hasattr(rng, "randint"):
        raise TypeError(
            f"rng must be a random.Random, such as random.Random(5), not {quoted(rng)}. "
            "For a deal by its number, use Deal.numbered."
        )
    return Deal.numbered((rng or random.SystemRandom()).randint(1, LAST_DEAL_NUMBER))


def winnable_deal(rules: Rules | None = None, rng: random.Random | None = None) -> Deal:
    """A numbered deal, chosen at random, that the solver has won under these very rules."""
    while True:
        deal = any_deal(rng)
        start = deal.position(rules)
        outcome = run_to_end(search_steps(start, dealing_budget(start.rules)))
        if outcome.verdict == "winnable":
            # The promise rests on the real rules, not on the kernel: this raises unless it wins.
            line_from_search(start, outcome.moves)
            return deal
