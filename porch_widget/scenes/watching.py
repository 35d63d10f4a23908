"""The judge's word on moves that have been made: when it is asked for, or as the game goes on."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..advice.terms import can_be_undone
from ..klondike import IllegalMove
from ..protocol import Action
from ..text import tr
from .help import Helper
from .messages import Message
from .played import Played
from .runner import Job
from .snapshot import Note, action
from .stage import Handlers
from .verdicts import verdict_note
from .wording import took_back

if TYPE_CHECKING:
    from ..advice.judging import Judgement

_MOST_WAITING = 3
"""A word about a move further back than this would only puzzle a quick player."""


class Watcher:
    """Coach me as I play, and the pointing out of mistakes. Each judges what could be seen then."""

    def __init__(self, scene: Played, helper: Helper, points_out_mistakes: bool) -> None:
        self.chosen: bool | None = None
        """Overrules the setting, for this scene alone."""
        self._scene, self._helper = scene, helper
        self.points_out_mistakes = points_out_mistakes
        self._jobs: dict[int, Job] = {}

    @property
    def on(self) -> bool:
        by_setting = self._scene.stage.settings.coach_me and "coach" in self._helper.allowed
        return by_setting if self.chosen is None else self.chosen

    def handlers(self) -> Handlers:
        return {"judge-last": lambda _: self._judge_last(), "take-back": self._take_back}

    def switch(self) -> None:
        self.chosen = not self.on
        on = tr("The coach will speak up when a move clearly costs you. That counts as help.")
        self._scene.tell(Note(on if self.on else tr("The coach will keep quiet."), tr("Coach me")))

    def watch(self, is_advised: bool) -> None:
        """Look at the move just made, unless the player was told to make it."""
        scene, game = self._scene, self._scene.game
        # Silence tells the player something too.
        if self.on and not game.help_used.coach:
            scene.count_help("coach")
        if is_advised or not (self.on or self.points_out_mistakes):
            return
        memory, move = next(game.decisions(game.move_count - 1))
        view = memory.view
        may_cost = self.on and len(view.legal_moves()) > 1 and not can_be_undone(view, move)
        if may_cost or self._breaks_a_habit():
            self._judge(self._speak_up)

    def forget(self, from_move: int = 0) -> None:
        """Drop what is being worked out about these moves."""
        for index in [index for index in self._jobs if index >= from_move]:
            self._jobs.pop(index).cancel()

    def _breaks_a_habit(self) -> bool:
        from ..advice.mistakes import latest_mistake

        return self.points_out_mistakes and latest_mistake(self._scene.game) is not None

    def _judge_last(self) -> None:
        scene = self._scene
        if not scene.game.move_count:
            raise IllegalMove(tr("No move has been made yet."))
        self._helper.count("coach", "coach")
        scene.note = Note(tr("Looking at your move…"), tone="thinking")
        self._judge(self._answer)

    def _judge(self, done: Callable[[int, Judgement], None]) -> None:
        from ..advice.judging import judge_steps

        game = self._scene.game
        index, moves = game.move_count - 1, game.moves
        self.forget(index)
        for old in [old for old in self._jobs if old <= index - _MOST_WAITING]:
            self._jobs.pop(old).cancel()

        def judged(judgement: Judgement) -> None:
            del self._jobs[index]
            if self._scene.game.moves[: len(moves)] == moves:
                done(index, judgement)

        self._jobs[index] = self._scene.stage.think(
            judge_steps(*next(game.decisions(index))), judged
        )

    def _speak_up(self, index: int, judged: Judgement) -> None:
        is_costly = self.on and judged.outcome == "wrong"
        if self._scene.game.won or not (is_costly or (self.points_out_mistakes and judged.breaks)):
            return
        if is_costly:
            self._scene.count_help("coach")
        self._answer(index, judged)

    def _answer(self, index: int, judged: Judgement) -> None:
        scene = self._scene
        offers: list[Action] = []
        if scene.may_undo and not judged.accepted:
            offers.append(action(tr("Take it back"), "take-back", index=index))
        is_latest = index == scene.game.move_count - 1
        scene.tell(verdict_note(judged, offers, number=None if is_latest else index + 1))

    def _take_back(self, message: Message) -> None:
        scene = self._scene
        # The second of two presses finds the move gone.
        if (index := message.integer("index", 0, 2**31)) < scene.game.move_count:
            move = scene.game.moves[index]
            scene.undo_to(index)
            scene.stage.say(took_back(scene.game.view.describe(move)))
