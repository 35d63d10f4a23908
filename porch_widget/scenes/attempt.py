"""A scene in which one move is tried and judged. Puzzles and a review's retries are built on it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from ..klondike import Card, Game, IllegalMove, Move
from ..klondike.pictures import picture_html
from ..protocol import Action, ScenePart, Tone
from ..solver.steps import Steps
from ..text import full_stop, joined, sentences, tr, tr_in
from .messages import Message
from .runner import Job
from .snapshot import (
    Note,
    action,
    board_showing,
    landings_of,
    move_in,
)
from .stage import Handlers, Scene, Stage
from .wording import what_happened, why_nowhere

if TYPE_CHECKING:
    from ..advice.judging import Judgement

Status = Literal["open", "right", "playable", "wrong", "shown"]

_VERDICTS: dict[str, tuple[str, Tone]] = {
    "right": (tr_in("a verdict", "Right!"), "good"),
    "playable": (tr("Playable, but there is better"), "plain"),
    "wrong": (tr("Not that one"), "warning"),
}


class AttemptScene(Scene):
    """Subclasses `pose` a question, and say how a try is judged and what the answer is."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.dealing = stage.dealing
        self.status: Status = "open"
        self.unknown: frozenset[Card] = frozenset()
        """Cards that only stand in for others, and so are never shown."""
        self._job: Job | None = None

    def judge_steps(self, move: Move) -> Steps[Judgement]:
        raise NotImplementedError

    def facts(self) -> list[str]:
        raise NotImplementedError

    def ways_on(self) -> dict[str, Action]:
        """The buttons after "Try again", by their keys."""
        raise NotImplementedError

    def explore(self, moves: Sequence[Move]) -> None:
        """Go to the study board, where the right try stands, and play these moves there."""
        raise NotImplementedError

    def goes_on(self, move: Move) -> bool:
        """Whether the move just attempted is a step of a longer answer, and so needs no judge."""
        return False

    def pose(self, game: Game, question: Note, answer: Note, shown: Sequence[Card] = ()) -> None:
        """Ask about the position in `game`, where the hidden cards in `shown` can be read."""
        self.game, self.question, self._answer, self._shown = game, question, answer, shown
        self.tries = 0
        self.answered = False
        """Whether the answer has been found or shown."""
        self.ask()

    def ask(self) -> None:
        """Take back the try, if there is one, and ask again."""
        self._stand_at(self.game, "open")
        self.tell(self.question)

    def attempt(self, move: Move) -> None:
        """Show the move on the table. An illegal one raises `IllegalMove`, and is no try."""
        tried = self.game.copy()
        tried.play(move)
        self._stand_at(tried, "open")
        self.stage.say(what_happened(self.game.view, move, tried.view, self.unknown))

    def judged(self, judgement: Judgement) -> None:
        self.status = judgement.outcome
        self.tries += 1
        self.answered |= judgement.accepted
        title, tone = _VERDICTS[judgement.outcome]
        cards = self._answer.cards if judgement.accepted else ()
        self.tell(Note(judgement.text, title, tone, cards=cards))

    def tell(self, note: Note) -> None:
        # A refusal takes the question's place on the bench, so it has to repeat it.
        if note.tone == "refusal" and self.standing is self.game:
            note = Note(sentences(note.text, self.question.text), tone="refusal")
        super().tell(note)

    def handlers(self) -> Handlers:
        return {
            "move": self._move,
            "turn": lambda _: self._try(Move.TURN),
            "nowhere": lambda message: self._refuse(why_nowhere(self.game.view, message.card())),
            "again": lambda _: self.ask(),
            "answer": lambda _: self.show_answer(),
        }

    def snapshot(self) -> ScenePart:
        board = board_showing(self.standing.position, self._shown, self.unknown)
        waiting = self.standing is self.game
        buttons = {"u": action(tr("Try again"), "again", dim=waiting), **self.ways_on()}
        return {
            "dealing": self.dealing,
            "board": board,
            "landings": landings_of(self.standing.view, board) if self._takes_moves else None,
            "facts": self.facts(),
            "buttons": list(buttons.values()),
            "keys": {key: button["intent"] for key, button in buttons.items()},
            "trial": True,
            "showsStock": bool(self._shown),
        }

    def picture(self) -> str:
        caption = sentences(full_stop(joined(" · ", self.facts())), self.question.text)
        return picture_html(self.game.view, caption=caption)

    def close(self) -> None:
        self.stop_thinking()

    def stop_thinking(self) -> None:
        if self._job:
            self._job.cancel()

    @property
    def _takes_moves(self) -> bool:
        view = self.standing.view
        shows_a_stand_in = not self.unknown.isdisjoint(sum(view.face_up, view.waste))
        return self.standing is self.game or (self.status == "right" and not shows_a_stand_in)

    def _stand_at(self, game: Game, status: Status) -> None:
        self.stop_thinking()
        self.standing, self.status = game, status
        self.stage.cards_moved()

    def _move(self, message: Message) -> None:
        self._try(move_in(message))

    def _try(self, move: Move) -> None:
        if self.status == "right" and self._takes_moves:
            self.standing.position.play(move)
            self.explore([move])
        # A second move may have been sent before the page knew that the first had ended the try.
        if self.standing is not self.game:
            return
        try:
            self.attempt(move)
        except IllegalMove as error:
            self._refuse(str(error))
            return
        if not self.goes_on(move):
            self.note = Note(tr("Looking at your move…"), tone="thinking")
            self._job = self.stage.think(self.judge_steps(move), self.judged)

    def _refuse(self, why: str) -> None:
        if self.standing is self.game:
            self.tell(Note(why, tone="refusal"))

    def show_answer(self) -> None:
        self._stand_at(self.game, "shown")
        self.answered = True
        self.tell(self._answer)
