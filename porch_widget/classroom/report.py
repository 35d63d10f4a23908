"""The report on an assignment, the same from pasted lines, from a live class and in Python."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from statistics import fmean

from ..english import counted
from ..experiments.reports import Grid, Page, Report
from ..klondike import Rules
from ..klondike.record_reader import read_record
from ..solver.steps import Steps
from ..trainer.costs import costly_habits
from .assignment import Assignment, Task
from .handin_line import write_line
from .names import told_apart
from .pitfalls import Pitfall, pitfalls_steps
from .students import Pace, Played, Student
from .studies import Study, help_in_words, study_steps
from .work import Try, Work

_SINGLE_GAMES = "Games handed in one by one"
_HABITS_SHOWN = 3
_SHARE_FOR_GAMES = 0.85
"""Of the time that a report takes."""


class ClassReport(Report):
    """Its rows are ready at once. `study_steps` adds the reasons, the habits and the positions."""

    def __init__(
        self, title: str, works: Sequence[Work], studies: dict[str, Study] | None = None
    ) -> None:
        """`studies`, by record, spares a live class the games that have not changed."""
        self.title = title
        self._studies = {} if studies is None else studies
        names = told_apart(work.name for work in works)
        self.students = [
            Student(name, work, self._studies) for name, work in zip(names, works, strict=True)
        ]
        """Those who need help most come first."""
        pace = Pace.of(self.students)
        for student in self.students:
            student.pace = pace
        self.pitfalls: list[Pitfall] = []
        self.progress = 0.0
        self._sort()

    def study_steps(self) -> Steps["ClassReport"]:
        games = {played.record: played.game for one in self.students for played in one.games}
        for done, (record, game) in enumerate(games.items(), 1):
            if record not in self._studies:
                self._studies[record] = yield from study_steps(game)
            self.progress = _SHARE_FOR_GAMES * done / len(games)
            yield None
        self.pitfalls = yield from pitfalls_steps(self.students, self._studies)
        self.progress = 1.0
        self._sort()
        return self

    @property
    def studied(self) -> bool:
        return self.progress == 1

    @property
    def summary(self) -> str:
        games = [played.game for student in self.students for played in student.games]
        words = counted(len(self.students), "student")
        if games:
            words += f", {counted(len(games), 'game')}, {sum(game.won for game in games):,} won"
        in_need = sum(student.needs_help for student in self.students)
        needs = f"{in_need} may need help" if in_need else "Nobody seems to need help"
        return f"{words}. {needs}."

    def tables(self) -> list[Grid]:
        """Those that have something to say of the class as a whole."""
        tables = [self._habits_table(), self._tries_table(), self._puzzles_table()]
        return [table for table in tables if table.rows]

    def sheet(self) -> tuple[list[str], list[list[object]]]:
        """Headings, and a row for each student. It ends in a hand-in, so it can be read back."""
        rows = [dict(self._cells(student)) for student in self.students]
        headings = list(dict.fromkeys(heading for row in rows for heading in row))
        headings.sort(key="hand-in".__eq__)
        return headings, [[row.get(heading, "") for heading in headings] for row in rows]

    def _cells(self, student: Student) -> Iterator[tuple[str, object]]:
        yield "name", student.name
        yield "may need help", "yes" if student.needs_help else "no"
        yield "why", " ".join(student.reasons)
        yield "tasks finished", sum(mark.finished for mark in student.marks.values())
        for task, mark in student.marks.items():
            title = student.work.assignment.title_of(task)
            yield title, mark.words
            games = {played.number: played.game for played in student.games_of(task)}
            for number in (1, 2) if task.kind == "deal" else ():
                game, heading = games.get(number), f"{title}, try {number}"
                yield f"{heading}: cards home", game.position.cards_home if game else ""
                yield f"{heading}: moves", game.move_count if game else ""
                yield f"{heading}: help", help_in_words(game.help_used) if game else ""
        if self.title == _SINGLE_GAMES:
            yield "hand-in", " ".join(played.record for played in student.games)
        else:
            yield "hand-in", write_line(student.work).rpartition(" ")[2]

    def _sort(self) -> None:
        self.students.sort(key=lambda one: (-one.need, -one.lapses().total(), one.name.casefold()))

    def _habits_table(self) -> Grid:
        if not self.studied:
            return Grid("", [], [])
        lapses = [student.lapses() for student in self.students]
        times = sum(lapses, Counter())
        studies = (self._studies[played.record] for one in self.students for played in one.games)
        costs = {
            habit.theme: f"{habit.cost:.0f} ({habit.low:.0f} to {habit.high:.0f})"
            for habit in costly_habits([study.analysis for study in studies])
        }
        themes = dict.fromkeys([*costs, *(theme for theme, _ in times.most_common())])
        rows = [
            [
                theme.label,
                sum(theme in own for own in lapses),
                times[theme],
                costs.get(theme, "not clear"),
                theme.habit.rule,
            ]
            for theme in list(themes)[:_HABITS_SHOWN]
        ]
        headings = ["lapse", "students", "times", "games lost in 100", "the habit to teach"]
        table = Grid("The costliest habits", headings, rows)
        return table if costs else _without_column(table, 3, "The commonest lapses")

    def _tries_table(self) -> Grid:
        """Second tries are set beside the first tries of the same students."""
        tries: dict[tuple[str, Rules], list[dict[int, tuple[Student, Played]]]] = defaultdict(list)
        for student in self.students:
            for task in student.work.tries:
                assignment = student.work.assignment
                own = {played.number: (student, played) for played in student.games_of(task)}
                if 1 in own:
                    tries[assignment.title_of(task), assignment.rules].append(own)
        rows: list[list[object]] = []
        for (title, rules), everyone in tries.items():
            if len({other for _, other in tries}) > 1:
                title = f"{title}, {rules}"
            twice = [own for own in everyone if 2 in own]
            if len(twice) < len(everyone):
                rows.append([title, "everyone's first", *self._figures(everyone, 1)])
            if twice:
                first = (
                    "first" if len(twice) == len(everyone) else "first, of those who tried again"
                )
                rows.append([title, first, *self._figures(twice, 1)])
                rows.append([title, "second", *self._figures(twice, 2)])
        headings = ["deal", "try", "students", "won", "mean cards home", "lapses a game"]
        table = Grid("First try against second", headings, rows)
        any_second = any(2 in own for everyone in tries.values() for own in everyone)
        return table if any_second else _without_column(table, 1, "The deals")

    def _figures(self, tries: list[dict[int, tuple[Student, Played]]], number: int) -> list[object]:
        pairs = [own[number] for own in tries]
        games = [played.game for _, played in pairs]
        lapses = fmean(student.lapses([played]).total() for student, played in pairs)
        home = round(fmean(game.position.cards_home for game in games))
        won = sum(game.won for game in games)
        return [len(games), won, home, f"{lapses:.1f}" if self.studied else "…"]

    def _puzzles_table(self) -> Grid:
        rows = []
        for assignment in {student.work.assignment for student in self.students}:
            for task in assignment.tasks:
                if answers := [a for one in self.students if (a := one.work.answers.get(task))]:
                    right = sum(answer.right_first_time for answer in answers)
                    solved = sum(answer.outcome == "solved" for answer in answers)
                    rows.append([assignment.title_of(task), len(answers), right, solved - right])
        return Grid("The puzzles", ["puzzle", "tried", "right first time", "right later"], rows)

    def _page(self) -> Page:
        rows = [[one.name, "yes" * one.needs_help, " ".join(one.reasons)] for one in self.students]
        title = f"{self.title}: {self.summary}"
        page: Page = [Grid(title, ["name", "may need help", "why"], rows), *self.tables()]
        for pitfall in self.pitfalls[:1]:
            title = f"Where most went wrong: {pitfall.title}. {pitfall.advice}".strip()
            plays = [[play.words, len(play.names), play.fault] for play in pitfall.plays]
            page.append(Grid(title, ["move", "students", "what is wrong with it"], plays))
        return page


def _without_column(table: Grid, place: int, title: str) -> Grid:
    """For a column that would say the same in every row."""
    headings = [heading for at, heading in enumerate(table.headings) if at != place]
    return Grid(title, headings, [[*row[:place], *row[place + 1 :]] for row in table.rows])


def reports_on(
    works: Iterable[Work],
    records: Iterable[tuple[str, str]] = (),
    studies: dict[str, Study] | None = None,
) -> list[ClassReport]:
    """One for each assignment, and one for the names and records that came with none."""
    groups: dict[Assignment, list[Work]] = defaultdict(list)
    for work in works:
        groups[work.assignment].append(work)
    titled = [(one.title or "Untitled assignment", group) for one, group in groups.items()]
    if singles := _as_works(records):
        titled.append((_SINGLE_GAMES, singles))
    titled.sort(key=lambda pair: -len(pair[1]))
    return [ClassReport(title, group, studies) for title, group in titled]


def _as_works(records: Iterable[tuple[str, str]]) -> list[Work]:
    """Each student's games, as if just those had been set. One deal's are tries, in their order."""
    tries: dict[tuple[str, Rules], dict[Task, tuple[Try, ...]]] = defaultdict(dict)
    for name, record in records:
        game = read_record(record)
        number = game.deal and game.deal.number
        start = sha256(record.split("-")[1].encode()).hexdigest()[:4]
        own, task = tries[name, game.rules], Task("deal", str(number or f"unnumbered {start}"))
        own[task] = (*own.get(task, ()), Try(len(own.get(task, ())) + 1, record))
    return [
        Work(Assignment("", tuple(own), rules), "", name, tries=own)
        for (name, rules), own in tries.items()
    ]
