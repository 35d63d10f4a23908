"""`Review`: the widget that looks back on a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import traitlets

from ..analysis.findings import GameReview
from ..analysis.review import review
from ..klondike import Game
from ..scenes.help import KINDS_OF_HELP, checked_names
from ..scenes.review import ReviewRetryScene, ReviewScene
from ..scenes.stage import Stage
from ..trainer.examples import Example
from .base import SceneWidget
from .replay import game_in


class Review(SceneWidget):
    """Where a game was lost, how its chances went, and its mistakes, each with a second try.

    Args:
        game: A `Game` or its record; or an example from `insights`, which opens in Retry.
        help, height, layout: As for `Replay`.

    Attributes:
        done: A read-only trait: whether the review, which fills in in the background, is whole.
        result, wait(): The `GameReview` so far, or None before the verdict; and the whole of it.
    """

    done = traitlets.Bool(False, read_only=True).tag(sync=True)

    def __init__(
        self,
        game: Game | str | Example,
        *,
        help: Iterable[str] = KINDS_OF_HELP,
        height: int | None = None,
        layout: Any = None,
    ) -> None:
        finding = game.finding if isinstance(game, Example) else None
        game = game.game if isinstance(game, Example) else game_in(game, "A review")
        help = checked_names("help", help, KINDS_OF_HELP)
        stage = Stage(self, height)
        # The search starts with the scene, and must not report before the widget is open.
        with stage.changing():
            self._scene = ReviewScene(stage, game, help)
            self._start(stage, self._scene, **({} if layout is None else {"layout": layout}))
            if finding:
                stage.open(ReviewRetryScene(self._scene, finding))

    @property
    def result(self) -> GameReview | None:
        """The review as far as it has got; None until there is a verdict."""
        return self._scene.result

    def wait(self) -> GameReview:
        """The finished review."""
        scene = self._scene
        if scene.result is None or not scene.done:
            # Working here, and not blocking on the runner, is safe from any thread or observer.
            scene.close()
            result = review(scene.game)
            with self._stage.changing():
                scene.take(result)
            return result
        return scene.result

    def __repr__(self) -> str:
        return f"<Review: {self._scene.game.summary}>"

    def _update_traits(self) -> None:
        self.set_trait("done", self._scene.done)
