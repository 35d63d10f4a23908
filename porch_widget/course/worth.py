"""What each lapse costs, as a table: measured on more deals than a lesson has time to play."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from ..advice.habits.worth import Match, habits_match
from ..klondike import Rules
from ..reporting.rates import Difference, WinRate, points
from ..reporting.reports import Bar, Grid, Page, Report
from ..text import afresh, percentage, tr, tr_in, tr_plural
from .habits import BREAKERS

_IN_WORDS = {
    words.message: words
    for words in (
        tr_in("a player who", "keeps all four habits"),
        tr_in("a player who", "digs the shallowest pile"),
        tr_in("a player who", "plays the waste before the columns"),
        tr_in("a player who", "plays every waste card"),
        tr_in("a player who", "turns before looking"),
        tr_in("a player who", "sends every card home"),
        tr_in("a player who", "empties every column it can"),
        tr_in("a player who", "never empties a column for a King"),
        tr_in("a player who", "takes the first King to come"),
        tr_in("a player who", "keeps every rule"),
        tr_in("a player who", "plays in the first pass"),
        tr_in("a player who", "takes the nearest card"),
        tr_in("a player who", "keeps nothing in hand"),
        tr_in("a player who", "ignores what the table needs"),
        tr_in("a player who", "sends every column card home"),
        tr_in("a player who", "never frees a card"),
        tr_in("a player who", "takes the cards as they come"),
    )
}
"""By the names that a lesson's code gives the players."""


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
        rows = [[_name(self.keeper_name), _bar(keeper.rate), "", "", ""]]
        for name, lapse in self.lapses.items():
            interval = tr("{low} to {high}", low=points(lapse.low), high=points(lapse.high))
            verdict = tr_in("too large to be luck", "clear") if lapse.clear else tr("could be luck")
            rate = keeper.rate + lapse.gain
            rows.append([_name(name), _bar(rate), points(lapse.gain), interval, verdict])
        headings = [
            # Translators: it heads rows such as "digs the shallowest pile".
            tr("a player who"),
            tr_in("heading of the share of games won", "wins"),
            tr_in("percentage points", "points"),
            tr("95% interval"),
            tr("difference"),
        ]
        title = tr_plural(
            "{count} deal, {rules}", "{count} deals, {rules}", keeper.games, rules=self.rules.words
        )
        return [Grid(title, headings, rows)]


def _name(player: str) -> str:
    return afresh(_IN_WORDS.get(player, player))


def _bar(rate: float) -> Bar:
    return Bar(rate, percentage(rate, 1))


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
