"""What each lapse costs, as a table: measured on more deals than a lesson has time to play."""

from collections.abc import Collection
from dataclasses import dataclass

from ..advice.habits.worth import measured
from ..experiments import Difference, WinRate, compare
from ..klondike import Rules
from ..reporting.rates import points
from ..reporting.reports import Bar, Grid, Page, Report
from .habits import LAPSES, four_habits

FIRST_DEAL = 10_001
"""The player's rules were chosen on lower numbers, so those would flatter it."""

_KEEPER = "keeps all four habits"


@dataclass(frozen=True, repr=False)
class CostTable(Report):
    """The player with all four habits, and players with one lapse each, on the same deals."""

    rules: Rules
    keeper: WinRate
    lapses: dict[str, Difference]
    keeper_name: str = _KEEPER

    def _page(self) -> Page:
        keeper = self.keeper
        rows = [[self.keeper_name, Bar(keeper.rate, f"{keeper.rate:.1%}"), "", "", ""]]
        for name, lapse in self.lapses.items():
            rate = keeper.rate + lapse.gain
            interval = f"{points(lapse.low)} to {points(lapse.high)}"
            verdict = "clear" if lapse.clear else "could be luck"
            rows.append([name, Bar(rate, f"{rate:.1%}"), points(lapse.gain), interval, verdict])
        headings = ["a player who", "wins", "points", "95% interval", "difference"]
        return [Grid(f"{keeper.games:,} deals, {self.rules}", headings, rows)]


def measure(rules: Rules, deals: range, jobs: int | None = None) -> CostTable:
    """Play every lapse over these deals."""
    results = compare({_KEEPER: four_habits}, LAPSES, deals=deals, rules=rules, jobs=jobs)
    lapses = {name: results.difference(name, _KEEPER) for name in LAPSES}
    return CostTable(rules, results[_KEEPER], lapses)


def chosen_lapses(names: Collection[str], known: Collection[str]) -> Collection[str]:
    """These lapses, or all if none is named."""
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"No lapse is called {unknown[0]!r}: there are {', '.join(known)}.")
    return names or known


def cost_of(*lapses: str, rules: Rules | None = None) -> CostTable:
    """The stored measurement of these lapses, or of all, such as "sends every card home"."""
    rules = rules or Rules()
    stored = measured(rules.draw, rules.passes)
    games, players = stored["games"], stored["players"]
    chosen = {}
    for name in chosen_lapses(lapses, LAPSES):
        only_lapsing, only_keeping = players[name]["split"]
        chosen[name] = Difference(name, _KEEPER, only_lapsing, only_keeping, games)
    return CostTable(rules, WinRate(stored["won"], games), chosen)
