"""The report on an assignment, the same from pasted lines, from a live class and in Python."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from statistics import fmean

from ..advice.habits import Theme
from ..reporting.csv_files import write_csv
from ..reporting.reports import Grid, Page, Report
from ..solver.steps import Steps
from ..text import afresh, facts, full_stop, labelled, number, sentences, tr, tr_in, tr_plural
from ..trainer.costs import costly_habits
from .assessments import Assessment, assess_steps, help_in_words
from .assignment import AssignedTask, Assignment
from .combining import combined, latest_of
from .common_mistakes import CommonMistake, common_mistakes_steps
from .handin_line import write_line
from .phrases import games_in_words, students_in_words, wins_in_words
from .reading.forms import NEEDS_HELP
from .responses import as_shown, lesson_tables
from .roster import Piece, Roster
from .students import Pace, Played, Student
from .task_progress import verdict_on
from .work import Try, Work

_SHARE_FOR_GAMES = 0.85
"""Of the time that a report takes."""


class ClassReport(Report):
    """Its rows are ready at once. `assess_steps` adds the reasons, the habits and the positions."""

    def __init__(
        self, assignment: Assignment | None, roster: Roster, assessments: dict[str, Assessment]
    ) -> None:
        """With no assignment it is on single games. `assessments`, by record, are added to."""
        self.assignment = assignment
        self._assessments = assessments
        self.students = [
            Student(work_in(own, name), own, assessments) for name, own in roster.items()
        ]
        """Those who have done least come first."""
        pace = Pace.of(self.students)
        for student in self.students:
            student.pace = pace
        self.common_mistakes: list[CommonMistake] = []
        self.progress = 0.0
        self._sort()

    def assess_steps(self) -> Steps["ClassReport"]:
        if self.studied:
            return self
        games = {played.record: played.game for one in self.students for played in one.games}
        for done, (record, game) in enumerate(games.items(), 1):
            if record not in self._assessments:
                self._assessments[record] = yield from assess_steps(game)
            self.progress = _SHARE_FOR_GAMES * done / len(games)
            yield None
        self.common_mistakes = yield from common_mistakes_steps(self.students, self._assessments)
        self.progress = 1.0
        self._sort()
        return self

    @property
    def title(self) -> str:
        return title_of(self.assignment)

    @property
    def studied(self) -> bool:
        return self.progress == 1

    @property
    def summary(self) -> str:
        games = [played.game for student in self.students for played in student.games]
        size = [students_in_words(len(self.students))]
        if games:
            size += [games_in_words(len(games)), wins_in_words(sum(game.won for game in games))]
        if in_need := sum(student.needs_help for student in self.students):
            # Translators: {count} is a number of students.
            needs = tr_plural("{count} may need help.", "{count} may need help.", in_need)
        else:
            needs = tr("Nobody seems to need help.")
        return sentences(full_stop(facts(*size)), needs)

    def tables(self) -> list[Grid]:
        """Those that have something to say of the class as a whole."""
        tables = [self._habits_table(), self._tries_table(), self._puzzles_table()]
        if self.assignment:
            tables += lesson_tables(self.assignment, [student.work for student in self.students])
        return [table for table in tables if table.rows]

    def sheet(self) -> tuple[list[str], list[list[object]]]:
        """Headings, and a row for each student. It ends in a hand-in, so it can be read back."""
        rows = [dict(self._cells(student)) for student in self.students]
        headings = list(dict.fromkeys(heading for row in rows for heading in row))
        cells = ([afresh(row.get(heading, "")) for heading in headings] for row in rows)
        lines = map(codes_of, self.students)
        return [*headings, tr_in("heading", "hand-in")], [
            [*row, line] for row, line in zip(cells, lines, strict=True)
        ]

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save a row for each student. Read back, it gives the same students, by the same names."""
        write_csv(path, *self.sheet())

    def _cells(self, student: Student) -> Iterator[tuple[str, object]]:
        # These two headings are English in every language: by them the file is known again.
        yield "name", student.name
        yield NEEDS_HELP, tr("yes") if student.needs_help else tr("no")
        yield tr_in("heading", "why"), sentences(*student.reasons)
        yield (
            tr_in("heading", "tasks finished"),
            sum(mark.finished for mark in student.marks.values()),
        )
        for task, mark in student.marks.items():
            title = student.work.assignment.title_of(task)
            yield title, mark.words
            for place, _, answer, right in student.responses_to(task):
                heading = tr("{lesson}, exercise {number}", lesson=title, number=place)
                yield heading, labelled(verdict_on(right), as_shown(task, answer))
            games = {played.number: played.game for played in student.games_of(task)}
            for which in (1, 2) if task.kind == "deal" else ():
                game, name = games.get(which), tr("{task}, try {number}", task=title, number=which)
                yield tr("{game}: cards home", game=name), game.position.cards_home if game else ""
                yield tr("{game}: moves", game=name), game.move_count if game else ""
                yield tr("{game}: help", game=name), help_in_words(game.help_used) if game else ""

    def _sort(self) -> None:
        self.students.sort(key=lambda one: (one.done, not one.needs_help, one.name.casefold()))

    def _habits_table(self) -> Grid:
        if not self.studied:
            return Grid("", [], [])
        lapses = [student.lapses() for student in self.students]
        assessments = [
            self._assessments[played.record] for one in self.students for played in one.games
        ]
        costs = habits_in(assessments)
        rows = [
            [
                theme.label,
                sum(theme in own for own in lapses),
                sum(theme in assessment.lapses for assessment in assessments),
                sum(own[theme] for own in lapses),
                cost or tr_in("of a habit's cost", "not clear"),
                theme.habit.rule,
            ]
            for theme, cost in costs.items()
        ]
        headings = [
            tr_in("heading", "lapse"),
            tr_in("heading", "students"),
            tr_in("heading", "games"),
            tr_in("heading", "times"),
            tr_in("heading", "games lost in 100"),
            tr_in("heading", "the habit to teach"),
        ]
        table = Grid(tr("The costliest habits"), headings, rows)
        return (
            table if any(costs.values()) else _without_column(table, 4, tr("The commonest lapses"))
        )

    def _tries_table(self) -> Grid:
        """Second tries are set beside the first tries of the same students."""
        tries: dict[AssignedTask, list[dict[int, tuple[Student, Played]]]] = defaultdict(list)
        for student in self.students:
            for task in student.work.tries:
                own = {played.number: (student, played) for played in student.games_of(task)}
                if 1 in own:
                    tries[task].append(own)
        rows: list[list[object]] = []
        for task, everyone in tries.items():
            student, _ = everyone[0][1]
            title = student.work.assignment.title_of(task)
            twice = [own for own in everyone if 2 in own]
            if len(twice) < len(everyone):
                rows.append(
                    [title, tr_in("which try", "everyone's first"), *self._figures(everyone, 1)]
                )
            if twice:
                first = (
                    tr_in("which try", "first")
                    if len(twice) == len(everyone)
                    else tr_in("which try", "first, of those who tried again")
                )
                rows.append([title, first, *self._figures(twice, 1)])
                rows.append([title, tr_in("which try", "second"), *self._figures(twice, 2)])
        headings = [
            tr_in("heading", "deal"),
            tr_in("heading", "try"),
            tr_in("heading", "students"),
            tr_in("heading", "won"),
            tr_in("heading", "mean cards home"),
            tr_in("heading", "lapses a game"),
        ]
        table = Grid(tr("First try against second"), headings, rows)
        any_second = any(2 in own for everyone in tries.values() for own in everyone)
        return table if any_second else _without_column(table, 1, tr("The deals"))

    def _figures(self, tries: list[dict[int, tuple[Student, Played]]], which: int) -> list[object]:
        pairs = [own[which] for own in tries]
        games = [played.game for _, played in pairs]
        lapses = fmean(student.lapses([played]).total() for student, played in pairs)
        home = round(fmean(game.position.cards_home for game in games))
        won = sum(game.won for game in games)
        return [len(games), won, home, number(lapses, 1) if self.studied else "…"]

    def _puzzles_table(self) -> Grid:
        rows = []
        if assignment := self.assignment:
            for task in assignment.tasks:
                if answers := [a for one in self.students if (a := one.work.answers.get(task))]:
                    right = sum(answer.right_first_time for answer in answers)
                    solved = sum(answer.outcome == "solved" for answer in answers)
                    rows.append([assignment.title_of(task), len(answers), right, solved - right])
        headings = [
            tr_in("heading", "puzzle"),
            tr_in("heading", "tried"),
            tr_in("heading", "right first time"),
            tr_in("heading", "right later"),
        ]
        return Grid(tr("The puzzles"), headings, rows)

    def _page(self) -> Page:
        rows = [
            [one.name, tr("yes") if one.needs_help else "", sentences(*one.reasons)]
            for one in self.students
        ]
        headings = [
            tr_in("heading", "name"),
            tr_in("heading", "may need help"),
            tr_in("heading", "why"),
        ]
        page: Page = [Grid(labelled(self.title, self.summary), headings, rows), *self.tables()]
        for worst in self.common_mistakes[:1]:
            title = sentences(
                tr("Where most went wrong: {place}.", place=worst.title), worst.advice
            )
            plays = [[play.words, len(play.names), play.fault] for play in worst.plays]
            headings = [
                tr_in("heading", "move"),
                tr_in("heading", "students"),
                tr_in("heading", "what is wrong with it"),
            ]
            page.append(Grid(title, headings, plays))
        return page


