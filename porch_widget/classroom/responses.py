"""How a class first answered the exercises of its lessons."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..reporting.reports import Grid
from .assignment import Assignment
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
                rows.append([asked, one.answer, "right" if one.right else "wrong", answers[one]])
                asked = ""
        title = f"{assignment.title_of(task)}: the first answers"
        yield Grid(title, ["exercise", "answer", "verdict", "students"], rows)
