"""The Python of "Set work" on the Class page, which js/classroom/builder.ts calls."""

import random
from collections.abc import Iterable
from contextlib import closing
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from ...advice.habits import Theme
from ...classroom.assignment import VERSION, AssignedTask, read_assignment
from ...classroom.deals import picking_steps
from ...klondike import Deal, Rules, Unreadable
from ...puzzles import puzzle, puzzles
from ...solver import Verdict, verdict_steps
from ...solver.steps import Steps
from ...text import facts, stated, tr, tr_in
from .json_values import Json
from .qr import qr_picture

_NODES = 300_000
_REMARKS = {
    "winnable": tr_in("of a deal", "can be won"),
    "lost": tr_in("of a deal", "cannot be won under these rules"),
    "undecided": "",
}
_LEVELS = {
    "easy": tr_in("a puzzle's level", "easy"),
    "medium": tr_in("a puzzle's level", "medium"),
    "hard": tr_in("a puzzle's level", "hard"),
}

_verdicts: dict[tuple[AssignedTask, Rules], Verdict] = {}
_picking: Steps[list[int]] | None = None


def themes(rules: Json) -> list[Json]:
    """Those that arise under these rules."""
    arising = (theme for theme in Theme if theme.habit.arises(Rules(**rules)))
    return [{"value": theme, "label": theme.label} for theme in arising]


def plan(draft: Json, page: str) -> Steps[Json]:
    """Check a draft, and give its link from the student's `page` and a remark on each task."""
    fields = {
        "title": draft["title"],
        "tasks": ",".join(map(_word_in, draft["tasks"])),
        **{name: value for name, value in draft["rules"].items() if value},
        "help": ",".join(draft["help"]),
        "lang": draft.get("language") or "",
        "v": VERSION,
    }
    try:
        assignment = read_assignment(urlencode(fields, errors="replace"))
    except Unreadable as error:
        raise Unreadable(stated(str(error))) from None
    tasks = []
    for task in assignment.tasks:
        remark = yield from _remark(task, assignment.rules)
        tasks.append({"word": task.word, "title": assignment.title_of(task), **remark})
    link = f"{page}#{assignment.link_query}"
    return {
        "query": assignment.link_query,
        "terms": assignment.terms,
        "tasks": tasks,
        "link": link,
        "qr": qr_picture(link),
    }


def pick_deals(count: int, grade: str | None, theme: str | None, rules: Json) -> Steps[list[str]]:
    """Gives none if `stop_picking` comes first."""
    global _picking
    _picking = steps = picking_steps(count, grade, theme, Rules(**rules), random.SystemRandom())
    with closing(steps):
        while _picking is steps:
            try:
                yield next(steps)
            except StopIteration as done:
                return list(map(str, done.value))
    return []


def stop_picking() -> None:
    global _picking
    _picking = None


def pick_puzzles(
    count: int, theme: str | None, level: str | None, draw: int, taken: Iterable[str]
) -> list[str]:
    names = sorted({problem.name for problem in puzzles(theme, draw, level)} - set(taken))
    if not names:
        raise ValueError(
            tr("There are no more such puzzles in Draw {draw}. Try any level.", draw=draw)
        )
    return random.SystemRandom().sample(names, min(count, len(names)))


def _word_in(typed: str) -> str:
    """A teacher may paste the link to a deal or a puzzle."""
    parts = urlsplit(typed if "?" in typed or "#" in typed else "")
    asked = dict(parse_qsl(f"{parts.query}&{parts.fragment}"))
    return asked.get("puzzle") or asked.get("deal") or typed.removeprefix("#")


def _remark(task: AssignedTask, rules: Rules) -> Steps[dict[str, Any]]:
    if task.kind == "puzzle":
        problem = puzzle(task.name)
        theme = problem.theme.label if problem.theme else tr_in("of a puzzle", "Your own")
        return {"remark": facts(theme, _LEVELS[problem.level], Rules(draw=problem.draw).words)}
    if task.kind == "lesson":
        return {"remark": ""}
    if (task, rules) not in _verdicts:
        start = Deal.numbered(int(task.name)).position(rules)
        _verdicts[task, rules] = yield from verdict_steps(start, _NODES)
    verdict = _verdicts[task, rules]
    return {"remark": _REMARKS[verdict], "warning": verdict == "lost"}
