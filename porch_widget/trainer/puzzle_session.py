"""One sitting at the puzzles, and the choice of the next."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ..advice.habits import Theme
from ..puzzles import Problem, puzzles
from ..puzzles.drills import Drill
from ..storage import Store
from ..storage.checks import compact_json
from ..storage.rows import PICKER, Query
from ..text import sentences, tr
from .practice import Practice

RUN = 10
"""How many exercises make one run at a habit."""

_EASY_DRILLS_FIRST = 20
_DRAW_KEY = f"{PICKER}puzzles"
_EASIER_BY = 70
"""A puzzle this far below a player's rating is solved three times in five."""
_WITHIN = 250
_NEAREST = 12
_WEAKNESS_SHARE = 0.4


class Choice(NamedTuple):
    """What the player asked for. None leaves it to the trainer."""

    theme: Theme | None = None
    draw: int | None = None
    level: str | None = None
    mistakes: bool = False


async def chosen_draw(store: Store) -> int | None:
    """The draw last picked, which may be either; or else the one that the player last played."""
    row = (await store.backend.read(Query((_DRAW_KEY,)))).get(_DRAW_KEY)
    for draw in (1, 3, None):
        if row == _draw_row(draw):
            return draw
    latest = await store.history(1)
    return latest[0].draw if latest else (await store.settings()).draw


def remember_draw(store: Store, draw: int | None) -> None:
    store.save_choices({_DRAW_KEY: _draw_row(draw)})


def _draw_row(draw: int | None) -> str:
    return compact_json({"version": 1, "draw": draw})


def next_drill(drills: Sequence[Drill], practice: Practice, lot: random.Random) -> Drill:
    """Either answer is as likely. New ones come first, and the easy ones of those at the start."""
    tried = sum(practice.last_tried(drill.name) is not None for drill in drills)
    is_sound = lot.random() < 0.5

    def turn(drill: Drill) -> tuple[int, bool, bool, float]:
        is_for_later = tried < _EASY_DRILLS_FIRST and not drill.is_easy
        last = practice.last_tried(drill.name) or 0
        return (
            bool(last),
            drill.is_sound != is_sound,
            is_for_later and not last,
            last or lot.random(),
        )

    return min(drills, key=turn)


def run_in_words(results: Sequence[bool], theme: Theme) -> str:
    score = tr(
        "You got {right} of {total} right first time.", right=sum(results), total=len(results)
    )
    return sentences(score, theme.habit.rule)


class PuzzleSession:
    def __init__(self, lot: random.Random | None = None) -> None:
        self.practice = Practice()
        self.costliest_habit: Theme | None = None
        """In the player's games."""
        self._lot = lot or random.SystemRandom()
        self._shown: dict[str, int] = {}
        """When each puzzle was last shown, counting puzzles."""
        self._count = 0
        self._skipped: set[str] = set()
        self._last_was_a_return = False

    def shown(self, name: str) -> None:
        self._count += 1
        self._shown[name] = self._count
        self._skipped.add(name)

    def tried(self, name: str) -> None:
        self._skipped.discard(name)

    def next_puzzle(self, choice: Choice) -> Problem:
        """A failure that is due, or else a new puzzle that suits. The choice must fit some."""
        fitting = {one.name: one for one in puzzles(choice.theme, choice.draw, choice.level)}
        new = [problem for name, problem in fitting.items() if self._is_new(name)]
        if name := self._returning(list(fitting), has_others=bool(new)):
            return fitting[name]
        if not new:
            return fitting[min(fitting, key=self._recency)]
        if not self.practice.tried and not self._shown:
            return next((one for one in new if one.theme is self.costliest_habit), new[0])
        return self._suited(new)

    def next_mistake(self, names: Sequence[str], more_to_come: bool) -> str | None:
        """Of the player's own mistakes, newest first. None if it is better to look for more."""
        unsolved = [name for name in names if not self.practice.has_solved(name)]
        new = [name for name in unsolved if self._is_new(name)]
        if name := self._returning(unsolved, has_others=bool(new) or more_to_come):
            return name
        if new or more_to_come:
            return next(iter(new), None)
        return min(unsolved, key=self._recency, default=None)

    def _is_new(self, name: str) -> bool:
        return name not in self._shown and self.practice.last_tried(name) is None

    def _recency(self, name: str) -> tuple[int, int]:
        return self._shown.get(name, 0), self.practice.last_tried(name) or 0

    def _returning(self, names: Sequence[str], has_others: bool) -> str | None:
        """Failures take turns with new puzzles, lest a bad day be followed by nothing else."""
        wanted = set(names) - self._skipped
        due = next((name for name in self.practice.due() if name in wanted), None)
        self._last_was_a_return = bool(due) and not (self._last_was_a_return and has_others)
        return due if self._last_was_a_return else None

    def _suited(self, problems: list[Problem]) -> Problem:
        """The theme is drawn first, so that one with many puzzles does not crowd out the rest."""
        aim = self.practice.rating - _EASIER_BY
        by_theme: dict[str | None, list[Problem]] = {}
        problems = sorted(problems, key=lambda problem: abs(problem.rating - aim))
        reach = abs(problems[0].rating - aim) + _WITHIN
        for problem in problems:
            by_theme.setdefault(problem.theme, []).append(problem)
        near = {
            theme: [one for one in own[:_NEAREST] if abs(one.rating - aim) <= reach]
            for theme, own in by_theme.items()
        }
        weaknesses = (self.costliest_habit, self.practice.weakest_theme)
        weak = [theme for theme in weaknesses if theme and theme in by_theme]
        if weak and (not self._shown or self._lot.random() < _WEAKNESS_SHARE):
            theme = self._lot.choice(weak)
            return self._lot.choice(near[theme] or by_theme[theme][:1])
        return self._lot.choice(self._lot.choice([own for own in near.values() if own]))
