"""What each of the rules for Draw 3 is worth, from the deals that each player was found to win.

`python -m benchmarks.draw_three --store` writes the file that is read here.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from ..experiments import Difference, WinRate
from .draw_three import DRAW_3, KEEPER, LAPSES
from .worth import FIRST_DEAL, CostTable, chosen_lapses

FORMAT_VERSION = 1
STORED = Path(__file__).with_name("draw_three.json")
KEEPER_NAME = "keeps every rule"
PLAYERS = {KEEPER_NAME: KEEPER, **LAPSES}

Outcomes = Mapping[str, str]
"""For each player, a 1 or a 0 for each deal from `FIRST_DEAL` on: whether it was won."""


@cache
def stored_outcomes() -> Outcomes:
    outcomes: Outcomes = json.loads(STORED.read_bytes())["won"]
    return outcomes


def store_outcomes(outcomes: Outcomes) -> None:
    stored = {"version": FORMAT_VERSION, "first_deal": FIRST_DEAL, "won": outcomes}
    STORED.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


def cost_table(outcomes: Outcomes, lapses: Iterable[str]) -> CostTable:
    kept = outcomes[KEEPER_NAME]

    def difference(name: str) -> Difference:
        pairs = list(zip(outcomes[name], kept, strict=True))
        split = pairs.count(("1", "0")), pairs.count(("0", "1"))
        return Difference(name, KEEPER_NAME, *split, len(kept))

    differences = {name: difference(name) for name in lapses}
    return CostTable(DRAW_3, WinRate(kept.count("1"), len(kept)), differences, KEEPER_NAME)


def cost_in_draw_3(*lapses: str) -> CostTable:
    """The stored measurement of these lapses, or of all, such as "keeps nothing in hand"."""
    return cost_table(stored_outcomes(), chosen_lapses(lapses, LAPSES))
