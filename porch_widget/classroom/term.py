"""The term: each student across assignments, and whether the class's costliest habit is falling."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import comb
from os import PathLike
from statistics import fmean

from ..advice.habits import Theme
from ..english import counted
from ..reporting.csv_files import write_csv
from ..reporting.reports import Grid, Page, Report
from ..solver.steps import Steps
from ..trainer.tallies import THEMES
from .assessments import Assessment
from .names import by_number
from .reading.forms import NEEDS_HELP
from .report import ClassReport, codes_of, habits_in
from .students import Student

_LUCK = 0.05


class Term(Report):
    title = "The term"

    def __init__(
        self, reports: Sequence[ClassReport], assessments: Mapping[str, Assessment]
    ) -> None:
        """`reports` come the earliest first, unless their titles are numbered, as "Week 3" is."""
        if len({re.sub(r"\d+", "#", report.title, count=1) for report in reports}) == 1:
            reports = sorted(reports, key=lambda report: by_number(report.title))
        self.reports, self._assessments = list(reports), assessments
        rows = [{one.name: one for one in report.students} for report in reports]
        names = sorted({name for row in rows for name in row}, key=str.casefold)
        self.students = {name: [row.get(name) for row in rows] for name in names}
        """Each one's row in each report, or None where they have no part in it."""

    def assess_steps(self) -> Steps[None]:
        for report in self.reports:
            yield from report.assess_steps()

    @property
    def progress(self) -> float:
        return fmean(report.progress for report in self.reports)

    @property
    def studied(self) -> bool:
        return all(report.studied for report in self.reports)

    @property
    def habit(self) -> Theme | None:
        """The costliest over the whole term, or else the commonest. None until all is studied."""
        everyone = (one for report in self.reports for one in report.students)
        habits = habits_in(self._assessments_of(everyone)) if self.studied else {}
        return next((theme for theme in habits if theme in THEMES), None)

    @property
    def summary(self) -> str:
        size = (
            f"{counted(len(self.students), 'student')}, {counted(len(self.reports), 'assignment')}."
        )
        return f"{size} {self._trend(theme)}" if (theme := self.habit) else size

    def tables(self) -> list[Grid]:
        if not (theme := self.habit):
            return []
        rows = []
        for report in self.reports:
            lapses, chances = self._tally(theme, report.students)
            games = sum(len(one.games) for one in report.students)
            share = f"{lapses / chances:.0%}" if chances else ""
            rows.append([report.title, games, chances, lapses, share])
        headings = ["assignment", "games", "chances to go wrong", "times", "share"]
        return [Grid(theme.label, headings, rows)]

    def in_need(self, name: str) -> list[str]:
        """The titles of the assignments in which this student may have needed help."""
        pairs = zip(self.reports, self.students[name], strict=True)
        return [report.title for report, one in pairs if one and one.needs_help]

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save a row for each student. Read back, it gives the same term."""
        titles = [report.title for report in self.reports]
        rows = (
            [*row, *(codes_of(one) if one else "" for one in self.students[row[0]])]
            for row in self._rows()
        )
        write_csv(path, ["name", *titles, NEEDS_HELP, *(f"hand-in: {t}" for t in titles)], rows)

    def _rows(self) -> list[list[str]]:
        return [
            [name, *map(in_brief, own), ", ".join(self.in_need(name))]
            for name, own in self.students.items()
        ]

    def _trend(self, theme: Theme) -> str:
        """Each student's later half of the term is set against their own earlier half."""
        played = [at for at, one in enumerate(self.reports) if self._tally(theme, one.students)[1]]
        half = len(played) // 2
        better = worse = 0
        for own in self.students.values():
            (early, of_early), (late, of_late) = (
                self._tally(theme, filter(None, (own[at] for at in part)))
                for part in (played[:half], played[len(played) - half :])
            )
            better += late * of_early < early * of_late
            worse += late * of_early > early * of_late
        subject = f"The habit to watch is “{theme.label}”."
        if not half:
            return f"{subject} It takes two assignments with deals to tell whether it is falling."
        changed = better + worse
        luck = 2 * sum(comb(changed, n) for n in range(min(better, worse) + 1)) / 2**changed
        verdict = "It is falling" if better > worse else "It is rising"
        verdict = verdict if luck < _LUCK else "There is no clear change"
        span = f"from {self.reports[played[0]].title} to {self.reports[played[-1]].title}"
        counts = f"{counted(better, 'student')} got better, and {worse} worse"
        return f"{subject} {verdict} {span}: {counts}."

    def _tally(self, theme: Theme, students: Iterable[Student]) -> tuple[int, int]:
        """The lapses, and the chances for one. A long game has more of both."""
        assessments = self._assessments_of(students)
        chances = sum(assessment.analysis.tallies[theme].chances for assessment in assessments)
        return sum(assessment.lapses[theme] for assessment in assessments), chances

    def _assessments_of(self, students: Iterable[Student]) -> list[Assessment]:
        return [self._assessments[played.record] for one in students for played in one.games]

    def _page(self) -> Page:
        headings = ["name", *(report.title for report in self.reports), NEEDS_HELP]
        return [Grid(f"{self.title}: {self.summary}", headings, self._rows()), *self.tables()]


def in_brief(student: Student | None) -> str:
    if student is None:
        return ""
    if not student.done:
        return "not begun"
    marks = student.marks.values()
    return f"{sum(mark.state == 'done' for mark in marks)} of {len(marks)} done"
