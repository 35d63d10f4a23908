"""A class's results: who is who, the report on each assignment, and a row for each game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import astuple, dataclass, field
from functools import cached_property
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, overload

from ..advice.habits import Theme
from ..advice.mistakes import Mistake
from ..english import counted
from ..extras import require_extra
from ..klondike import Deal, Game, HelpUsed, Rules
from ..klondike.errors import quoted
from ..klondike.record_reader import read_record
from ..reporting.csv_files import write_csv
from ..reporting.progress_bars import progress_bar
from ..reporting.reports import Grid, Page, Report
from ..solver.steps import run_to_end
from ..text import afresh, facts, joined, sentences, tr, tr_in, tr_plural
from .assessments import Assessment, assess_steps
from .names import tidy_name
from .phrases import students_in_words, wins_in_words
from .reading.collection import Collection
from .reading.submissions import PASTED
from .report import ClassReport, by_assignment, work_in
from .roster import Piece, corrections_with, notes_on, roster_of
from .task_progress import home_in_words
from .term import Term
from .work import Work, checked_name

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from ..analysis.findings import GameReview

_OUTCOME = "name", "deal", "rules", "won", "moves", "cards_home"
# New columns go last, so that a spreadsheet made for the earlier ones keeps working.
_COLUMNS = [*_OUTCOME, "hints", "coach", "peeks", "undos", *Theme, "record", "seen_cards"]


@dataclass(frozen=True, repr=False)
class HandIn:
    """One student's game. It keeps the record, and replays it when the game is asked for.

    Attributes:
        name, game, record, won, moves, help_used, mistakes, review: The review is made when it is
            first asked for.
    """

    name: str
    place: str
    record: str
    deal: Deal | None
    rules: Rules
    won: bool
    moves: int
    cards_home: int
    help_used: HelpUsed
    _piece: Piece = field(compare=False)
    _assessment_of: Callable[[str], Assessment] = field(compare=False)

    @property
    def mistakes(self) -> Mapping[int, Mistake]:
        """Those that the report counts, by index into the game's moves."""
        return self._assessment_of(self.record).mistakes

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

    def __repr__(self) -> str:
        result = "won" if self.won else f"{self.cards_home} home"
        summary = f"deal {self._deal_name()}, {counted(self.moves, 'move')}, {result}"
        return f"<HandIn: {self.name}, {summary}>"


