"""The stored puzzles: listing them, and picking one."""

import datetime
import random
from collections.abc import Collection
from functools import cache
from hashlib import blake2b
from pathlib import Path

from ..advice.habits import Theme
from ..klondike import Unreadable
from ..klondike.errors import quoted
from ..klondike.rules import require_choice
from ..text import tr
from .difficulty import LEVELS
from .listing import is_code, read_code, read_listings
from .problem import Problem

STORED = Path(__file__).with_name("puzzles.txt")


def puzzles(
    theme: str | None = None, draw: int | None = None, level: str | None = None
) -> list[Problem]:
    """The stored puzzles, the easy ones first.

    `theme` is a habit's name, `draw` 1 or 3, and `level` "easy", "medium" or "hard".
    """
    theme = theme.value if isinstance(theme, Theme) else theme
    require_choice("theme", theme, (None, *(known.value for known in Theme)))
    require_choice("draw", draw, (None, 1, 3))
    require_choice("level", level, (None, *LEVELS))
    return [
        problem
        for problem in _offered()
        if theme in (None, problem.theme)
        and draw in (None, problem.draw)
        and level in (None, problem.level)
    ]


def puzzle(name: str) -> Problem:
    """The stored puzzle of this name: its theme and a number, as in "rushed-home-1".

    It also opens the `code` of any other puzzle.
    """
    if isinstance(name, str) and is_code(name.strip()):
        return Problem.checked(*read_code(name.strip()))
    if not isinstance(name, str) or name not in _stored():
        raise Unreadable(
            tr(
                "There is no puzzle {name}. A name is a theme and a number, such as {example}.",
                name=quoted(name),
                example="rushed-home-1",
            )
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


def daily_puzzle(day: datetime.date) -> Problem:
    """The same for everyone. Each has its own lot, so adding or retiring one changes few days."""
    fitting = (one for one in _offered() if one.draw == 1 and one.level != "hard")
    return min(fitting, key=lambda one: blake2b(f"{day} {one.name}".encode()).digest())


@cache
def _stored() -> dict[str, Problem]:
    text = STORED.read_text(encoding="utf-8")
    return {one.name: Problem(one, is_stored=True) for one in read_listings(text)}


@cache
def _offered() -> list[Problem]:
    sound = (problem for problem in _stored().values() if problem.listing.standing == "ok")
    return sorted(sound, key=lambda problem: LEVELS.index(problem.level))
