"""The share of shuffles that can be won: `python -m benchmarks.winnability`."""

import argparse
import time
from collections import Counter, defaultdict

from porch_widget.klondike import Deal, Rules
from porch_widget.reporting.rates import WinRate
from porch_widget.solver import searching, solve

BLAKE_AND_GENT = {1: "90.48% ± 0.12", 3: "81.945% ± 0.084"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--budget", type=int, default=5_000_000)
    parser.add_argument("--first", type=int, default=1, help="the first deal's number")
    parser.add_argument("--no-stages", action="store_true", help="the plain search, as a baseline")
    arguments = parser.parse_args()
    if arguments.no_stages:
        searching._BEFORE_STAGES = arguments.budget
    for draw, theirs in BLAKE_AND_GENT.items():
        numbers, nodes, began = defaultdict(list), 0, time.process_time()
        for number in range(arguments.first, arguments.first + arguments.deals):
            start = Deal.numbered(number).position(Rules(draw))
            solution = solve(start, arguments.budget, shorten=False)
            numbers[solution.verdict].append(number)
            nodes += solution.nodes
        verdicts = Counter({verdict: len(deals) for verdict, deals in numbers.items()})
        # The interval's ends take every undecided deal as lost, and then as winnable.
        least = WinRate(verdicts["winnable"], arguments.deals)
        most = WinRate(verdicts["winnable"] + verdicts["undecided"], arguments.deals)
        print(
            f"Draw {draw}: {dict(verdicts)}; {least.rate:.2%} to {most.rate:.2%} winnable, "
            f"95% interval {least.low:.2%} to {most.high:.2%}; Blake and Gent: {theirs}\n"
            f"{nodes:,} nodes in {time.process_time() - began:.0f} s. "
            f"Undecided: {numbers['undecided']}",
            flush=True,
        )


if __name__ == "__main__":
    main()
