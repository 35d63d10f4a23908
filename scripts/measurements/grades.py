"""The shortlists that graded deals come from when shuffling takes too long."""

from collections import defaultdict
from itertools import count, islice

from porch_widget.dealer.grades import RARELY_WON, SHORTLISTS, grade_of
from porch_widget.klondike import Deal, Rules
from porch_widget.solver import verdict_of

from .cores import under_every_rules

BUDGET = 120
"""Small, so that the uncompiled solver can win each deal again in good time."""


def shortlists(rules: Rules) -> dict[str | None, list[int | None]]:
    deals, lists = map(Deal.numbered, count(1)), defaultdict(list)
    winnable = (deal for deal in deals if verdict_of(deal.position(rules), BUDGET) == "winnable")
    for deal in islice(winnable, 1500 if rules == RARELY_WON else 400):
        lists[grade_of(deal, rules)].append(deal.number)
    return lists


def renew() -> None:
    for rules, lists in under_every_rules(shortlists):
        for grade, numbers in lists.items():
            SHORTLISTS[f"{grade} {rules.key}"] = numbers
