"""`Puzzle`: the widget that sets one decision, and explains each try."""

from __future__ import annotations

import random
from typing import Any, get_args

import traitlets

from .. import puzzles
from ..analysis.findings import Judgement
from ..klondike import Move
from ..puzzles import Problem
from ..scenes.attempt import Status
from ..scenes.puzzle import PuzzleScene
from ..scenes.stage import Stage
from .base import SceneWidget


class Puzzle(SceneWidget):
    """A real position, and one move to find in it.

    `puzzle` is a name such as "rushed-home-1", or a `Problem` from `puzzles.make_puzzle`. Without
    one, `theme`, `draw` and `level` choose among the stored puzzles: a theme's come easiest
    first, and others at random.
    """

    status = traitlets.Enum(get_args(Status), "open", read_only=True).tag(sync=True)
    """How the try on the table was judged; "shown" once the answer is asked for."""
    tries = traitlets.Int(0, read_only=True).tag(sync=True)

    def __init__(
        self,
        puzzle: str | Problem | None = None,
        *,
        theme: str | None = None,
        draw: int | None = None,
        level: str | None = None,
        height: int | None = None,
        layout: Any = None,
    ) -> None:
        if puzzle is None:
            problems = _chosen(theme, draw, level)
        elif (theme, draw, level) == (None, None, None):
            problems = _starting_with(puzzle)
        else:
            raise ValueError("Give either a puzzle, or a theme, draw and level to choose one by.")
        stage = Stage(self, height)
        self._scene = PuzzleScene(stage, problems)
        self._start(stage, self._scene, **({} if layout is None else {"layout": layout}))

    @property
    def problem(self) -> Problem:
        """The puzzle on the table, with its answer."""
        return self._scene.problem

    def play(self, move: Move | str) -> Judgement:
        """Try a move, in place of any earlier try. An illegal one raises `IllegalMove`."""
        problem = self.problem
        judgement = problem.judge(move)
        with self._stage.changing():
            self._come_back()
            if problem is self.problem:
                self._scene.attempt(Move(move))
                self._scene.judged(judgement)
        return judgement

    def next(self) -> None:
        """Go on to the next puzzle."""
        with self._stage.changing():
            self._come_back()
            self._scene.next()

    def __repr__(self) -> str:
        problem = self.problem
        return f"<Puzzle {problem.name}: {problem.start.rules}, {problem.level}>"

    def _come_back(self) -> None:
        if not self._stage.scenes:
            raise ValueError("This puzzle is closed.")
        self._stage.go_back(to=self._scene)

    def _update_traits(self) -> None:
        self.set_trait("tries", self._scene.tries)
        self.set_trait("status", self._scene.status)


def _chosen(theme: str | None, draw: int | None, level: str | None) -> list[Problem]:
    # Picking one is what explains a choice that no stored puzzle fits.
    problems = puzzles.puzzles(theme, draw, level) or [puzzles.pick_puzzle(theme, draw, level)]
    return problems if theme else random.sample(problems, len(problems))


def _starting_with(puzzle: str | Problem) -> list[Problem]:
    """A stored puzzle leads on to the rest of its theme, and a teacher's stands alone."""
    first = puzzle if isinstance(puzzle, Problem) else puzzles.puzzle(puzzle)
    theme = puzzles.puzzles(first.theme) if first.theme else []
    if first not in theme:
        return [first]
    place = theme.index(first)
    return theme[place:] + theme[:place]
