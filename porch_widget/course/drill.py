"""`Drill`: a small task on a live table, which answers every move."""

from __future__ import annotations

from typing import get_args

import traitlets

from ..klondike import Move
from ..scenes.drill import DrillScene, Progress, Task
from ..widgets.base import SceneWidget


class Drill(SceneWidget):
    """A table with a task. Its game is not saved, and counts towards no statistics."""

    status = traitlets.Enum(get_args(Progress), "open", read_only=True).tag(sync=True)

    def __init__(self, task: Task, *, height: int | None = None) -> None:
        stage, _ = self._stage_with_store(height, save=True)
        self._scene = DrillScene(stage, task)
        self._start(stage, self._scene)

    def play(self, move: Move | str) -> None:
        """Play a move, as if by hand. An illegal one raises `IllegalMove`."""
        with self._stage.changing():
            self._scene.play(move)

    def __repr__(self) -> str:
        return f"<Drill: {self._scene.task.name}>"

    def _update_traits(self) -> None:
        self.set_trait("status", self._scene.progress)
