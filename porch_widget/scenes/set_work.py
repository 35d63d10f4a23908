"""The scenes of a student's tasks: a deal that was set, and a puzzle."""

from collections.abc import Callable, Sequence
from typing import Any

from ..advice.judging import Judgement
from ..classroom.assignment import AssignedTask, Assignment
from ..classroom.work import MOST_MOVES, Answer, Try
from ..klondike import Deal, Game, IllegalMove, Move
from ..klondike.record_reader import read_record
from ..protocol import Action, ScenePart
from ..puzzles import puzzle
from ..text import tr, tr_in, tr_plural
from .help import KINDS_OF_HELP
from .play import PlayScene
from .puzzle import PuzzleScene
from .snapshot import Note, action
from .stage import Handlers, Stage

MOVES_BY_HAND = MOST_MOVES - 500
"""The rest are kept for a game that finishes by itself."""


class DealScene(PlayScene):
    """Tries at one deal. It has no way to another deal, and none to load a game."""

    def __init__(
        self,
        stage: Stage,
        assignment: Assignment,
        task: AssignedTask,
        latest: Try | None,
        keep: Callable[[Try], None],
    ) -> None:
        self._assignment, self._deal, self._keep = assignment, Deal.numbered(int(task.name)), keep
        self.number = latest.number if latest else 1
        game = read_record(latest.record) if latest else Game(self._deal, assignment.rules)
        super().__init__(stage, game, [kind for kind in KINDS_OF_HELP if self._allows(kind)])
        if not self._allows("seen"):
            self.seen.chosen = False
        self.watcher.chosen, self.may_undo = False, self._allows("undo")
        if self.status == "playing":
            saved = tr("Your game is just as you left it.") if game.move_count else ""
            self.note = Note(saved or tr("Get all 52 cards home. Your game is saved as you play."))

    def take_up(self, latest: Try) -> None:
        """Follow what another tab has played."""
        if latest != (self.number, self.game.record):
            with self.stage.changing():
                self.stage.go_back(to=self)
                dealing, same_try = self.dealing, latest.number == self.number
                self.number = latest.number
                self.lay_out(read_record(latest.record))
                if same_try:
                    self.dealing = dealing

    def play(self, move: Move | str, is_advised: bool = False) -> None:
        if self.game.move_count >= MOVES_BY_HAND:
            raise IllegalMove(
                tr_plural(
                    "A try ends at {count} move. Press Try again.",
                    "A try ends at {count} moves. Press Try again.",
                    MOVES_BY_HAND,
                )
            )
        super().play(move, is_advised)

    def undo(self) -> None:
        self._require_undo()
        super().undo()

    def undo_to(self, move_count: int) -> None:
        self._require_undo()
        super().undo_to(move_count)

    def changed(self) -> None:
        super().changed()
        self._save()

    def count_help(self, counter: str) -> None:
        super().count_help(counter)
        self._save()

    def show_line(self, moves: Sequence[Move]) -> None:
        from .study import StudyScene, study_of
        from .studying import GameUnderWay

        under_way = GameUnderWay.of(self.game, self.count_help)
        scene = StudyScene(self.stage, study_of(self.game), self.helper.allowed, under_way)
        self.stage.open(scene)
        scene.show_line(moves)

    def name(self) -> str:
        return tr_in("which attempt", "Try {number}", number=self.number)

    def buttons(self) -> list[Action]:
        untouched = not self.game.move_count
        undo = [action(tr("Undo"), "undo", dim=untouched or self.game.won)] * self._allows("undo")
        help = self.helper.buttons().values()
        seen = self.seen.buttons() * self._allows("seen")
        label = tr("Stop coaching") if self.watcher.on else tr("Coach me")
        coach_me = [action(label, "switch-coach-me")] * self._allows("coach-me")
        return [*undo, *help, *seen, *coach_me, action(tr("Try again"), "again", dim=untouched)]

    def offers_at_end(self) -> list[Action]:
        return [action(tr("Try again"), "again"), action(tr_in("button", "Review"), "review")]

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            **super().handlers(),
            "again": lambda _: self._ask_again() if self.status == "playing" else self._again(),
            "end-try": lambda _: self._again(),
            "play-on": lambda _: setattr(self, "note", None),
            "review": lambda _: self._review(),
        }
        if not self._allows("seen"):
            del handlers["switch-seen"]
        if self._allows("coach-me"):
            handlers["switch-coach-me"] = lambda _: self.watcher.switch()
        return handlers

    def snapshot(self) -> ScenePart:
        snapshot = super().snapshot()
        if (banner := snapshot.get("banner")) and not self._allows("undo"):
            banner["actions"] = [
                one for one in banner["actions"] if one["intent"]["type"] != "undo"
            ]
        return snapshot

    def _allows(self, kind: str) -> bool:
        return kind in self._assignment.help

    def _require_undo(self) -> None:
        if not self._allows("undo"):
            raise IllegalMove(tr("This work is played without undo."))
        if self.game.won:
            raise IllegalMove(tr("This try is won, and stays so. Press Try again for another."))

    def _ask_again(self) -> None:
        if self.game.move_count:
            offers = [action(tr("Yes, start again"), "end-try"), action(tr("Play on"), "play-on")]
            text = tr("That ends try {number}, and you cannot come back to it.", number=self.number)
            self.tell(Note(text, tr("Start this deal again?"), actions=offers))

    def _again(self) -> None:
        if self.game.move_count:
            self.number += 1
            self.lay_out(Game(self._deal, self._assignment.rules))
            self._save()
            self.tell(Note(tr("The same cards again. This is try {number}.", number=self.number)))

    def _review(self) -> None:
        from .study import StudyScene, study_of

        if self.status == "playing":
            return
        # It shows hidden cards, and with undo the student can go back and use them.
        if self.status == "stuck" and self._allows("undo"):
            self.count_help("peeks")
        study = study_of(self.game, reviewed=True)
        self.stage.open(StudyScene(self.stage, study, self.helper.allowed))

    def _save(self) -> None:
        self._keep(Try(self.number, self.game.record))


class SetPuzzleScene(PuzzleScene):
    """One puzzle. Once it is solved or its answer is shown, later tries count for nothing."""

    def __init__(
        self,
        stage: Stage,
        task: AssignedTask,
        answer: Answer | None,
        keep: Callable[[Answer], None],
    ) -> None:
        self.result, self._keep = answer or Answer("", 0, "open"), keep
        super().__init__(stage, [puzzle(task.name)])

    def attempt(self, move: Move) -> None:
        super().attempt(move)
        if not self.result.first_move:
            self._note(first_move=str(move))

    def judged(self, judgement: Judgement) -> None:
        super().judged(judgement)
        if self.answered:
            self._note(outcome="solved")
        elif judgement.outcome == "wrong":
            self._note(misses=self.result.misses + 1)

    def show_answer(self) -> None:
        self._note(outcome="shown")
        super().show_answer()

    def _note(self, **changes: Any) -> None:
        if self.result.outcome == "open":
            self.result = self.result._replace(**changes)
            self._keep(self.result)
