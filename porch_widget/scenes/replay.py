"""The scene that steps through one line of play, or through two side by side."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from ..english import capitalised, counted
from ..klondike import Game, Move
from ..protocol import Action, Goal, ScenePart, Timeline
from .help import KINDS_OF_HELP
from .lines import DealtLine, Line
from .messages import Message
from .snapshot import Note, action, board_of
from .stage import Handlers, Scene, Stage

if TYPE_CHECKING:
    from ..puzzles import Problem

PlayOn = Callable[[Stage, Game, Iterable[str]], None]
"""Opens a practice game. A replay is handed this, since a game in play opens replays too."""

_LETTERS = "AB"
_timelines = itertools.count()


class ReplayScene(Scene):
    """The page keeps the step that it is on, and names it whenever Python needs to know."""

    def __init__(
        self,
        stage: Stage,
        lines: Sequence[Line],
        play_on: PlayOn,
        help: Iterable[str] = KINDS_OF_HELP,
        at: int = 0,
    ) -> None:
        super().__init__(stage)
        self.lines = lines
        self._open_practice = play_on
        self.help = tuple(help)
        self.face_down = False
        self.dealing = stage.dealing
        self._id = next(_timelines)
        self._covers_a_scene = bool(stage.scenes)
        self._goal: Goal = {"count": 0, "at": at}

    @property
    def last_step(self) -> int:
        return max(map(len, self.lines))

    def go_to(self, step: int) -> None:
        self._goal = {"count": self._goal["count"] + 1, "at": step}

    def handlers(self) -> Handlers:
        peeking: Handlers = {"face-down": self._switch} if "peek" in self.help else {}
        return {"play-on": self._play_on, **peeking}

    def snapshot(self) -> ScenePart:
        first = self.lines[0]
        buttons = self._ways_to_play() + [action("Back", "back")] * self._covers_a_scene
        keys = {"p": buttons[0]["intent"]}
        if self._covers_a_scene:
            keys["Escape"] = {"type": "back"}
        timeline: Timeline = {
            "id": self._id,
            "unit": capitalised(first.unit),
            "goal": self._goal,
            "lines": [line.as_json(self.face_down) for line in self.lines],
            "faceDown": self.face_down if "peek" in self.help else None,
        }
        board = board_of(first.game_at(0).view)
        return {
            "dealing": self.dealing,
            "board": board,
            "facts": [],
            "buttons": buttons,
            "keys": keys,
            "timeline": timeline,
            "showsStock": not isinstance(first, DealtLine)
            and bool(self.face_down or first.always_shown),
        }

    def picture(self) -> str:
        pictures = [line.picture(self._goal["at"]) for line in self.lines]
        if len(pictures) == 1:
            return pictures[0]
        # A table, since notebook viewers strip styles.
        cells = "".join(f'<td width="50%" valign="top">{picture}</td>' for picture in pictures)
        return f"<table><tr>{cells}</tr></table>"

    def _ways_to_play(self) -> list[Action]:
        if len(self.lines) > 1:
            return [action(f"Play on {name}", "play-on", line=n) for n, name in enumerate(_LETTERS)]
        dealt = isinstance(self.lines[0], DealtLine)
        return [action("Play this deal" if dealt else "Play on from here", "play-on", line=0)]

    def _play_on(self, message: Message) -> None:
        line = self.lines[message.integer("line", 0, len(self.lines) - 1)]
        self.note = None
        self._open_practice(
            self.stage, line.game_at(message.integer("at", 0, self.last_step)), self.help
        )

    def _switch(self, _: Message) -> None:
        self.note = None
        self.face_down = not self.face_down
        self.stage.say(f"The face-down cards are {'shown' if self.face_down else 'hidden'}.")


def winning_line(game: Game, moves: Sequence[Move]) -> Line:
    """A solver's line from where `game` stands."""
    line = Line(game, moves, "Winning line")
    text = f"A way to win in {counted(len(line), 'move')}, found by looking at every card."
    line.notes[0] = Note(text, "The line that wins")
    return line


def lines_of(problem: Problem) -> list[Line]:
    """A puzzle's tempting line and its answer, each with its reasons."""
    game = problem.game
    tempting = Line(game, problem.tempting_line, "The tempting move")
    answer = Line(game, problem.answer_line, "The better move")
    for line, move, why in (
        (tempting, problem.tempting, Note(problem.why_wrong, "", "warning", cards=problem.cards)),
        (answer, problem.answer, Note(problem.why_right, "", "good", cards=problem.cards)),
    ):
        home = counted(line.game.position.cards_home, "card")
        won = f"Won in {counted(len(line), 'move')}, by the solver, which sees every card."
        line.notes = {
            len(line): Note(won if line.game.won else f"It ends here, with {home} home."),
            0: Note(f"{capitalised(game.view.describe(move))}.", move=move),
            1: why,
        }
        if problem.shows_stock:
            line.always_shown = game.position.stock + game.position.waste
    return [tempting, answer]