def _without_column(table: Grid, place: int, title: str) -> Grid:
    """For a column that would say the same in every row."""
    headings = [heading for at, heading in enumerate(table.headings) if at != place]
    return Grid(title, headings, [[*row[:place], *row[place + 1 :]] for row in table.rows])


def title_of(assignment: Assignment | None) -> str:
    if assignment is None:
        return tr("Games handed in one by one")
    return assignment.title or tr("Untitled assignment")


def habits_in(assessments: Sequence[Assessment]) -> dict[Theme, str]:
    """Each habit that was broken, with any clear cost: the costliest, and then the commonest."""
    times = sum((assessment.lapses for assessment in assessments), Counter[Theme]())
    costs: dict[Theme, str] = {}
    for habit in costly_habits([assessment.analysis for assessment in assessments]):
        cost, low, high = map(number, (habit.cost, habit.low, habit.high))
        # Translators: a figure, and the range in which it probably lies.
        costs.setdefault(habit.theme, tr("{cost} ({low} to {high})", cost=cost, low=low, high=high))
    commonest = sorted(times, key=lambda theme: (theme.habit.costs_only_moves, -times[theme]))
    return {theme: costs.get(theme, "") for theme in (*costs, *commonest) if times[theme]}


def codes_of(student: Student) -> str:
    """What the student handed in, less whatever a later line holds too."""
    if student.pieces[0].is_single:
        return " ".join(record for own in student.work.tries.values() for _, record in own)
    works = latest_of([piece.work for piece in student.pieces])
    return " ".join(write_line(work).rpartition(" ")[2] for work in works)


def by_assignment(pieces: Sequence[Piece], roster: Roster) -> dict[Assignment | None, Roster]:
    """Each assignment's own students, in the order of the pieces. Single games are under None."""
    names = {piece: name for name, own in roster.items() for piece in own}
    groups: dict[Assignment | None, Roster] = defaultdict(dict)
    for piece in pieces:
        group = groups[None if piece.is_single else piece.work.assignment]
        group.setdefault(names[piece], []).append(piece)
    return dict(groups)


def work_in(pieces: Iterable[Piece], name: str) -> Work:
    """Single games stand as if just those had been set. One deal's are tries, in their order."""
    works = [piece.work for piece in pieces]
    if works[0].student:
        return replace(combined(works), name=name)
    tries: dict[AssignedTask, tuple[Try, ...]] = defaultdict(tuple)
    for work in works:
        for task, (one,) in work.tries.items():
            tries[task] += (Try(len(tries[task]) + 1, one.record),)
    return Work(Assignment("", tuple(tries)), "", name, tries=dict(tries))
