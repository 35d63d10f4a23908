"""A review on the dashboard's Review tab, whose bench has a way on to the next game."""

from collections.abc import Callable, Sequence

from ..klondike import Game
from .review import ReviewScene
from .snapshot import Json, action
from .stage import Handlers, Stage


class TabReviewScene(ReviewScene):
    def __init__(
        self, stage: Stage, game: Game, help: Sequence[str], leave: Callable[[], None]
    ) -> None:
        super().__init__(stage, game, help)
        self._leave = leave

    def handlers(self) -> Handlers:
        return {**super().handlers(), "leave": lambda _: self.stage.afterwards(self._leave)}

    def snapshot(self) -> Json:
        snapshot = super().snapshot()
        return {**snapshot, "buttons": [*snapshot["buttons"], action("Another game", "leave")]}
