"""The widget that holds a review on the dashboard's Review tab."""

from collections.abc import Callable, Sequence

from ...klondike import Game
from ...scenes.stage import Stage
from ...scenes.tab_review import TabReviewScene
from ...widgets.base import SceneWidget


class ReviewWidget(SceneWidget):
    def __init__(self, game: Game, help: Sequence[str], leave: Callable[[], None]) -> None:
        self.game = game
        stage = Stage(self)
        with stage.changing():
            self._start(stage, TabReviewScene(stage, game, help, leave))
