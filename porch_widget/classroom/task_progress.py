"""How far a student is with each task: what their own page and the teacher's board both show."""

from typing import Literal, NamedTuple

from ..klondike import DECK
from ..text import facts, joined, tr, tr_in, tr_plural
from .assignment import AssignedTask
from .standings import Standing, Standings
from .work import Answer, Reading, Try, Work

_MISSES_WHEN_STUCK = 3


class Mark(NamedTuple):
    state: Literal["new", "open", "tried", "done"]
    """A task is "tried" when it has come to an end, but not the one that was hoped for."""
    words: str
    share: float = 0.0
    trouble: str = ""
    """Why the student may need a hand with it now."""

    @property
    def finished(self) -> bool:
        return self.state in ("tried", "done")


def home_in_words(cards: int) -> str:
    # Translators: so many cards are on the foundations.
    return tr_plural("{count} home", "{count} home", cards)


def verdict_on(right: bool) -> str:
    return tr_in("of an answer", "right") if right else tr_in("of an answer", "wrong")


def marks_of(work: Work, standings: Standings) -> list[Mark]:
    """A mark for each task, in their order."""
    return [_mark(work, task, standings) for task in work.assignment.tasks]


def _mark(work: Work, task: AssignedTask, standings: Standings) -> Mark:
    if task in work.tries:
        return _deal_mark(work.tries[task][-1], standings[task])
    if task in work.answers:
        return _puzzle_mark(work.answers[task])
    if task in work.readings:
        return _lesson_mark(work.readings[task])
    return Mark("new", tr_in("progress with a task", "not begun"))


def _deal_mark(latest: Try, standings: tuple[Standing, ...]) -> Mark:
    now = standings[-1]
    stuck, home, trouble = now.stuck, now.position.cards_home, now.trouble
    won, words = tr_in("progress with a task", "won"), home_in_words(home)
    if now.position.won:
        words = won
    elif stuck:
        words = facts(tr_in("progress with a task", "stuck"), words)
    if latest.number > 1:
        # Translators: {result} is such as "won", or "12 home".
        words = tr("try {number}: {result}", number=latest.number, result=words)
    if any(one.position.won for one in standings):
        return Mark("done", words if now.position.won else joined("; ", [won, words]), 1, trouble)
    state: Literal["tried", "open"] = "tried" if stuck or latest.number > 1 else "open"
    return Mark(state, words, home / len(DECK), trouble)


def _puzzle_mark(answer: Answer) -> Mark:
    if answer.outcome == "solved":
        if answer.misses:
            return Mark("done", tr("right at try {number}", number=answer.misses + 1), 1)
        return Mark("done", verdict_on(right=True), 1)
    if answer.outcome == "shown":
        return Mark("tried", tr("answer shown"))
    if not answer.misses:
        return Mark("open", tr_in("progress with a task", "begun"))
    words = tr_plural("{count} wrong move", "{count} wrong moves", answer.misses)
    return Mark("open", words, 0, words if answer.misses >= _MISSES_WHEN_STUCK else "")


def _lesson_mark(reading: Reading) -> Mark:
    done, exercises, ticked, *_ = reading
    score = tr_plural(
        "{done} of {count} exercise", "{done} of {count} exercises", exercises, done=done
    )
    words = score if exercises else ""
    if ticked or done == exercises > 0:
        return Mark("done", facts(tr_in("progress with a task", "finished"), words), 1)
    return Mark("open", words or tr_in("progress with a task", "reading"), done / max(exercises, 1))
