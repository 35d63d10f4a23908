"""One student's work on one assignment, put together from the browsers at which they sat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from ..klondike.record import FINISH
from .work import Answer, Try, Work


def latest_of(works: Sequence[Work]) -> list[Work]:
    """Those that no other was made from, in their order."""
    return [
        work
        for work in works
        if not any(other.follows(work) and not work.follows(other) for other in works)
    ]


def combined(works: Sequence[Work]) -> Work:
    """All that these hold, under the name and the browser of the last."""
    latest = latest_of(works) or works
    last = latest[-1]
    if len(latest) == 1:
        return last
    tries, answers, readings = {}, {}, {}
    for task in last.assignment.tasks:
        if lists := [work.tries[task] for work in latest if task in work.tries]:
            tries[task] = _in_one_list(lists)
        if answered := [work.answers[task] for work in latest if task in work.answers]:
            answers[task] = reduce(_followed_by, answered)
        if read := [work.readings[task] for work in latest if task in work.readings]:
            readings[task] = reduce(or_, read)
    played = next((work.played for work in reversed(latest) if work.played is not None), None)
    past = past_of(last.student, latest)
    return replace(last, tries=tries, answers=answers, readings=readings, played=played, past=past)


def past_of(browser: str, works: Sequence[Work]) -> dict[str, int]:
    """The past of a work that takes in all of these."""
    past: dict[str, int] = {}
    for work in works:
        past |= {one: max(n, past.get(one, 0)) for one, n in work.browsers.items()}
    past.pop(browser, None)
    return past


def _in_one_list(lists: list[tuple[Try, ...]]) -> tuple[Try, ...]:
    """A try that was only played on is there once. Any other comes after those before it."""
    tries = list(lists[0])
    for more in lists[1:]:
        alone = range(len(tries))
        for one in more:
            same = next((at for at in alone if _are_one_try(tries[at], one)), None)
            if same is None:
                tries.append(Try(max(one.number, tries[-1].number + 1), one.record))
            else:
                further = max(tries[same], one, key=lambda copy: len(_moves_of(copy)))
                tries[same] = Try(tries[same].number, further.record)
                alone = range(same + 1, alone.stop)
    return tuple(tries)


def _are_one_try(one: Try, other: Try) -> bool:
    short, long = sorted(map(_moves_of, (one, other)), key=len)
    return one.record == other.record or (one.number == other.number and long.startswith(short))


def _moves_of(one: Try) -> str:
    return one.record.split("-")[-2].replace(FINISH, "")


def _followed_by(first: Answer, later: Answer) -> Answer:
    """A puzzle counts as it first went, so a second look at another browser gains nothing."""
    if first.outcome != "open":
        return first
    misses = max(first.misses, later.misses)
    return Answer(first.first_move or later.first_move, misses, later.outcome)
