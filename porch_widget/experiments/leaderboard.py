"""The results of a contest, best first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from ..english import counted
from ..klondike import Rules
from ..reporting.rates import Difference, points
from ..reporting.reports import Grid, Page
from .comparison import RATE_HEADINGS, Comparison, rate_cells
from .game_log import GameLog


class Leaderboard(Comparison):
    """A `Comparison` whose `names` are in order of wins. Equal wins share a place.

    Attributes:
        unranked, key: Why each file has no place; and the key of the secret deals.
    """

    def __init__(
        self,
        outcomes: Mapping[str, Comparison | str],
        unplayed: Sequence[str],
        passed_over: Sequence[str],
        rules: Rules,
        key: str | None,
    ) -> None:
        """An entry's outcome is its own results, or else why it has none."""
        played = {name: one for name, one in outcomes.items() if isinstance(one, Comparison)}
        names = tuple(sorted(played, key=lambda name: -played[name][name].wins))
        game_log = GameLog()
        for index, name in enumerate(names):
            for place, row in enumerate(played[name]._game_log.rows()):
                game_log.add(place, [row._replace(strategy=index)])
        super().__init__(names, rules, game_log, interrupted=bool(unplayed))
        self.unranked = {name: why for name, why in outcomes.items() if isinstance(why, str)}
        """Each entry that has no place, with the cause."""
        self.unranked |= dict.fromkeys(unplayed, "had not finished at the interrupt.")
        self.key = key
        """The key that the contest made for its secret deals. None if it was given its deals."""
        self._passed_over = passed_over

    @cached_property
    def differences(self) -> list[Difference]:
        """Each entry against the next."""
        return [self.difference(*pair) for pair in pairwise(self.names)]

    def _page(self) -> Page:
        headings = ["place", "strategy", *RATE_HEADINGS, "lead over the next"]
        table = Grid(self._title(), headings, list(self._rows()))
        return [table if self.names else "No entry could be ranked.", *self._notes()]

    def _rows(self) -> Iterator[list[object]]:
        leads = [
            f"{points(lead.gain)}, {'clear' if lead.clear else 'could be luck'}"
            for lead in self.differences
        ]
        wins = [rate.wins for rate in self.rates.values()]
        for (name, rate), lead in zip(self.rates.items(), [*leads, ""], strict=False):
            yield [wins.index(rate.wins) + 1, name, *rate_cells(rate), lead]

    def _notes(self) -> Iterator[str]:
        for name, why in self.unranked.items():
            yield f"{name} has no place: {why}"
        for index, name in enumerate(self.names):
            faulty = "strategy = ? AND fault != ''", index
            if count := self._game_log.count(*faulty):
                first = next(self._game_log.rows(*faulty)).fault
                yield f"{name} lost {counted(count, 'game')} by a fault. In the first, it {first}"
        if self._passed_over:
            yield f"Not read, as only .py files are entries: {', '.join(self._passed_over)}."
        if self._game_log.count("deal NOT LIKE '% %'"):
            yield "A strategy can look up a numbered deal. For a fair contest, use secret deals."
        if self.key and self.names:
            yield f"These were secret deals. Whoever sees their key can look them up: {self.key}"
            yield (
                "To play them again, save only that key in a file, and run the same command with "
                f"--key-file FILE. In Python, give deals=secret_deals(key, {self.deal_count})."
            )
        yield from self._repeat_notes()
