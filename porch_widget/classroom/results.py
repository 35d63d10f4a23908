"""A class's results: who won, with how much help, and which mistakes were made most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from functools import cached_property
from numbers import Integral
from os import PathLike
from statistics import median_low
from typing import TYPE_CHECKING, overload

from ..advice.mistakes import Mistake, MistakeKind
from ..english import counted
from ..experiments.reports import Bar, Grid, Page, Report
from ..experiments.sheets import write_csv
from ..extras import require_extra
from ..klondike import Deal, Game, HelpUsed, Rules
from ..klondike.errors import quoted
from ..klondike.record_reader import read_record
from ..solver.steps import run_to_end
from .collection import BadRow
from .names import tidy_name
from .submissions import PASTED
from .work import Work

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from ..analysis.findings import GameReview
    from .report import ClassReport

_HELP = tuple(asdict(HelpUsed()))
_OUTCOME = "name", "deal", "rules", "won", "moves", "cards_home"
# New columns go last, so that a spreadsheet made for the earlier ones keeps working.
_COLUMNS = [*_OUTCOME, "hints", "coach", "peeks", "undos", *MistakeKind, "record", "seen_cards"]
_MISTAKES_TITLE = "The class's mistakes"


@dataclass(frozen=True, repr=False)
class HandIn:
    """One student's game. It keeps the record, and replays it when the game is asked for."""

    name: str
    place: str
    record: str
    deal: Deal | None
    rules: Rules
    won: bool
    moves: int
    cards_home: int
    help_used: HelpUsed
    mistakes: Mapping[int, Mistake]
    """What the quick detectors found, by index into the game's moves."""

    @classmethod
    def of(cls, name: str, place: str, game: Game, mistakes: Mapping[int, Mistake]) -> HandIn:
        outcome = game.won, game.move_count, game.position.cards_home
        return cls(
            name, place, game.record, game.deal, game.rules, *outcome, game.help_used, mistakes
        )

    @property
    def game(self) -> Game:
        return read_record(self.record)

    @cached_property
    def review(self) -> GameReview:
        """The full review, made when it is first opened."""
        from ..analysis.review import review

        return review(self.game)

    def _deal_name(self) -> int | str:
        return self.deal.number if self.deal and self.deal.number else "other"

    def _result(self) -> str:
        return "won" if self.won else f"{self.cards_home} home"

    def __repr__(self) -> str:
        summary = f"deal {self._deal_name()}, {counted(self.moves, 'move')}, {self._result()}"
        return f"<HandIn: {self.name}, {summary}>"


