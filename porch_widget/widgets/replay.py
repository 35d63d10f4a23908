"""`Replay`: the widget that opens the study board on a game, a position or two lines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..english import counted
from ..klondike import Deal, Game, Memory, Position
from ..klondike.rules import require_choice
from ..puzzles import Problem
from ..scenes.dealing import CARDS_DEALT, DealingScene
from ..scenes.help import KINDS_OF_HELP, checked_names
from ..scenes.study import StudyScene
from ..studies import Study, code_of, write_study
from .base import SceneWidget
from .live_traits import Live
from .replay_arguments import (
    Highlights,
    Moves,
    Notes,
    annotated,
    changed_note,
    checked_notes,
    checked_step,
    checked_titles,
    given_lines,
)


class Replay(SceneWidget):
    """The study board: a game to step through, branch from and annotate, or two lines side by side.

    Stepping happens in the page, so it works while a cell runs. Hidden cards that never turn up are
    sent only while Face-down is on.

    Args:
        start: A `Game` or its record, a `Position`, a `Deal` or its number, a puzzle's `Problem`, a
            `Memory` or text for one, or a study's text, code or link. Alone, a game shows its
            moves, a deal its dealing and a problem both of its lines, and a memory is played along.
        moves: Up to 20,000, to play on from `start`: `Move`s, or text such as "d 7H-3". From a
            memory, the cards that they turn up are filled in to suit them.
        versus: A second line: more moves, or a game with the same start and rules.
        titles: A title, or one for each line.
        notes, highlights: By move, with 0 for the start: `{3: "text"}` and `{3: "7H 8S"}`. For two
            lines, a pair of each.
        at: The move to open on.
        face_down: Whether to open with the hidden cards shown.
        save: Whether the player's changes are kept, and come back when the same replay is opened.
        help, height, layout: As for `Table`. Without "peek" there is no Face-down switch.

    Attributes:
        at, go_to(move): A trait: how many moves have been made on the board that is showing. It
            follows the reader, and setting it is `go_to`, which goes by the main line.
        game: A copy of the game at the end of the first line that was given.
        text, code: The study as it now stands; and the same for a link, after `?study=`.
    """

    at = Live(lambda self: self._scene.step, lambda self, move: self._set_step(move))

    def __init__(
        self,
        start: int | Game | str | Position | Deal | Problem | Memory,
        moves: Moves | None = None,
        versus: Moves | None = None,
        *,
        titles: str | Sequence[str] = (),
        notes: Notes | Sequence[Notes] | None = None,
        highlights: Highlights | Sequence[Highlights] | None = None,
        at: int | None = None,
        face_down: bool = False,
        save: bool = True,
        help: Iterable[str] = KINDS_OF_HELP,
        height: int | None = None,
        layout: Any = None,
    ) -> None:
        help = checked_names("help", help, KINDS_OF_HELP)
        require_choice("save", save, (True, False))
        if face_down and "peek" not in help:
            raise ValueError('Showing the face-down cards is a peek, so help must hold "peek".')
        start = Deal.numbered(start) if isinstance(start, int) else start
        alone = moves is None and versus is None
        given = given_lines(start, moves, versus)
        self._game, self._unknown = given.game, len(given.study.unknown)
        if face_down and self._unknown:
            raise ValueError("The face-down cards cannot be shown, since they are not known.")
        self._is_dealing = alone and isinstance(start, Deal)
        self._lengths = [CARDS_DEALT] if self._is_dealing else [end.depth for end in given.ends]
        names = checked_titles(titles, len(self._lengths))
        written = checked_notes(notes, highlights, self._lengths)
        at = None if at is None else checked_step("at", at, max(self._lengths))
        stage, _ = self._stage_with_store(height, save)
        self._scene: StudyScene | DealingScene
        with stage.changing():
            if isinstance(start, Deal) and alone:
                self._scene = dealing = DealingScene(stage, start, help, names[0] or "")
                dealing.face_down = bool(face_down)
                for step, (text, lit) in written[0].items():
                    dealing.notes[step] = changed_note(dealing.notes.get(step), text, lit)
            else:
                sides = annotated(given, names, written)
                if at is not None and not sides:
                    given.study.at = given.ends[0].path[at]
                self._scene = StudyScene(stage, given.study, help, sides=sides)
                self._scene.is_followed, display = True, self._scene.display
                display.remarks, display.always_shown = given.remarks, given.shown
                display.face_down = bool(face_down)
            if self._is_dealing or len(given.ends) > 1:
                self._scene.go_to_step(int(isinstance(start, Problem)) if at is None else at)
            self._start(stage, self._scene, **({} if layout is None else {"layout": layout}))

    @property
    def game(self) -> Game:
        """A copy of the game at the end of the line that was given, or of the first of two."""
        if self._unknown:
            raise ValueError(f"This is no whole game: {self._unknown} of its cards are not known.")
        return self._game.copy()

    @property
    def text(self) -> str:
        return write_study(self._study)

    @property
    def code(self) -> str:
        return code_of(self._study)

    @property
    def _study(self) -> Study:
        scenes = [self._scene, *self._stage.scenes]
        studies = (scene.study for scene in scenes if isinstance(scene, StudyScene))
        return next(studies, None) or Study(self._game)

    @property
    def _last_step(self) -> int:
        return max(*self._lengths, self._study.root.end.depth)

    def go_to(self, move: int) -> None:
        """Show the position after this many moves."""
        step = checked_step("move", move, self._last_step)
        with self._stage.changing():
            self._scene.go_to_step(step)
            if self._stage.scenes:
                self._stage.go_back(to=self._scene)

    def _set_step(self, move: int) -> None:
        # A linked slider gives back the reader's own step, which may be in a variation.
        if move != self.at:
            self.go_to(checked_step("at", move, self._last_step))

    def __repr__(self) -> str:
        first, *others = self._lengths
        deal = self._game.deal
        parts = [f"deal {deal.number}"] if deal and deal.number else []
        if self._is_dealing:
            parts.append("dealt by rows")
        else:
            beside = "".join(f" beside {other}" for other in others)
            parts += [str(self._game.rules), counted(first, "move") + beside]
        return f"<Replay: {', '.join(parts)}>"
