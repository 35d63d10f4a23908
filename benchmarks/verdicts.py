"""A sample of numbered deals with their verdicts: `python -m benchmarks.verdicts` settles it anew.

The solver's benchmark and tests read verdicts.tsv. Each win in it was replayed through the rules.
Each loss is this solver's word, so the sample catches a change that breaks the solver, and not a
fault that it always had. A run that contradicts the file says so, and leaves it as it is.
"""

import argparse
import csv
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from porch_widget.klondike import Deal, Rules
from porch_widget.solver import solve

SAMPLE = Path(__file__).with_suffix(".tsv")
HEADING = "# verdicts of porch-widget's solver, version 1; passes is empty where there is no limit"
DEALS = 1000
HARDEST = (2343, 2471, 2672, 3147, 6643, 8972, 10985, 11254, 11720, 13481, 18907, 19222)
"""Of the first 20,000 deals, those in Draw 3 that take over 5,000,000 nodes without stages."""

_DEALS_WITH_A_LIMIT = 100
_BUDGET_WITH_A_LIMIT = 200_000

Verdicts = dict[tuple[Rules, int], str]


@cache
def stored() -> Verdicts:
    _, *lines = SAMPLE.read_text(encoding="utf-8").splitlines()
    found = {}
    for row in csv.DictReader(lines, delimiter="\t"):
        rules = Rules(int(row["draw"]), int(row["passes"]) if row["passes"] else None)
        found[rules, int(row["deal"])] = row["verdict"]
    return found


def verdicts_under(rules: Rules) -> dict[int, str]:
    """By deal number. A deal that was not settled is left out."""
    return {number: verdict for (own, number), verdict in stored().items() if own == rules}


def store(verdicts: Verdicts) -> None:
    rows = [
        f"{number}\t{rules.draw}\t{rules.passes or ''}\t{verdict}"
        for (rules, number), verdict in verdicts.items()
    ]
    lines = [HEADING, "deal\tdraw\tpasses\tverdict", *rows, ""]
    SAMPLE.write_text("\n".join(lines), encoding="utf-8", newline="\n")


def cases() -> Iterator[tuple[Rules, int]]:
    for passes, count in ((None, DEALS), (3, _DEALS_WITH_A_LIMIT), (1, _DEALS_WITH_A_LIMIT)):
        for draw in (1, 3):
            yield from ((Rules(draw, passes), number) for number in range(1, count + 1))
    yield from ((Rules(draw=3), number) for number in HARDEST)


def settled(rules: Rules, number: int) -> str:
    budget = _BUDGET_WITH_A_LIMIT if rules.passes else None
    start = Deal.numbered(number).position(rules)
    return solve(start, budget, shorten=False).verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", action="store_true", help="add the deals that are newly settled")
    arguments = parser.parse_args()
    found = {case: verdict for case in cases() if (verdict := settled(*case)) != "undecided"}
    if wrong := [case for case in found if stored().get(case, found[case]) != found[case]]:
        raise SystemExit(f"These contradict {SAMPLE.name}: {wrong}")
    print(f"{len(found):,} settled, and none contradicts the {len(stored()):,} in {SAMPLE.name}.")
    if arguments.store:
        store(stored() | found)


if __name__ == "__main__":
    main()
