"""`Review`: the widget that looks back on a game."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import traitlets

from ..analysis.findings import GameReview
from ..analysis.review import review
from ..klondike import Game
from ..klondike.rules import require_choice
from ..scenes.help import KINDS_OF_HELP, checked_names
from ..scenes.review import LineReview, ReviewRetryScene
from ..scenes.study import StudyScene, study_of
from ..trainer.examples import Example
from .base import SceneWidget
from .live_traits import Live
from .replay_arguments import checked_step, game_in


class Review(SceneWidget):
    """The study board, with where a game was lost, how its chances went, and its mistakes.

    Args:
        game: A `Game` or its record; or an example from `insights`, which opens in Retry.
        save, help, height, layout: As for `Replay`.

    Attributes:
        done: A read-only trait: whether the review, which fills in in the background, is whole.
        at: As for `Replay`.
        result, wait(): The `GameReview` so far, or None before the verdict; and the whole of it.
    """

    done = traitlets.Bool(False, read_only=True).tag(sync=True)
    at = Live(lambda self: self._scene.step, lambda self, move: self._set_step(move))
    _result: GameReview | None = None

    def __init__(
        self,
        game: Game | str | Example,
        *,
        save: bool = True,
        help: Iterable[str] = KINDS_OF_HELP,
        height: int | None = None,
        layout: Any = None,
    ) -> None:
        finding = game.finding if isinstance(game, Example) else None
        game = game.game if isinstance(game, Example) else game_in(game, "A review")
        help = checked_names("help", help, KINDS_OF_HELP)
        require_choice("save", save, (True, False))
        stage, _ = self._stage_with_store(height, save)
        self._game = game.copy()
        # The search starts with the scene, and must not report before the widget is open.
        with stage.changing():
            self._scene = StudyScene(stage, study_of(game, reviewed=True), help)
            self._scene.is_followed = True
            self._start(stage, self._scene, **({} if layout is None else {"layout": layout}))
            if finding and self._scene.review:
                stage.open(ReviewRetryScene(self._scene.review, finding))

    @property
    def result(self) -> GameReview | None:
        """The review as far as it has got; None until there is a verdict."""
        self._note_result()
        return self._result

    def wait(self) -> GameReview:
        """The finished review."""
        if (result := self.result) is None or not result.done:
            # Working here, and not blocking on the runner, is safe from any thread or observer.
            if under_way := self._review():
                under_way.close()
            result = review(self._game)
            with self._stage.changing():
                self._result = result
                if under_way:
                    under_way.take(result)
        return result

    def __repr__(self) -> str:
        return f"<Review: {self._game.summary}>"

    def _set_step(self, move: int) -> None:
        with self._stage.changing():
            if move != self.at:
                self._scene.go_to_step(checked_step("at", move, self._scene.study.root.end.depth))

    def _review(self) -> LineReview | None:
        """The board's, unless the player has had another line reviewed there."""
        own = self._scene.review
        return own if own and own.game.moves == self._game.moves else None

    def _note_result(self) -> None:
        own = self._review()
        if own and own.result and not (self._result and self._result.done):
            self._result = replace(own.result, game=self._game)

    def _update_traits(self) -> None:
        self.set_trait("done", bool(self.result and self.result.done))
