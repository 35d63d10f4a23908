"""Write the shortlists that graded deals come from when shuffling takes too long.

python scripts/grade_shortlist.py
"""

import json
from itertools import count, islice, product
from pathlib import Path

from porch_widget.dealer import grades
from porch_widget.klondike import Deal, Rules
from porch_widget.solver import verdict_of

BUDGET = 120
"""Small, so that the uncompiled solver can win each deal again in good time."""


def main() -> None:
    lists: dict[str, list[int]] = {}
    for draw, passes in product((1, 3), (None, 3, 1)):
        rules = Rules(draw, passes)
        deals = map(Deal.numbered, count(1))
        winnable = (d for d in deals if verdict_of(d.position(rules), BUDGET) == "winnable")
        for deal in islice(winnable, 1500 if rules == grades.RARELY_WON else 400):
            name = grades.shortlist_name(str(grades.grade_of(deal, rules)), rules)
            lists.setdefault(name, []).append(deal.number or 0)
    text = json.dumps({"version": 1, **lists}, separators=(",", ":")).replace('],"', '],\n"')
    path = Path(grades.__file__).with_name(grades.SHORTLISTS)
    path.write_text(f"{text}\n", encoding="ascii", newline="\n")
    print({name: len(numbers) for name, numbers in lists.items()})


if __name__ == "__main__":
    main()
