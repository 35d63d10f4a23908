"""The chance of winning, for a program that follows a table. To tell it counts as the coach."""

from __future__ import annotations

import math

from ..klondike import Position
from ..solver.steps import Steps, run_to_end
from .play import PlayScene
from .runner import Job


class ChanceMeter:
    def __init__(self, scene: PlayScene) -> None:
        self._scene = scene
        self._position: Position | None = None
        self._chance: float | None = None
        self._job: Job | None = None

    def work_out(self) -> float | None:
        """At once. None at a table without the coach."""
        if self._is_wanted():
            with self._scene.stage.changing():
                self._tell(run_to_end(self._steps()))
        return self._chance

    def so_far(self) -> float | None:
        """NaN until it has been worked out in the background, which this begins."""
        if not self._is_wanted():
            return self._chance
        self._job = self._job or self._scene.stage.think(self._steps(), self._tell)
        return math.nan

    def forget(self) -> None:
        if self._job:
            self._job.cancel()
        self._position = self._chance = self._job = None

    def _is_wanted(self) -> bool:
        position, is_allowed = self._scene.game.position, "coach" in self._scene.helper.allowed
        if position is not self._position or not is_allowed:
            self.forget()
            self._position = position
        if is_allowed and self._scene.status != "playing":
            self._chance = float(self._scene.game.won)
        return is_allowed and self._chance is None

    def _steps(self) -> Steps[float]:
        from ..advice.coaching import chance_steps

        return chance_steps(self._scene.game.memory)

    def _tell(self, chance: float) -> None:
        if self._job:
            self._job.cancel()
        self._chance, self._job = chance, None
        self._scene.count_help("coach")
