"""The scene of a puzzle, which leads on to the next."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

from ..advice.judging import Judgement
from ..klondike import Move
from ..klondike.pictures import cards_html
from ..protocol import Action, ScenePart
from ..puzzles import Problem
from ..puzzles.proof import shown_of
from ..solver.steps import Steps
from ..text import tr, tr_in, tr_plural
from .attempt import AttemptScene
from .help import KINDS_OF_HELP
from .seen import strip_of
from .snapshot import Note, action
from .stage import Handlers, Stage
from .wording import rule_facts, two_lines

_LEVELS = {
    "easy": tr_in("a puzzle's level", "Easy"),
    "medium": tr_in("a puzzle's level", "Medium"),
    "hard": tr_in("a puzzle's level", "Hard"),
}
_dealings = itertools.count()


class PuzzleScene(AttemptScene):
    """Goes through `problems` in order, and then round again."""

    def __init__(self, stage: Stage, problems: Sequence[Problem]) -> None:
        super().__init__(stage)
        self.on_result: Callable[[Problem, bool], object] = lambda problem, solved: None
        """Hears once of each puzzle: at its first wrong try, its answer shown, or its solving."""
        self._problems = itertools.cycle(problems)
        self.has_others = len(problems) > 1
        self.take_up(next(self._problems))

    def next(self) -> None:
        self.take_up(next(self._problems))

    def take_up(self, problem: Problem) -> None:
        self.problem = problem
        self.dealing = f"puzzle {next(_dealings)}"
        self._decided = False
        self._steps_found: list[Move] = []
        self._at_start = game = problem.game
        steps = len(problem.plan)
        title = tr("Your move")
        if steps > 1:
            title = tr_plural(
                "Find {count} move that turns up a card",
                "Find {count} moves that turn up a card",
                steps,
            )
        self._first_question = Note(self.question_of(problem), title)
        self._has_strip = problem.shows_stock and problem.draw == 3
        is_spread = problem.shows_stock and not self._has_strip
        shown = game.position.stock + game.position.waste if is_spread else ()
        self.pose(game, self._first_question, self._answer_from(problem.answer), shown)
        self.stage.cards_replaced()

    def question_of(self, problem: Problem) -> str:
        return problem.question

    def snapshot(self) -> ScenePart:
        if not self._has_strip:
            return super().snapshot()
        return {**super().snapshot(), "seen": strip_of(shown_of(self.standing.position, True))}

    def start_over(self) -> None:
        """Take back the right moves of a plan too."""
        self._steps_found = []
        self.game, self.question = self._at_start, self._first_question
        self._answer = self._answer_from(self.problem.answer)
        self.ask()

    def play_out(self, move: Move, judgement: Judgement) -> None:
        """Show a first move that has been judged already, and the rest of its plan."""
        self.start_over()
        for step in (move, *self.problem.plan_after([move])):
            self.attempt(step)
            self.goes_on(step)
        self.judged(judgement)

    def goes_on(self, move: Move) -> bool:
        if not (rest := self.problem.plan_after([*self._steps_found, move])):
            return False
        self._steps_found.append(move)
        self.game, self._answer = self.standing, self._answer_from(rest[0])
        left = tr_plural(
            "Go on: {count} more move to turn up a card.",
            "Go on: {count} more moves to turn up a card.",
            len(rest),
        )
        self.question = Note(left, tr("Right so far"), "good")
        self.tell(self._answer if self.answered else self.question)
        return True

    def judge_steps(self, move: Move) -> Steps[Judgement]:
        return self.problem.judge_steps(move, self._steps_found)

    def judged(self, judgement: Judgement) -> None:
        super().judged(judgement)
        if judgement.outcome != "playable":
            self._decide(judgement.accepted)

    def show_answer(self) -> None:
        super().show_answer()
        self._decide(solved=False)

    def explore(self, moves: Sequence[Move]) -> None:
        from .puzzle_lines import both_lines_of

        self.stage.open(scene := both_lines_of(self.problem, self.stage, KINDS_OF_HELP))
        scene.compare(None, 0)
        scene.play_plan((*self.standing.moves[self._at_start.move_count :], *moves))

    def facts(self) -> list[str]:
        problem = self.problem
        # A theme's name can give the answer away, so it waits until that is known.
        name = problem.theme.label if problem.theme and self.answered else tr("Puzzle")
        return [name, _LEVELS[problem.level], *rule_facts(self.game)]

    def ways_on(self) -> dict[str, Action]:
        if self.answered:
            ways = {"a": action(tr("Both lines"), "compare")}
        else:
            ways = {"a": action(tr_in("button", "Answer"), "answer")}
        return {**ways, "n": action(tr("Next puzzle"), "next")} if self.has_others else ways

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            "again": lambda _: self._again(),
            "compare": lambda _: self._compare(),
            "next": lambda _: self.next(),
        }

    def picture(self) -> str:
        position = self.game.position
        piles = [
            (tr("Waste, top card last"), position.waste),
            (tr("Stock, next card first"), position.stock),
        ]
        rows = [
            cards_html(cards, caption=name)
            for name, cards in piles
            if cards and self.problem.shows_stock
        ]
        return "".join([super().picture(), *rows])

    def _answer_from(self, step: Move) -> Note:
        """The answer in words, with this step of it lit."""
        problem = self.problem
        if len(problem.plan) > 1:
            return Note(problem.why_right, tr("The plan"), "help", step)
        title = tr("The answer: {move}", move=problem.position.describe(step))
        return Note(problem.why_right, title, "help", step, problem.cards)

    def _again(self) -> None:
        """A slip in a plan costs only that step."""
        if self.status in ("wrong", "playable"):
            self.ask()
        else:
            self.start_over()

    def _decide(self, solved: bool) -> None:
        if not self._decided:
            self._decided = True
            self.on_result(self.problem, solved)

    def _compare(self) -> None:
        from .puzzle_lines import both_lines_of

        self.stage.open(both_lines_of(self.problem, self.stage, KINDS_OF_HELP))
        self.stage.say(two_lines(self.problem.why_wrong, self.problem.why_right))
