"""The scene of a quick run of drills on one habit: play this move, or wait?"""

from __future__ import annotations

import itertools
import random
from dataclasses import replace

from ..advice.habits import Theme
from ..klondike.pictures import picture_html
from ..protocol import Action, ScenePart
from ..puzzles.drills import Drill, drills
from ..storage import Store
from ..storage.coroutines import start
from ..text import capitalised, tr, tr_in
from ..trainer.practice import Practice
from ..trainer.puzzle_session import RUN, next_drill, run_in_words
from .snapshot import UNDEALT, Note, action, board_of
from .stage import Handlers, Scene, Stage
from .wording import draw_fact, place_fact

_dealings = itertools.count()


class DrillScene(Scene):
    def __init__(self, stage: Stage, store: Store, theme: Theme, draw: int) -> None:
        super().__init__(stage)
        self._store, self._theme, self._draw = store, theme, draw
        self._practice, self._lot = Practice(), random.SystemRandom()
        self._results: list[bool] = []
        self.drill: Drill | None = None
        self.note = Note(tr("Finding a position for you…"), tone="thinking")
        self._is_answered = self._is_repeat = False
        start(Practice.load(store), self._begin)

    def handlers(self) -> Handlers:
        if self.drill and not self._is_answered:
            return {"choose": lambda asked: self._answer(asked.get("value") is True)}
        return {"next": lambda _: self._next()} if self._results else {}

    def snapshot(self) -> ScenePart:
        drill, buttons = self.drill, self._buttons()
        place = len(self._results) + (not self._is_answered)
        facts = [self._theme.label, draw_fact(self._draw)]
        facts += [place_fact(place, RUN), *[tr("Seen before")] * self._is_repeat] if drill else []
        return {
            "dealing": self.dealing if drill else "none",
            "board": board_of(self._view) if drill else UNDEALT,
            "facts": facts,
            "buttons": list(buttons.values()),
            "keys": {key: button["intent"] for key, button in buttons.items()},
            "trial": True,
        }

    def picture(self) -> str:
        return picture_html(self._view) if self.drill else ""

    def _buttons(self) -> dict[str, Action]:
        ways: dict[str, Action] = {}
        if self.drill and not self._is_answered:
            move = self.drill.move
            yes = tr_in("button", "Home") if move.is_home else tr("Play it")
            yes = tr_in("button", "Turn") if move.is_turn else yes
            ways = {"y": action(yes, "choose", value=True), "w": action(tr("Wait"), "choose")}
        elif self._results:
            label = tr_in("button", "Next") if self.drill else tr("Another run")
            ways = {"n": action(label, "next")}
        return {**ways, "b": action(tr_in("button", "Back"), "back")}

    def _begin(self, practice: Practice) -> None:
        self._practice = practice
        self._next()

    def _next(self) -> None:
        self.stage.cards_replaced()
        if self.drill and len(self._results) == RUN:
            self.drill = None
            self.tell(Note(run_in_words(self._results, self._theme), tr("The end of this run")))
            return
        self._results = self._results if self.drill else []
        self.drill = drill = next_drill(drills(self._theme, self._draw), self._practice, self._lot)
        self._view, self.dealing = drill.shown.view, f"drill {next(_dealings)}"
        self._is_answered = False
        self._is_repeat = self._practice.last_tried(drill.name) is not None
        proposal = capitalised(self._view.describe(drill.move))
        # Translators: the place holds a move, such as "7♥ onto 8♠" or "Turn the stock".
        question = tr("{move}, or wait?", move=proposal)
        self.tell(Note(question, tr("Your call"), move=drill.move))

    def _answer(self, plays: bool) -> None:
        assert self.drill
        drill, (reason, cards) = self.drill, self.drill.reason()
        self._results.append(is_right := plays == drill.is_sound)
        self._is_answered = True
        self._store.backend.write(
            self._practice.add(drill.name, drill.theme, None, is_right).as_row()
        )
        # The second of two presses would land on Next, and take the reason away unread.
        self.stage.cards_replaced()
        note = Note(
            reason,
            tr_in("a verdict", "Right!"),
            "good",
            drill.move if drill.is_sound else None,
            cards,
        )
        self.tell(note if is_right else replace(note, title=tr("Not this time"), tone="warning"))