class ClassResults(Report):
    """What `read_class` found. `results["Ada"]` or `results[3]` is a `HandIn`; it can be sliced.

    Attributes:
        reports, term: One for each assignment, and then one of single games; and each student
            across them. Each has `summary` and `to_csv(path)`, and a report's `students` have
            `name`, `needs_help` and `reasons`.
        works: Each student's `name` and `assignment`, with `tries`, `answers` and `readings` by
            task.
        rename(student, name), merge(student, other), split(which, name): Put names right, in place.
        mistakes, name_origins, bad_rows: Games with each mistake; where names came from; and the
            `place`, `name` and `cause` of whatever gave no game.
        plot(), to_frame(), to_csv(path): The chart of mistakes; and a row for each game.
    """

    def __init__(
        self,
        found: Collection,
        corrections: Mapping[str, str] | None = None,
        assessments: dict[str, Assessment] | None = None,
        progress: bool = False,
    ) -> None:
        """`corrections` are the teacher's so far, and `assessments` those already made."""
        self._found, self._progress = found, progress
        self._assessments = {} if assessments is None else assessments
        self.bad_rows = found.bad_rows
        self.name_origins = {afresh(origin): count for origin, count in found.origins.items()}
        """How many games took their name from each place; "" counts those with none."""
        self._settle(dict(corrections or {}))

    def _settle(self, corrections: dict[str, str]) -> None:
        self.corrections, self.roster = corrections, roster_of(self._found.pieces, corrections)
        self.groups = by_assignment(self._found.pieces, self.roster)
        self.notes = [*self._found.notes, *notes_on(self.roster, corrections)]
        for made in ("games", "_reports"):
            vars(self).pop(made, None)

    @property
    def works(self) -> list[Work]:
        """Each student's work on each assignment. Its games are among `games` too."""
        groups = (group for assignment, group in self.groups.items() if assignment)
        return [work_in(own, name) for group in groups for name, own in group.items()]

    @cached_property
    def games(self) -> list[HandIn]:
        names = {piece: name for name, own in self.roster.items() for piece in own}
        games = []
        for work in self.works:
            for record in Piece(work, "").records:
                holders = (one for one in self.roster[work.name][::-1] if record in one.records)
                piece = next(one for one in holders if one.work.assignment == work.assignment)
                games.append(self._hand_in(work.name, piece, record))
        for piece in self._found.pieces:
            if piece.is_single:
                ((only,),) = piece.work.tries.values()
                games.append(self._hand_in(names[piece], piece, only.record))
        return games

    def _hand_in(self, name: str, piece: Piece, record: str) -> HandIn:
        game = read_record(record)
        outcome = game.won, game.move_count, game.position.cards_home, game.help_used
        return HandIn(
            name, piece.place, record, game.deal, game.rules, *outcome, piece, self._assessment_of
        )

    def rename(self, student: str, name: str) -> None:
        """Call a student by another name, in the reports and in what is saved from them."""
        pieces = self._pieces_of(student)
        self.give(pieces, self._unused(name, pieces))

    def merge(self, student: str, other: str) -> None:
        """Count all of `other`'s work as that of `student`, who is the same person."""
        self.give(self._pieces_of(other), self._name_of(student))

    def split(self, which: HandIn | int | str, name: str) -> None:
        """Give a hand-in or a single game to another student, who may be a new one.

        `which` is one of its games, or that game's number in the table, or its `place`.
        """
        at_place = [piece for piece in self._found.pieces if piece.place == which]
        if isinstance(which, str) and not at_place:
            raise ValueError(f"Nothing was counted at {quoted(which, 80)}.")
        moved = at_place or [(which if isinstance(which, HandIn) else self[which])._piece]
        self.give(moved, checked_name(name))

    def give(self, pieces: list[Piece], name: str) -> None:
        """What renaming, merging and splitting all come to."""
        self._settle(corrections_with(self.roster, pieces, name))

    def _name_of(self, student: str) -> str:
        wanted = tidy_name(str(student)).casefold()
        for name in self.roster:
            if name.casefold() == wanted:
                return name
        raise ValueError(f"There is no student called {quoted(student, 80)}.")

    def _pieces_of(self, student: str) -> list[Piece]:
        return self.roster[self._name_of(student)]

    def _unused(self, name: str, pieces: list[Piece]) -> str:
        name = checked_name(name)
        if any(n.casefold() == name.casefold() and own != pieces for n, own in self.roster.items()):
            raise ValueError(f"Another student is called {name}. If they are one, merge them.")
        return name

    def _assessment_of(self, record: str) -> Assessment:
        if record not in self._assessments:
            self._assessments[record] = run_to_end(assess_steps(read_record(record)))
        return self._assessments[record]

    def _assessment_all(self) -> None:
        if records := {game.record for game in self} - self._assessments.keys():
            with progress_bar(len(records), "games", self._progress and len(records) > 1) as bar:
                for record in records:
                    self._assessment_of(record)
                    bar.update()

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
            pieces = [Piece.of_game(g.name, g.game, g.place) for g in self.games[which]]
            return ClassResults(Collection(pieces), assessments=self._assessments)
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
    def mistakes(self) -> dict[Theme, int]:
        """In how many games each kind of mistake was made, the commonest first."""
        self._assessment_all()
        games = Counter(kind for game in self for kind in _kinds(game))
        return {kind: games[kind] for kind in sorted(Theme, key=lambda kind: -games[kind])}

    @property
    def reports(self) -> list[ClassReport]:
        """One for each assignment, that with most students first, and then one for single games."""
        return sorted(self._reports, key=lambda one: (not one.assignment, -len(one.students)))

    @cached_property
    def _reports(self) -> list[ClassReport]:
        self._assessment_all()
        reports = (ClassReport(*group, self._assessments) for group in self.groups.items())
        return [run_to_end(report.assess_steps()) for report in reports]

    @property
    def term(self) -> Term:
        """Each student across the assignments, which are taken in the order in which they came."""
        return Term([report for report in self._reports if report.assignment], self._assessments)

    def plot(self) -> Figure:
        """A chart of `mistakes`."""
        require_extra("lab")
        from ..reporting.charts import counts_chart

        counts = {kind.label: count for kind, count in self.mistakes.items()}
        # Translators: under a chart's bars, which count some of so many games.
        unit = tr("games, of {total}", total=len(self))
        return counts_chart(tr("The class's mistakes"), counts, unit)

    def to_frame(self) -> DataFrame:
        """A row for each game, with a column for each kind of help and of mistake."""
        require_extra("lab")
        from pandas import DataFrame

        return DataFrame(self._rows(), columns=list(map(str, _COLUMNS)))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save those rows for a spreadsheet. No name can become a formula there."""
        write_csv(path, _COLUMNS, self._rows())

    def _rows(self) -> Iterator[tuple[object, ...]]:
        self._assessment_all()
        for game in self:
            outcome = str(game.rules), game.won, game.moves, game.cards_home
            *helps, seen_cards = astuple(game.help_used)
            counts = *helps, *(_kinds(game)[kind] for kind in Theme)
            yield game.name, game._deal_name(), *outcome, *counts, game.record, seen_cards

    def _page(self) -> Page:
        page: Page = [part for report in self.reports for part in report._page()]
        if len(self.term.reports) > 1:
            page += self.term._page()
        if self:
            # With no assignment the games are the main thing, and need their numbers at the top.
            page.insert(len(page) if self.works else 0, self._games_table())
        if self.bad_rows:
            title = tr("Not counted: {count}", count=len(self.bad_rows))
            headings = [
                tr_in("heading", "place"),
                tr_in("heading", "name"),
                tr_in("heading", "cause"),
            ]
            page.append(Grid(title, headings, self.bad_rows))
        choose = tr(
            "To choose, give {argument} (in a shell, {option}).",
            argument="names_from",
            option="--names-from",
        )
        on_names = [sentences(words, choose) for words in self.on_names()]
        return [*(page or [tr("No games were handed in.")]), *on_names, *self.notes]

    def on_names(self) -> Iterator[str]:
        """Where the names are from, unless all were in the pasted lines."""
        origins = self._found.origins
        if set(origins) - {PASTED}:
            sources = [
                # Translators: {source} is where names were found, such as "the files' names".
                tr_plural(
                    "{source} for {count} game", "{source} for {count} games", count, source=origin
                )
                if len(origins) > 1
                else origin
                for origin, count in origins.items()
                if origin
            ]
            # Translators: {sources} is a list of labels, such as "the files' names", or "column B".
            found = tr("Names are from {sources}.", sources=joined("; ", sources))
            yield found if sources else tr("No names were found.")

    def _games_table(self) -> Grid:
        students = students_in_words(len({game.name for game in self}))
        # Translators: {students} is such as "3 students".
        games = tr_plural(
            "{count} game from {students}",
            "{count} games from {students}",
            len(self),
            students=students,
        )
        title = facts(games, wins_in_words(sum(game.won for game in self)))
        rows = [
            [
                n,
                g.name,
                str(g.deal.number)
                if g.deal and g.deal.number
                else tr_in("a deal with no number", "other"),
                g.rules.words,
                tr_in("progress with a task", "won") if g.won else home_in_words(g.cards_home),
                g.moves,
                *astuple(g.help_used),
                len(g.mistakes),
            ]
            for n, g in enumerate(self, 1)
        ]
        headings = [
            "",
            tr_in("heading", "name"),
            tr_in("heading", "deal"),
            tr_in("heading", "rules"),
            tr_in("heading", "result"),
            tr_in("heading", "moves"),
            tr_in("heading", "hints"),
            tr_in("heading", "coach"),
            tr_in("heading", "peeks"),
            tr_in("heading", "undos"),
            tr_in("heading", "seen_cards"),
            tr_in("heading", "mistakes"),
        ]
        return Grid(title, headings, rows)


def _kinds(game: HandIn) -> Counter[Theme]:
    return Counter(mistake.kind for mistake in game.mistakes.values())
