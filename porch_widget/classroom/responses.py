"""How a class first answered the exercises of its lessons."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..reporting.reports import Grid
from ..text import tr, tr_in
from .assignment import Assignment
from .task_progress import verdict_on
from .work import Response, Work


def lesson_tables(assignment: Assignment, works: Sequence[Work]) -> Iterator[Grid]:
    """One for each lesson, with a row for each answer: the right one, and then the commonest."""
    for task in assignment.tasks:
        given: dict[tuple[int, str], Counter[Response]] = defaultdict(Counter)
        for reading in filter(None, (work.readings.get(task) for work in works)):
            for response in reading.responses:
                given[response.number, response.question][response] += 1
        rows: list[list[object]] = []
        for (number, question), answers in sorted(given.items()):
            asked = f"{number}. {question}"
            for one in sorted(answers, key=lambda one: (not one.right, -answers[one], one.answer)):
                rows.append([asked, one.answer, verdict_on(one.right), answers[one]])
                asked = ""
        title = tr("{lesson}: the first answers", lesson=assignment.title_of(task))
        yield Grid(
            title,
            [
                tr_in("heading", "exercise"),
                tr_in("heading", "answer"),
                tr_in("heading", "verdict"),
                tr_in("heading", "students"),
            ],
            rows,
        )
