"""The share of shuffles that can be won: `python -m benchmarks.winnability`."""

import argparse
from collections import Counter, defaultdict

from porch_widget.experiments.rates import WinRate
from porch_widget.klondike import Deal, Rules
from porch_widget.solver import solve

BLAKE_AND_GENT = {1: "90.48% ± 0.12", 3: "81.945% ± 0.084"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--budget", type=int, default=5_000_000)
    arguments = parser.parse_args()
    for draw, theirs in BLAKE_AND_GENT.items():
        numbers = defaultdict(list)
        for number in range(1, arguments.deals + 1):
            start = Deal.numbered(number).position(Rules(draw))
            numbers[solve(start, arguments.budget, shorten=False).verdict].append(number)
        verdicts = Counter({verdict: len(deals) for verdict, deals in numbers.items()})
        # The interval's ends take every undecided deal as lost, and then as winnable.
        least = WinRate(verdicts["winnable"], arguments.deals)
        most = WinRate(verdicts["winnable"] + verdicts["undecided"], arguments.deals)
        print(
            f"Draw {draw}: {dict(verdicts)}; {least.rate:.2%} to {most.rate:.2%} winnable, "
            f"95% interval {least.low:.2%} to {most.high:.2%}; Blake and Gent: {theirs}\n"
            f"Undecided: {numbers['undecided']}",
            flush=True,
        )


if __name__ == "__main__":
    main()