class ClassResults(Report):
    """What `read_class` found. `results["Ada"]`, or `results[3]`, is a `HandIn` of its table."""

    def __init__(
        self,
        games: list[HandIn],
        bad_rows: list[BadRow],
        notes: list[str],
        name_origins: Mapping[str, int] | None = None,
        works: Sequence[Work] = (),
    ) -> None:
        self.games = games
        self.works = list(works)
        """The hand-ins of whole assignments. Their games are among `games` too."""
        self.bad_rows = bad_rows
        self.notes = notes
        self.name_origins = dict(name_origins or {})
        """How many games took their name from each place; "" counts those with none."""

    def __len__(self) -> int:
        return len(self.games)

    def __iter__(self) -> Iterator[HandIn]:
        return iter(self.games)

    @overload
    def __getitem__(self, which: str | int) -> HandIn: ...
    @overload
    def __getitem__(self, which: slice) -> ClassResults: ...
    def __getitem__(self, which: str | int | slice) -> HandIn | ClassResults:
        """A game by its student's name, or by its number in the table, from 1.

        A slice, counted as a list's is, gives the results of those games alone.
        """
        if isinstance(which, slice):
            return ClassResults(self.games[which], [], [])
        if not isinstance(which, str):
            if not isinstance(which, Integral | int):
                raise TypeError(f"A game goes by a name or a number, not {quoted(which)}.")
            if not 1 <= which <= len(self):
                raise ValueError(f"The games are numbered 1 to {len(self)}, not {which}.")
            return self.games[which - 1]
        wanted = tidy_name(which).casefold()
        numbers = [n for n, game in enumerate(self, 1) if game.name.casefold() == wanted]
        if not numbers:
            raise ValueError(f"No game was handed in by {quoted(which, 80)}.")
        if len(numbers) > 1:
            listed = ", ".join(map(str, numbers))
            raise ValueError(
                f"{quoted(which, 80)} has several games: give one's number ({listed})."
            )
        return self[numbers[0]]

    @property
    def mistakes(self) -> dict[MistakeKind, int]:
        """In how many games each kind of mistake was made, the commonest first."""
        games = Counter(kind for game in self for kind in _kinds(game))
        return {kind: games[kind] for kind in sorted(MistakeKind, key=lambda kind: -games[kind])}

    @cached_property
    def reports(self) -> list[ClassReport]:
        """The Class page's report on each assignment, the one with most hand-ins first."""
        from .report import reports_on

        return [run_to_end(report.study_steps()) for report in reports_on(self.works)]

    def plot(self) -> Figure:
        """A chart of `mistakes`."""
        require_extra("lab")
        from ..experiments.charts import counts_chart

        counts = {kind.label: count for kind, count in self.mistakes.items()}
        return counts_chart(_MISTAKES_TITLE, counts, f"games, of {len(self):,}")

    def to_frame(self) -> DataFrame:
        """A row for each game, with a column for each kind of help and of mistake."""
        require_extra("lab")
        from pandas import DataFrame

        return DataFrame(self._rows(), columns=list(map(str, _COLUMNS)))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save those rows for a spreadsheet. No name can become a formula there."""
        write_csv(path, _COLUMNS, self._rows())

    def _rows(self) -> Iterator[tuple[object, ...]]:
        for game in self:
            outcome = str(game.rules), game.won, game.moves, game.cards_home
            *helps, seen_cards = astuple(game.help_used)
            counts = *helps, *(_kinds(game)[kind] for kind in MistakeKind)
            yield game.name, game._deal_name(), *outcome, *counts, game.record, seen_cards

    def _page(self) -> Page:
        page: Page = [part for report in self.reports for part in report._page()]
        if self:
            page.append(self._games_table())
        if self and not self.works:
            page += [self._deals_table(), self._mistakes_table()]
        if self.bad_rows:
            page.append(Grid(f"Not counted: {len(self.bad_rows):,}", BadRow._fields, self.bad_rows))
        return [*(page or ["No games were handed in."]), *self._on_names(), *self.notes]

    def _on_names(self) -> Iterator[str]:
        origins = {origin: count for origin, count in self.name_origins.items() if origin}
        if set(self.name_origins) - {PASTED}:
            places = [
                f"{origin} for {counted(count, 'game')}" if count < len(self) else origin
                for origin, count in origins.items()
            ]
            found = f"Names are from {'; '.join(places)}." if places else "No names were found."
            yield f"{found} To choose, give names_from (in a shell, --names-from)."

    def _games_table(self) -> Grid:
        students = counted(len({game.name for game in self}), "student")
        title = f"{counted(len(self), 'game')} from {students}, {sum(g.won for g in self):,} won"
        rows = [
            [
                n,
                g.name,
                str(g._deal_name()),
                str(g.rules),
                g._result(),
                g.moves,
                *astuple(g.help_used),
                len(g.mistakes),
            ]
            for n, g in enumerate(self, 1)
        ]
        return Grid(
            title, ["", "name", "deal", "rules", "result", "moves", *_HELP, "mistakes"], rows
        )

    def _deals_table(self) -> Grid:
        groups: dict[tuple[Deal | None, Rules], list[HandIn]] = {}
        for game in self:
            groups.setdefault((game.deal, game.rules), []).append(game)
        rows = []
        for games in groups.values():
            wins = [game.moves for game in games if game.won]
            lengths = [min(wins), median_low(wins)] if wins else ["", ""]
            rows.append(
                [str(games[0]._deal_name()), str(games[0].rules), len(games), len(wins), *lengths]
            )
        return Grid(
            "By deal", ["deal", "rules", "games", "won", "shortest win", "median win"], rows
        )

    def _mistakes_table(self) -> Grid:
        times = sum(map(_kinds, self), Counter[MistakeKind]())
        rows = [
            [kind.label, times[kind], games, Bar(games / len(self), f"{games / len(self):.0%}")]
            for kind, games in self.mistakes.items()
        ]
        return Grid(_MISTAKES_TITLE, ["mistake", "times", "games", "share of games"], rows)


def _kinds(game: HandIn) -> Counter[MistakeKind]:
    return Counter(mistake.kind for mistake in game.mistakes.values())
