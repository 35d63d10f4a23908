"""The stored puzzles: listing them, picking one, and the form in which they are kept."""

import json
import random
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from ..advice.habits import Theme
from ..klondike import Card, Deal, Move, Rules, Unreadable
from ..klondike.errors import quoted
from ..klondike.rules import require_choice
from .problem import LEVELS, Problem

FORMAT_VERSION = 1
FILE_NAME = "puzzles.json"


def puzzles(
    theme: str | None = None, draw: int | None = None, level: str | None = None
) -> list[Problem]:
    """The stored puzzles, or those of one theme, draw or level; the easy ones first."""
    theme = theme.value if isinstance(theme, Theme) else theme
    require_choice("theme", theme, (None, *(known.value for known in Theme)))
    require_choice("draw", draw, (None, 1, 3))
    require_choice("level", level, (None, *LEVELS))
    fitting = (
        problem
        for problem in _stored().values()
        if theme in (None, problem.theme)
        and draw in (None, problem.start.rules.draw)
        and level in (None, problem.level)
    )
    return sorted(fitting, key=lambda problem: LEVELS.index(problem.level))


def puzzle(name: str) -> Problem:
    """The stored puzzle of this name: its theme and a number, as in "rushed-home-1"."""
    if not isinstance(name, str) or name not in _stored():
        raise Unreadable(
            f"There is no puzzle {quoted(name)}. A name is a theme and a number, such as "
            "rushed-home-1; puzzles() lists them all."
        )
    return _stored()[name]


def pick_puzzle(
    theme: str | None = None,
    draw: int | None = None,
    level: str | None = None,
    skip: Collection[str] = (),
    rng: random.Random | None = None,
) -> Problem:
    """A puzzle at random: one not named in `skip`, as long as any such is left."""
    fitting = puzzles(theme, draw, level)
    if not fitting:
        asked = filter(None, (theme, f"Draw {draw}" if draw else None, level))
        raise ValueError(f"No stored puzzle is all of these: {', '.join(asked)}.")
    fresh = [problem for problem in fitting if problem.name not in skip]
    return (rng or random).choice(fresh or fitting)


@cache
def _stored() -> dict[str, Problem]:
    text = files(__package__).joinpath(FILE_NAME).read_text(encoding="utf-8")
    return {problem.name: problem for problem in read_puzzles(text)}


def read_puzzles(text: str) -> list[Problem]:
    """The puzzles in a file that `write_puzzles` made."""
    stored = json.loads(text)
    if stored["version"] != FORMAT_VERSION:
        raise Unreadable(f"These puzzles are in format {stored['version']}, not {FORMAT_VERSION}.")
    return [_from_entry(entry) for entry in stored["puzzles"]]


def write_puzzles(problems: Iterable[Problem]) -> str:
    """Puzzles from numbered deals, as the text of a file."""
    stored = {"version": FORMAT_VERSION, "puzzles": [_entry(problem) for problem in problems]}
    return json.dumps(stored, ensure_ascii=False, indent=1) + "\n"


_AS_THEY_ARE = ("name", "level", "question", "shows_stock", "cost", "why_right", "why_wrong")
_LINES = ("moves", "answer_line", "tempting_line")


def _entry(problem: Problem) -> dict[str, object]:
    assert problem.deal is not None
    return {
        **{field: getattr(problem, field) for field in _AS_THEY_ARE},
        "theme": problem.theme,
        "deal": problem.deal.number,
        "draw": problem.start.rules.draw,
        "passes": problem.start.rules.passes,
        "cards": " ".join(card.code for card in problem.cards),
        **{field: " ".join(map(str, getattr(problem, field))) for field in _LINES},
    }


def _from_entry(entry: dict[str, Any]) -> Problem:
    deal = Deal.numbered(entry["deal"])
    fields = {field: entry[field] for field in _AS_THEY_ARE}
    fields |= {field: tuple(map(Move, entry[field].split())) for field in _LINES}
    return Problem(
        theme=Theme(entry["theme"]),
        deal=deal,
        start=deal.position(Rules(entry["draw"], entry["passes"])),
        cards=tuple(map(Card, entry["cards"].split())),
        **fields,
    )
