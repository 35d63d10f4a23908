"""Peek on a table: whether the game can be won, and the ways to act on the answer."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..protocol import Action
from ..text import sentences, tr, tr_plural
from .played import Played
from .runner import Job
from .snapshot import Note, action
from .stage import Handlers

if TYPE_CHECKING:
    from ..analysis.peeking import Peek

_TITLE = tr("Peek · looks at every card")
_WAYS_ON = [action(tr("Play on"), "follow"), action(tr("Whole line"), "peek-line")]


class Peeker:
    def __init__(self, scene: Played) -> None:
        self._scene = scene
        self._job: Job | None = None
        self._peek: Peek | None = None
        self._note: Note | None = None

    def handlers(self) -> Handlers:
        return {
            "peek-line": lambda _: self._show_line(),
            "peek-back": lambda _: self._go_back_to_winnable(),
        }

    def ask(self) -> None:
        from ..analysis.peeking import peek_steps

        self._scene.tell(Note(tr("Searching for a way to win…"), _TITLE, "thinking"))
        self._job = self._scene.stage.think(peek_steps(self._scene.game.copy()), self._answer)

    def forget(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._peek = None

    def _answer(self, peek: Peek) -> None:
        self._peek = peek
        actions: list[Action] = []
        if peek.verdict == "winnable" and not peek.moves:
            text: str = tr("This game is won.")
        elif peek.verdict == "winnable":
            text = tr_plural(
                "Yes, this can still be won: there is a way in {count} move.",
                "Yes, this can still be won: there is a way in {count} moves.",
                len(peek.moves),
            )
            actions = _WAYS_ON
        elif peek.verdict == "undecided":
            text = tr("Undecided: the search found no win, and no proof that there is none.")
        else:
            text, actions = _when_it_was_lost(peek)
        self._tell(Note(text, _TITLE, "help", actions=actions))

    def _tell(self, note: Note) -> None:
        self._note = note
        self._scene.tell(note)

    def plays_on(self) -> bool:
        """Make the winning line's next move, if Peek is offering it. Each one is a peek."""
        scene, peek = self._scene, self._peek
        if not (peek and peek.moves and scene.note is self._note):
            return False
        move, *rest = peek.moves
        scene.count_help("peeks")
        scene.play(move, is_advised=True)
        if rest and not scene.game.won and not scene.note:
            self._peek = replace(peek, moves=rest)
            text = tr("The winning line goes on: {move}.", move=scene.game.view.describe(rest[0]))
            self._tell(Note(text, _TITLE, "help", rest[0], actions=_WAYS_ON))
        return True

    def _show_line(self) -> None:
        if self._peek and self._peek.moves:
            self._scene.show_line(self._peek.moves)

    def _go_back_to_winnable(self) -> None:
        last = self._peek.last_winnable if self._peek else None
        if last and last.move_count is not None:
            self._scene.undo_to(last.move_count)
            self._scene.tell(Note(tr("From here the game can be won."), _TITLE, "good"))


def _when_it_was_lost(peek: Peek) -> tuple[str, list[Action]]:
    last = peek.last_winnable
    if last and last.lost_from == 0:
        return tr("No, and it is not your doing: this game could never be won."), []
    lost = tr("No, this can no longer be won.")
    if last is None or last.move_count is None:
        return sentences(lost, tr("Whether it ever could is undecided.")), []
    # Translators: "it still could be won".
    when = tr("It still could be at the start.")
    if last.move_count:
        when = tr("It still could be after move {number}.", number=last.move_count)
    text = sentences(lost, when, None if last.exact else tr("Some later positions are undecided."))
    return text, [action(tr("Go back there"), "peek-back")]
