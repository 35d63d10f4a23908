"""The scene of a small task on a live table, which answers every move."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ..english import capitalised
from ..klondike import Card, Game, Move
from ..klondike.moves import alike
from ..klondike.pictures import picture_html
from ..protocol import Action
from .play import PlayScene
from .snapshot import Note, action
from .stage import Handlers, Stage

Progress = Literal["open", "on the way", "astray", "done"]


@dataclass(frozen=True)
class Task:
    """Something to do from where a game stands. It is done by the last move of `solution`."""

    name: str
    game: Game
    question: str
    solution: tuple[Move, ...]
    praise: str
    seen_cards: bool = False
    """Whether the table shows the strip of seen cards."""
    trap: Card | None = None
    warning: str = ""
    """What to say if `trap` is the first card to be moved, after which the task cannot be done."""

    def progress(self, moves: list[Move]) -> Progress:
        """How far these moves have got. Any route to the last move counts."""
        if any(alike(move, self.solution[-1]) for move in moves):
            return "done"
        if not moves:
            return "open"
        return "on the way" if self.begins_with(moves) else "astray"

    def begins_with(self, moves: list[Move]) -> bool:
        return tuple(moves) == self.solution[: len(moves)]


class DrillScene(PlayScene):
    def __init__(self, stage: Stage, task: Task) -> None:
        super().__init__(stage, task.game.copy(), help=())
        self.task = task
        self.seen.chosen = task.seen_cards
        self._respond()

    @property
    def tried(self) -> list[Move]:
        return self.game.moves[self.task.game.move_count :]

    def changed(self) -> None:
        super().changed()
        self._respond()

    def undo(self) -> None:
        if self.tried:
            super().undo()

    def tell(self, note: Note) -> None:
        # A refusal takes the task's place on the bench, so it has to repeat it.
        if note.tone == "refusal" and self.progress != "done":
            note = Note(f"{note.text} {self.task.question}", tone="refusal")
        super().tell(note)

    def name(self) -> str:
        return "Exercise"

    def buttons(self) -> list[Action]:
        untouched = not self.tried
        return [
            action("Undo", "undo", dim=untouched),
            action("Show me", "hint"),
            action("Start again", "again", dim=untouched),
        ]

    def offers_at_end(self) -> list[Action]:
        return [action("Start again", "again")]

    def handlers(self) -> Handlers:
        again: Handlers = {"again": lambda _: self._start_again()}
        return {**super().handlers(), **again, "hint": lambda _: self._show_next_move()}

    def picture(self) -> str:
        return picture_html(self.task.game.view, caption=f"Your task: {self.task.question}")

    def _start_again(self) -> None:
        self.undo_to(self.task.game.move_count)

    def _show_next_move(self) -> None:
        if self.progress in ("astray", "done"):
            self._start_again()
        move = self.task.solution[len(self.tried)]
        self.tell(Note(f"{capitalised(self.game.view.describe(move))}.", "Next", "help", move))

    def _respond(self) -> None:
        task = self.task
        self.progress = task.progress(self.tried)
        notes = {
            "open": Note(task.question, "Your task"),
            "on the way": Note(task.question, "Good, go on"),
            "astray": Note(task.question, "That is allowed, but the task is not done"),
            "done": Note(task.praise, "Right!", "good"),
        }
        if task.trap and next((move.card for move in self.tried if move.card), None) is task.trap:
            notes["astray"] = Note(f"{task.warning} Start again.", "Not that one", "warning")
        self.tell(notes[self.progress])
