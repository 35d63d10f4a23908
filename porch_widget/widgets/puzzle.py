"""`Puzzle`: the widget that sets one decision, and explains each try."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, get_args

import traitlets

from .. import puzzles
from ..advice.judging import Judgement
from ..klondike import Move
from ..klondike.rules import require_choice
from ..puzzles import Problem, Theme
from ..scenes.attempt import Status
from ..scenes.messages import Message
from ..scenes.practice import PracticeScene
from ..trainer.puzzle_session import Choice
from .base import SceneWidget


class Puzzle(SceneWidget):
    """A real position, and a move or a short plan to find in it.

    Args:
        puzzle: A name such as "rushed-home-1", which the rest of its theme follows; a code; a
            `Problem`; or a list of these. By default the puzzles suit the player's rating.
        theme, draw, level: Keep to puzzles of this kind, as for `puzzles.puzzles`.
        mistakes: Whether to take them from the player's own saved games.
        save, height, layout: As for `Table`.

    Attributes:
        status, tries: Read-only traits. `status` is "open", "right", "playable", "wrong" or
            "shown".
        problem: The `Problem` on the table.
        play(move), next(): Try a first move, which gives its `Judgement`; go on to the next puzzle.
    """

    status = traitlets.Enum(get_args(Status), "open", read_only=True).tag(sync=True)
    """How the try on the table was judged; "shown" once the answer is asked for."""
    tries = traitlets.Int(0, read_only=True).tag(sync=True)

    def __init__(
        self,
        puzzle: str | Problem | Sequence[str | Problem] | None = None,
        *,
        theme: str | None = None,
        draw: int | None = None,
        level: str | None = None,
        mistakes: bool = False,
        save: bool = True,
        height: int | None = None,
        layout: Any = None,
    ) -> None:
        require_choice("mistakes", mistakes, (True, False))
        require_choice("save", save, (True, False))
        if (puzzle is not None) + mistakes + ((theme, draw, level) != (None, None, None)) > 1:
            raise ValueError(
                "Give either a puzzle, or mistakes=True, or a theme, draw and level to choose by."
            )
        given = [] if puzzle is None else _starting_with(puzzle)
        # Picking one is what explains a choice that no stored puzzle fits.
        puzzles.pick_puzzle(theme, draw, level)
        choice = Choice(Theme(theme) if theme else None, draw, level, mistakes)
        stage, store = self._stage_with_store(height, save)
        with stage.changing():
            self._scene = PracticeScene(stage, store, choice, given, in_order=bool(theme))
        self._start(stage, self._scene, **({} if layout is None else {"layout": layout}))

    @property
    def problem(self) -> Problem:
        """The puzzle on the table, with its answer."""
        if self._scene.waiting:
            with self._stage.changing():
                self._scene.stop_waiting()
        return self._scene.problem

    def play(self, move: Move | str) -> Judgement:
        """Try a first move, in place of any earlier try. An illegal one raises `IllegalMove`."""
        problem = self.problem
        judgement = problem.judge(move)
        with self._stage.changing():
            self._come_back()
            if problem is self.problem:
                self._scene.play_out(Move(move), judgement)
        return judgement

    def next(self) -> None:
        """Go on to the next puzzle."""
        with self._stage.changing():
            self._come_back()
            self._scene.next()

    def __repr__(self) -> str:
        if self._scene.waiting:
            return "<Puzzle: none on the table yet>"
        problem = self.problem
        return f"<Puzzle {problem.name}: {problem.start.rules}, {problem.level}>"

    def _heard(self, message: Message) -> None:
        super()._heard(message)
        if message.type == "hello":
            self._scene.catch_up()

    def _come_back(self) -> None:
        if not self._stage.scenes:
            raise ValueError("This puzzle is closed.")
        self._stage.go_back(to=self._scene)

    def _update_traits(self) -> None:
        self.set_trait("tries", self._scene.tries)
        self.set_trait("status", self._scene.status)


def _starting_with(puzzle: str | Problem | Sequence[str | Problem]) -> list[Problem]:
    """A stored puzzle leads on to the rest of its theme, and a teacher's stands alone."""
    if isinstance(puzzle, list | tuple):
        if not puzzle:
            raise ValueError("That list has no puzzle in it: a game without a mistake gives none.")
        return list(map(_problem, puzzle))
    first = _problem(puzzle)
    theme = puzzles.puzzles(first.theme) if first.is_stored else []
    if first not in theme:
        return [first]
    place = theme.index(first)
    return theme[place:] + theme[:place]


def _problem(puzzle: Any) -> Problem:
    return puzzle if isinstance(puzzle, Problem) else puzzles.puzzle(puzzle)
