"""Write the shortlist from which graded deals come in Draw 3 with one pass.

    python scripts/grade_shortlist.py

So few shuffles can be won under those rules that a search for one of a given grade takes seconds.
"""

import textwrap
from itertools import count, islice
from pathlib import Path

from porch_widget.dealer import grades
from porch_widget.klondike import Deal
from porch_widget.solver import verdict_of

DEALS = 1500
BUDGET = 120
"""Small, so that the uncompiled solver can win each deal again in good time."""


def main() -> None:
    winnable = (
        number
        for number in count(1)
        if verdict_of(Deal.numbered(number).position(grades.RARELY_WON), BUDGET) == "winnable"
    )
    numbers = textwrap.fill(" ".join(map(str, islice(winnable, DEALS))), width=100)
    heading = f"# Version 1. Deals that can be won in {grades.RARELY_WON}, by {Path(__file__).name}"
    path = Path(grades.__file__).with_name(grades.SHORTLIST)
    path.write_text(f"{heading}\n{numbers}\n", encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
