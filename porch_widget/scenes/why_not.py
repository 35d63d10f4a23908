"""The scene in which a player asks about moves, by making them without their being played."""

from __future__ import annotations

from ..advice.judging import Judgement, judge_steps
from ..klondike import Move
from ..protocol import ScenePart
from ..text import tr
from .messages import Message
from .played import Played
from .runner import Job
from .snapshot import Note, action, move_in
from .stage import Handlers, Scene
from .verdicts import play_button, verdict_note
from .wording import why_nowhere

_QUESTION = tr("Make the move that you have in mind. It will be judged, and not played.")


class WhyNotScene(Scene):
    """The cards stay as they are, so that no question turns one up."""

    def __init__(self, game_scene: Played) -> None:
        super().__init__(game_scene.stage)
        self.dealing = game_scene.dealing
        self._scene, self._position = game_scene, game_scene.game.position
        self._move: Move | None = None
        self._job: Job | None = None
        self.tell(Note(_QUESTION, tr("Why not…?")))

    def handlers(self) -> Handlers:
        view = self._scene.game.view
        return {
            "move": self._ask_about_a_card,
            "turn": lambda _: self._ask(Move.TURN),
            "nowhere": lambda asked: self.tell(
                Note(why_nowhere(view, asked.card()), tone="refusal")
            ),
            "follow": lambda _: self._play(),
        }

    def snapshot(self) -> ScenePart:
        table = self._scene.snapshot()
        return {
            "dealing": self.dealing,
            "board": table["board"],
            "landings": table.get("landings"),
            "seen": table.get("seen"),
            "facts": [tr("Asking about moves"), *table["facts"]],
            "buttons": [action(tr("Back to the game"), "back")],
            "keys": {"p": {"type": "follow"}, "w": {"type": "back"}, "Escape": {"type": "back"}},
        }

    def picture(self) -> str:
        return self._scene.picture()

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _ask_about_a_card(self, message: Message) -> None:
        self._ask(move_in(message))

    def _ask(self, move: Move) -> None:
        self.close()
        self._move, self._position = None, self._scene.game.position
        steps = judge_steps(self._scene.game.memory, move)
        self._scene.count_help("coach")
        self.note = Note(tr("Looking at that move…"), tone="thinking", move=move)
        self._job = self.stage.think(steps, lambda judged: self._answer(move, judged))

    def _answer(self, move: Move, judged: Judgement) -> None:
        self._move = move
        self.tell(verdict_note(judged, [play_button(judged)], move))

    def _play(self) -> None:
        # A program may have moved the cards meanwhile.
        if self._move and self._scene.game.position is self._position:
            self.stage.go_back()
            self._scene.play(self._move, is_advised=True)
