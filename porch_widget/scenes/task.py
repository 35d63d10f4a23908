"""The scene of a lesson's task: a live table, which answers every move."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..klondike import Move
from ..klondike.pictures import cards_html, picture_html
from ..protocol import Action, Banner, ScenePart
from ..puzzles.tasks import Brief
from ..text import ENGLISH, in_language, sentences, tr, tr_in
from .exercise import FirstAnswer, Progress
from .messages import Message
from .play import PlayScene
from .runner import Job
from .snapshot import Note, action
from .stage import Handlers, Stage
from .wording import move_sentence

if TYPE_CHECKING:
    from ..advice.judging import Judgement

_WRONG = tr("Not that one")
_ASTRAY = tr("That is allowed, but the task is not done")
_ANOTHER = tr("Nothing is wrong with that move, but this task is about another.")


class TaskScene(PlayScene):
    def __init__(self, stage: Stage, brief: Brief, seen_cards: bool) -> None:
        super().__init__(stage, brief.start.copy(), help=())
        self.brief, self.seen.chosen = brief, seen_cards
        self.progress: Progress = "open"
        self.first_answer: FirstAnswer | None = None
        self._done_at = 0
        self._job: Job | None = None
        self._respond()

    def play(self, move: Move | str, is_advised: bool = False) -> None:
        """In place of a wrong move, if the last was one."""
        if self.progress == "wrong":
            self.game.after(self.game.move_count - 1).play(move)
            self.undo()
        super().play(move)

    def changed(self) -> None:
        self.progress = self._assessed()
        super().changed()
        self._respond()

    def undo(self) -> None:
        if self.game.move_count:
            super().undo()

    def tell(self, note: Note) -> None:
        # A refusal takes the task's place on the bench, so it has to repeat it.
        if note.tone == "refusal" and self.progress != "right":
            note = Note(sentences(note.text, self.brief.question), tone="refusal")
        super().tell(note)

    def name(self) -> str:
        return tr("Exercise")

    def buttons(self) -> list[Action]:
        untouched = not self.game.move_count
        return [
            action(
                tr("Try again") if self.progress == "wrong" else tr("Undo"), "undo", dim=untouched
            ),
            *[action(tr("Show me"), "hint")] * bool(self.brief.line),
            action(tr("Start again"), "again", dim=untouched),
        ]

    def offers_at_end(self) -> list[Action]:
        return [action(tr("Start again"), "again")]

    def handlers(self) -> Handlers:
        handlers: Handlers = {**super().handlers(), "again": lambda _: self.undo_to(0)}
        del handlers["safe-home"]
        if self.brief.line:
            handlers["hint"] = self._show_next_move
        if self.progress == "wrong":
            # A second move may have been sent before the page knew that the first was wrong.
            del handlers["move"], handlers["turn"], handlers["nowhere"]
        return handlers

    def snapshot(self) -> ScenePart:
        snapshot = super().snapshot()
        return {**snapshot, "landings": None} if self.progress == "wrong" else snapshot

    def picture(self) -> str:
        start = self.brief.start
        caption = tr("Your task: {question}", question=self.brief.question)
        table = picture_html(start.view, caption=caption)
        memory = start.memory
        if not (self.seen.on and memory.has_seen_stock):
            return table
        cards = filter(None, memory.waste + memory.stock)
        caption = tr("The waste from its bottom, and then the stock")
        return table + cards_html(cards, caption=caption)

    def close(self) -> None:
        super().close()
        self._stop_judging()

    def _may_finish(self) -> bool:
        """A line is the student's to play out, even where the game could finish by itself."""
        progress = self._assessed()
        return progress == "right" or (self.brief.goal is not None and progress != "wrong")

    def _banner(self) -> Banner | None:
        return None if self.progress == "wrong" else super()._banner()

    def _assessed(self) -> Progress:
        brief, game = self.brief, self.game
        if 0 < self._done_at <= game.move_count:
            return "right"
        self._done_at, rest = 0, brief.rest_of_line(game)
        if not game.move_count:
            return "open"
        if brief.slip_in(game) or (rest is None and not brief.goal):
            return "wrong"
        if brief.goal(game.copy()) if brief.goal else not rest:
            self._done_at = game.move_count
            return "right"
        return "astray" if rest is None else "on the way"

    def _respond(self) -> None:
        brief, game = self.brief, self.game
        self._stop_judging()
        if self.progress == "open":
            self.tell(Note(brief.question, tr("Your task")))
        elif self.progress == "on the way":
            praise = brief.praise.get(game.move_count)
            title = tr("Good, go on")
            self.tell(Note(praise or brief.question, title, "good" if praise else "plain"))
        elif self.progress == "right":
            self.first_answer = self.first_answer or FirstAnswer("did it", True)
            praise = brief.praise.get(len(brief.line)) or tr("That does it.")
            self.tell(Note(praise, tr("Right!"), "good"))
        elif self.progress == "wrong":
            self._answer_wrong_move()
        else:
            self._answer_stray_move()

    def _answer_wrong_move(self) -> None:
        from ..advice.judging.judgement import beside_steps
        from ..analysis.effort import usual_effort

        brief, game = self.brief, self.game
        before, move = game.after(game.move_count - 1), game.moves[-1]
        as_stored = in_language(before.view.describe(move), ENGLISH)
        self.first_answer = self.first_answer or FirstAnswer(as_stored, False)
        slip = brief.slip_in(game)
        if reply := slip.reply if slip else brief.any_slip:
            self.tell(Note(reply, _WRONG, "warning"))
            return

        def judged(judgement: Judgement) -> None:
            if judgement.accepted:
                self.tell(Note(sentences(_ANOTHER, brief.question), tr("Not the one")))
            else:
                self.tell(Note(judgement.text, _WRONG, "warning"))

        self.note = Note(tr("Looking at your move…"), tone="thinking")
        better = (brief.rest_of_line(before) or (move,))[0]
        steps = beside_steps(before.memory, move, better, usual_effort().scrutiny)
        self._job = self.stage.think(steps, judged)

    def _answer_stray_move(self) -> None:
        """The judge speaks up only for a move that is clearly poor, as it may lead to the goal."""
        from ..advice.judging import judge_steps

        brief, game = self.brief, self.game
        note = Note(sentences(brief.any_slip, brief.question), _ASTRAY)
        self.tell(note if brief.line else Note(brief.question, tr("Go on")))

        def judged(judgement: Judgement) -> None:
            if judgement.outcome == "wrong" and self.note and self.note.tone == "plain":
                self.tell(replace(note, text=sentences(judgement.fault, brief.question)))

        if not brief.any_slip:
            steps = judge_steps(*next(game.decisions(game.move_count - 1)))
            self._job = self.stage.think(steps, judged)

    def _stop_judging(self) -> None:
        if self._job:
            self._job.cancel()

    def _show_next_move(self, _: Message) -> None:
        self.first_answer = self.first_answer or FirstAnswer("pressed Show me", False)
        while self.progress not in ("open", "on the way"):
            self.undo_to(0 if self.progress == "right" else self.game.move_count - 1)
        move = (self.brief.rest_of_line(self.game) or self.brief.line)[0]
        words = move_sentence(self.game.view, move)
        self.tell(Note(words, tr_in("the move to make next", "Next"), "help", move))
