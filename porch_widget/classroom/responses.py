"""How a class first answered the exercises of its lessons."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from ..reporting.reports import Grid
from ..text import joined, tr, tr_in
from ..trainer.lessons import course
from .assignment import AssignedTask, Assignment
from .task_progress import verdict_on
from .work import Response, Work, in_brief

_OF_A_TASK = {
    words.message: words
    for words in (
        tr_in("a student's first answer to a task", "did it"),
        tr_in("a student's first answer to a task", "pressed Show me"),
    )
}


def as_shown(lesson: AssignedTask, stored: str) -> str:
    """A question or an answer. The course's are stored in English, and a teacher's as written."""
    if stored in _OF_A_TASK or lesson.name not in course():
        return _OF_A_TASK.get(stored, stored)
    return tr(_whole_words(lesson.name).get(stored, stored))


@cache
def _whole_words(lesson: str) -> dict[str, str]:
    """By what is stored of them: the catalogue has no words that were cut short."""
    exercises = course()[lesson].exercises.values()
    asked = (words for one in exercises for words in (one["question"], *one.get("choices", ())))
    return {in_brief(words): words for words in map(str, asked)}


def lesson_tables(assignment: Assignment, works: Sequence[Work]) -> Iterator[Grid]:
    """One for each lesson, with a row for each answer: the right one, and then the commonest."""
    for task in assignment.tasks:
        given: dict[tuple[int, str], Counter[Response]] = defaultdict(Counter)
        for reading in filter(None, (work.readings.get(task) for work in works)):
            for response in reading.responses:
                given[response.number, response.question][response] += 1
        rows: list[list[object]] = []
        for (number, question), answers in sorted(given.items()):
            asked: str = joined(". ", [number, as_shown(task, question)])
            for one in sorted(answers, key=lambda one: (not one.right, -answers[one], one.answer)):
                answer = as_shown(task, one.answer)
                rows.append([asked, answer, verdict_on(one.right), answers[one]])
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
