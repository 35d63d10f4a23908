"""The scene of a puzzle, which leads on to the next."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from ..analysis.findings import Judgement
from ..klondike import Move
from ..klondike.pictures import cards_html
from ..puzzles import Problem
from ..solver.steps import Steps
from .attempt import AttemptScene
from .play import play_on
from .replay import ReplayScene, lines_of
from .snapshot import Json, Note, action
from .stage import Handlers, Stage
from .wording import rule_facts

_dealings = itertools.count()


class PuzzleScene(AttemptScene):
    """Goes through `problems` in order, and then round again."""

    def __init__(self, stage: Stage, problems: Sequence[Problem]) -> None:
        super().__init__(stage)
        self._problems = itertools.cycle(problems)
        self.has_others = len(problems) > 1
        self.next()

    def next(self) -> None:
        self.problem = problem = next(self._problems)
        self.dealing = f"puzzle {next(_dealings)}"
        game = problem.game
        title = f"The answer: {game.view.describe(problem.answer)}"
        answer = Note(problem.why_right, title, "help", problem.answer, problem.cards)
        shown = game.position.stock + game.position.waste if problem.shows_stock else ()
        self.pose(game, Note(problem.question, "Your move"), answer, shown)
        self.stage.cards_replaced()

    def judge_steps(self, move: Move) -> Steps[Judgement]:
        return self.problem.judge_steps(move)

    def facts(self) -> list[str]:
        problem = self.problem
        # A theme's name can give the answer away, so it waits until that is known.
        name = problem.theme.label if problem.theme and self.answered else "Puzzle"
        return [name, problem.level.title(), *rule_facts(self.game)]

    def ways_on(self) -> dict[str, Json]:
        if self.answered:
            ways = {"a": action("Both lines", "compare")}
        else:
            ways = {"a": action("Answer", "answer")}
        return {**ways, "n": action("Next puzzle", "next")} if self.has_others else ways

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            "compare": lambda _: self._compare(),
            "next": lambda _: self.next(),
        }

    def picture(self) -> str:
        position = self.game.position
        piles = {"Waste, top card last": position.waste, "Stock, next card first": position.stock}
        rows = [
            cards_html(cards, caption=name)
            for name, cards in piles.items()
            if cards and self.problem.shows_stock
        ]
        return "".join([super().picture(), *rows])

    def _compare(self) -> None:
        self.stage.open(ReplayScene(self.stage, lines_of(self.problem), play_on, at=1))
        self.stage.say(f"Line A: {self.problem.why_wrong} Line B: {self.problem.why_right}")
