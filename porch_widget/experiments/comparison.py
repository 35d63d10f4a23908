"""The results of strategies that played the same deals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from os import PathLike
from typing import TYPE_CHECKING

from ..english import counted
from ..formats import read_deal, read_game
from ..klondike import Deal, Game, Rules
from ..klondike.errors import quoted
from ..reporting.csv_files import write_csv
from ..reporting.rates import Difference, WinRate, points
from ..reporting.reports import Bar, Grid, Page, Preformatted, Report
from .game_log import GameLog, Row
from .games import Ending, Fault

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_COLUMNS = ["deal", "strategy", "won", "moves", "cards_home", "ending", "record"]
RATE_HEADINGS = ["wins", "win rate", "95% interval"]
_FAULTS = {
    Ending.RAISED: "raising an error",
    Ending.ILLEGAL: "an illegal move",
    Ending.CIRCLES: "going round in circles",
    Ending.TIMED_OUT: "taking too long",
    Ending.CRASHED: "crashing",
}


class Comparison(Report):
    """What `compare` found. `results["hint"]` is that strategy's `WinRate`.

    Attributes:
        difference(first, second), differences: Of two strategies; and of each against the one
            before.
        first_deal(won_by, lost_by), game(strategy, deal), record(strategy, deal): To see where two
            part.
        faults(), unfinished: Each `Fault`; and the games under way at an interrupt.
        interrupted, deal_count: An interrupt keeps the deals that every strategy had finished.
        plot(), to_frame(), to_csv(path): A matplotlib figure; and a row for each game.
    """

    def __init__(
        self,
        names: tuple[str, ...],
        rules: Rules,
        game_log: GameLog,
        interrupted: bool,
        unfinished: Sequence[Fault] = (),
    ) -> None:
        self.names = names
        self.rules = rules
        self.interrupted = interrupted
        self.unfinished = list(unfinished)
        """The games that were under way at an interrupt, the longest wait for a move first."""
        self.deal_count = game_log.count("strategy = 0")
        """How many deals were played, each by every strategy."""
        self._game_log = game_log

    def __getitem__(self, strategy: object) -> WinRate:
        return self.rates[self.names[self._index(strategy)]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    @cached_property
    def rates(self) -> dict[str, WinRate]:
        return {
            name: WinRate(self._count(index, Ending.WON), self.deal_count)
            for index, name in enumerate(self.names)
        }

    def difference(self, first: object, second: object) -> Difference:
        """How much more often `first` won than `second`."""
        a, b = self._index(first), self._index(second)
        splits = self._game_log.count_splits
        return Difference(self.names[a], self.names[b], splits(a, b), splits(b, a), self.deal_count)

    @cached_property
    def differences(self) -> list[Difference]:
        """Each strategy against the one before it."""
        return [self.difference(later, earlier) for earlier, later in pairwise(self.names)]

    def first_deal(self, *, won_by: object, lost_by: object) -> Deal | None:
        """The first deal that one strategy won and the other lost; None if there is none."""
        row = self._game_log.first_split(self._index(won_by), self._index(lost_by))
        return read_deal(row.deal, format="cards") if row else None

    def record(self, strategy: object, deal: int | str | Deal) -> str:
        """The record of the game that a strategy played on a deal."""
        wanted = read_deal(deal)
        where = "strategy = ? AND deal IN (?, ?)"
        for row in self._game_log.rows(where, self._index(strategy), key_of(wanted), str(wanted)):
            return row.record
        raise ValueError(f"{wanted!r} is not among the deals that were played.")

    def game(self, strategy: object, deal: int | str | Deal) -> Game:
        """That game, for `Replay` or `review`."""
        return read_game(self.record(strategy, deal))

    def faults(self) -> Iterator[Fault]:
        """Each game in which a strategy raised, played illegally, looped, hung or crashed."""
        return map(self._fault, self._game_log.rows("fault != ''"))

    def to_frame(self) -> DataFrame:
        """A row for each game: deal, strategy, won, moves, cards_home, ending and record."""
        from pandas import DataFrame

        return DataFrame(self._games(), columns=_COLUMNS)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save those rows, one at a time however many there are."""
        write_csv(path, _COLUMNS, self._games())

    def plot(self) -> Figure:
        """A chart of the win rates and the paired differences, with their intervals."""
        from ..reporting.charts import rates_chart

        return rates_chart(self._title(), self.rates, self.differences)

    def _games(self) -> Iterator[tuple[object, ...]]:
        for row in self._game_log.rows():
            deal = int(row.deal) if row.deal.isdigit() else row.deal
            name, won = self.names[row.strategy], row.ending == Ending.WON
            yield deal, name, won, row.moves, row.cards_home, row.ending, row.record

    def _index(self, strategy: object) -> int:
        name = getattr(strategy, "__name__", strategy)
        if name not in self.names:
            raise ValueError(f"{quoted(name)} did not play: there are {', '.join(self.names)}.")
        return self.names.index(name)

    def _count(self, index: int, ending: Ending) -> int:
        return self._game_log.count("strategy = ? AND ending = ?", index, ending.value)

    def _fault(self, row: Row) -> Fault:
        name = self.names[row.strategy]
        return Fault(name, read_deal(row.deal, format="cards"), row.ending, row.fault, row.record)

    def _title(self) -> str:
        stopped = " (interrupted)" if self.interrupted else ""
        return f"{counted(self.deal_count, 'deal')}, {self.rules}{stopped}"

    def _page(self) -> Page:
        page: Page = (
            self._figures() if self.deal_count else [f"{self._title()}: none was finished."]
        )
        if self.unfinished:
            games = counted(len(self.unfinished), "game")
            page.append(f"The interrupt left {games} unfinished. The longest wait for a move:")
            page.append(Preformatted(str(self.unfinished[0])))
        return page + list(self._fault_notes())

    def _figures(self) -> Page:
        rates = [[name, *rate_cells(rate)] for name, rate in self.rates.items()]
        page: Page = [Grid(self._title(), ["strategy", *RATE_HEADINGS], rates)]
        if self.differences:
            differences = [
                [
                    f"{d.first} against {d.second}",
                    f"{d.only_first:,} to {d.only_second:,}",
                    points(d.gain),
                    f"{points(d.low)} to {points(d.high)}",
                    "clear" if d.clear else "could be luck",
                ]
                for d in self.differences
            ]
            headings = ["pair", "deals split", "points", "95% interval", "difference"]
            page.append(Grid("Deal by deal", headings, differences))
        return [*page, *self._repeat_notes()]

    def _repeat_notes(self) -> Iterator[str]:
        if (different := self._game_log.count_deals()) < self.deal_count:
            yield (
                f"Some deals are repeated: there {'is' if different == 1 else 'are'} only "
                f"{counted(different, 'different deal')}. A repeat is no new evidence, "
                "so the intervals are too narrow."
            )

    def _fault_notes(self) -> Iterator[str | Preformatted]:
        for index, name in enumerate(self.names):
            for ending, deed in _FAULTS.items():
                if count := self._count(index, ending):
                    first = next(
                        self._game_log.rows("strategy = ? AND ending = ?", index, ending.value)
                    )
                    yield f"{name} lost {counted(count, 'game')} by {deed}. The first:"
                    yield Preformatted(str(self._fault(first)))


def rate_cells(rate: WinRate) -> list[object]:
    return [rate.wins, Bar(rate.rate, f"{rate.rate:.1%}"), f"{rate.low:.1%} to {rate.high:.1%}"]


def key_of(deal: int | str | Deal) -> str:
    """A deal as short text: its number if it has one, or else its cards."""
    deal = read_deal(deal)
    return str(deal.number or deal)
