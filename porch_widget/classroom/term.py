"""The term: each student across assignments, and whether the class's costliest habit is falling."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import comb
from os import PathLike
from statistics import fmean

from ..advice.habits import Theme
from ..reporting.csv_files import write_csv
from ..reporting.reports import Grid, Page, Report
from ..solver.steps import Steps
from ..text import facts, full_stop, labelled, percentage, sentences, tr, tr_in, tr_plural
from ..trainer.tallies import THEMES
from .assessments import Assessment
from .names import by_number
from .phrases import students_in_words
from .reading.forms import NEEDS_HELP
from .report import ClassReport, codes_of, habits_in
from .students import Student

_LUCK = 0.05


class Term(Report):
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
    def title(self) -> str:
        return term_title()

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
        assignments = tr_plural("{count} assignment", "{count} assignments", len(self.reports))
        size = full_stop(facts(students_in_words(len(self.students)), assignments))
        return sentences(size, self._trend(theme)) if (theme := self.habit) else size

    def tables(self) -> list[Grid]:
        if not (theme := self.habit):
            return []
        rows = []
        for report in self.reports:
            lapses, chances = self._tally(theme, report.students)
            games = sum(len(one.games) for one in report.students)
            share = percentage(lapses / chances) if chances else ""
            rows.append([report.title, games, chances, lapses, share])
        headings = [
            tr_in("heading", "assignment"),
            tr_in("heading", "games"),
            tr_in("heading", "chances to go wrong"),
            tr_in("heading", "times"),
            tr_in("heading", "share"),
        ]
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
        lines = (labelled(tr_in("heading", "hand-in"), title) for title in titles)
        write_csv(path, ["name", *titles, NEEDS_HELP, *lines], rows)

    def _rows(self) -> list[list[str]]:
        return [
            [name, *map(in_brief, own), facts(*self.in_need(name))]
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
        subject = tr("The habit to watch is “{habit}”.", habit=theme.label)
        if not half:
            return sentences(
                subject, tr("It takes two assignments with deals to tell whether it is falling.")
            )
        changed = better + worse
        luck = 2 * sum(comb(changed, n) for n in range(min(better, worse) + 1)) / 2**changed
        first, last = self.reports[played[0]].title, self.reports[played[-1]].title
        if luck >= _LUCK:
            # Translators: the places are the titles of assignments.
            verdict = tr("There is no clear change from {first} to {last}.", first=first, last=last)
        elif better > worse:
            # Translators: "it" is how often a habit is broken. The places are assignments' titles.
            verdict = tr("It is falling from {first} to {last}.", first=first, last=last)
        else:
            # Translators: "it" is how often a habit is broken. The places are assignments' titles.
            verdict = tr("It is rising from {first} to {last}.", first=first, last=last)
        return sentences(
            subject,
            verdict,
            tr_plural("{count} student got better.", "{count} students got better.", better),
            tr_plural("{count} student got worse.", "{count} students got worse.", worse),
        )

    def _tally(self, theme: Theme, students: Iterable[Student]) -> tuple[int, int]:
        """The lapses, and the chances for one. A long game has more of both."""
        assessments = self._assessments_of(students)
        chances = sum(assessment.analysis.tallies[theme].chances for assessment in assessments)
        return sum(assessment.lapses[theme] for assessment in assessments), chances

    def _assessments_of(self, students: Iterable[Student]) -> list[Assessment]:
        return [self._assessments[played.record] for one in students for played in one.games]

    def _page(self) -> Page:
        headings = [
            tr_in("heading", "name"),
            *(report.title for report in self.reports),
            tr_in("heading", "may need help"),
        ]
        return [Grid(labelled(self.title, self.summary), headings, self._rows()), *self.tables()]


def term_title() -> str:
    return tr_in("of a school year", "The term")


def in_brief(student: Student | None) -> str:
    if student is None:
        return ""
    if not student.done:
        return tr_in("progress with a task", "not begun")
    marks = student.marks.values()
    done = sum(mark.state == "done" for mark in marks)
    # Translators: both are numbers of tasks.
    return tr_plural("{count} of {total} done", "{count} of {total} done", done, total=len(marks))
