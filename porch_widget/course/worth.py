"""What each lapse costs, as a table: measured on more deals than a lesson has time to play."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from ..advice.habits.worth import Match, habits_match
from ..klondike import Rules
from ..reporting.rates import Difference, WinRate, points
from ..reporting.reports import Bar, Grid, Page, Report
from .habits import BREAKERS


@dataclass(frozen=True, repr=False)
class CostTable(Report):
    """A player who keeps every rule, and players with one lapse each, on the same deals."""

    rules: Rules
    keeper: WinRate
    lapses: dict[str, Difference]
    keeper_name: str

    @classmethod
    def of(cls, match: Match, rules: Rules, keys: Mapping[str, str], keeper_name: str) -> Self:
        """`keys` gives the name of each player to show, and what the match files it under."""
        lapses = {
            name: Difference(name, keeper_name, *match.splits[key], match.games)
            for name, key in keys.items()
        }
        return cls(rules, WinRate(match.won, match.games), lapses, keeper_name)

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


def chosen_lapses(names: Collection[str], known: Collection[str]) -> Collection[str]:
    """These lapses, or all if none is named."""
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"No lapse is called {unknown[0]!r}: there are {', '.join(known)}.")
    return names or known


def cost_of(*lapses: str, rules: Rules | None = None) -> CostTable:
    """What breaking each habit was measured to cost the player `four_habits`.

    Args:
        lapses: Those to show, such as "sends every card home". With none, all are shown.
        rules: The draw and passes. By default Draw 1, with no limit.
    """
    rules = rules or Rules()
    themes = {breaker.__name__: theme for theme, breaker in BREAKERS.items()}
    keys = {name: themes[name] for name in chosen_lapses(lapses, themes)}
    return CostTable.of(habits_match(rules), rules, keys, "keeps all four habits")
