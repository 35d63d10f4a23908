"""How far a student is with each task: what their own page and the teacher's board both show."""

from typing import Literal, NamedTuple

from ..english import counted
from ..klondike import DECK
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


_NEW = Mark("new", "not begun")


def marks_of(work: Work, standings: Standings) -> list[Mark]:
    """A mark for each task, in their order."""
    return [_mark(work, task, standings) for task in work.assignment.tasks]


def _mark(work: Work, task: AssignedTask, standings: Standings) -> Mark:
    if task in work.tries:
        return _deal_mark(work.tries[task][-1], standings[task])
    if task in work.answers:
        return _puzzle_mark(work.answers[task])
    return _lesson_mark(work.readings[task]) if task in work.readings else _NEW


def _deal_mark(latest: Try, standings: tuple[Standing, ...]) -> Mark:
    now = standings[-1]
    stuck, home, trouble = now.stuck, now.position.cards_home, now.trouble
    words = "won" if now.position.won else f"stuck, {home} home" if stuck else f"{home} home"
    if latest.number > 1:
        words = f"try {latest.number}: {words}"
    if any(one.position.won for one in standings):
        return Mark("done", words if now.position.won else f"won; {words}", 1, trouble)
    state: Literal["tried", "open"] = "tried" if stuck or latest.number > 1 else "open"
    return Mark(state, words, home / len(DECK), trouble)


def _puzzle_mark(answer: Answer) -> Mark:
    if answer.outcome == "solved":
        return Mark("done", f"right at try {answer.misses + 1}" if answer.misses else "right", 1)
    if answer.outcome == "shown":
        return Mark("tried", "answer shown")
    words = counted(answer.misses, "wrong move") if answer.misses else "begun"
    return Mark("open", words, 0, words if answer.misses >= _MISSES_WHEN_STUCK else "")


def _lesson_mark(reading: Reading) -> Mark:
    done, exercises, ticked, *_ = reading
    words = f"{done} of {counted(exercises, 'exercise')}" if exercises else ""
    if ticked or done == exercises > 0:
        return Mark("done", f"finished, {words}" if words else "finished", 1)
    return Mark("open", words or "reading", done / max(exercises, 1))
