"""How long a winnable deal takes, and how many get through: `python -m benchmarks.dealing`.

Set PORCH_UNCOMPILED=1 for the figures without a compiler.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from statistics import quantiles

from porch_widget.dealer import any_deal, winnable_deal
from porch_widget.klondike import Rules
from porch_widget.solver import COMPILED, verdict_of
from porch_widget.solver.dealing import dealing_budget


def timed(deal: Callable[[], object], times: int) -> str:
    taken = []
    for _ in range(times):
        began = time.process_time()
        deal()
        taken.append(1000 * (time.process_time() - began))
    percentiles = quantiles(taken, n=100, method="inclusive")
    return f"median {percentiles[49]:.2f} ms, p99 {percentiles[98]:.2f} ms"


def let_through(rules: Rules, shuffles: int) -> str:
    chance = random.Random(2)
    starts = [any_deal(chance).position(rules) for _ in range(shuffles)]
    verdicts = [verdict_of(start, dealing_budget(rules)) for start in starts]
    # To be on the safe side, whatever a far larger budget cannot prove lost counts as winnable.
    missed = sum(
        verdict == "undecided" and verdict_of(start, 10**6) != "lost"
        for start, verdict in zip(starts, verdicts, strict=True)
    )
    dealt = verdicts.count("winnable")
    return f"{dealt} of at most {dealt + missed} winnable shuffles get through"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000 if COMPILED else 200)
    deals = parser.parse_args().deals
    print("compiled" if COMPILED else "uncompiled")
    print(f"baseline, any shuffle: {timed(partial(any_deal, random.Random(1)), deals)}")
    for rules in (Rules(draw, passes) for passes in (None, 3, 1) for draw in (1, 3)):
        line = f"{rules}: {timed(partial(winnable_deal, rules, random.Random(1)), deals)}"
        print(f"{line}; {let_through(rules, deals)}" if COMPILED else line, flush=True)


if __name__ == "__main__":
    main()
