"""New deals: any shuffle, or one that the solver has won."""

import random

from ..klondike import LAST_DEAL_NUMBER, Deal, Rules
from ..klondike.errors import quoted
from ..solver.dealing import dealing_steps
from ..solver.lines import line_from_search
from ..solver.steps import run_to_end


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
        outcome = run_to_end(dealing_steps(start))
        if outcome.verdict == "winnable":
            # The promise rests on the real rules, not on the kernel: this raises unless it wins.
            line_from_search(start, outcome.moves)
            return deal.selected("winnable", start.rules)
