"""The table on a student's page, which shows a scene of `scenes/set_work.py`."""

from collections.abc import Callable

from ...scenes.messages import Message
from ...scenes.stage import Scene, Stage
from ...storage import open_store
from ...storage.coroutines import start
from ...storage.store import Opening
from ...widgets.base import SceneWidget


class TaskTable(SceneWidget):
    """Looks as the student's own table does, but saves nothing among their own games."""

    def __init__(self, scene_on: Callable[[Stage], Scene]) -> None:
        stage = Stage(self)
        self._store = open_store(lambda request: self.send({"type": "storage", "body": request}))
        stage.extras["browserStore"] = self._store.backend.in_browser
        self.scene = scene_on(stage)
        self._start(stage, self.scene)
        with stage.changing():
            start(self._store.open(), self._take_settings)

    def _take_settings(self, opening: Opening) -> None:
        self._stage.settings = opening.settings

    def _heard(self, message: Message) -> None:
        if message.type == "storage":
            self._store.backend.receive(message.get("body"))

    def close(self) -> None:
        self._store.backend.close()
        super().close()
