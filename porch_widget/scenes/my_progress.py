"""What the page My progress asks for, and the analysis that goes on behind it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Protocol

from ..advice.habits import Theme
from ..klondike import Move
from ..protocol import Progress
from ..solver.steps import Steps
from ..storage import Entry
from ..storage.exercises import exercises_done
from ..studies import Study
from ..text import tr
from ..trainer.analysis import Analysis
from ..trainer.examples import Example
from ..trainer.history import History, entry_steps
from ..trainer.lessons import course, course_exercises
from ..trainer.own_mistakes import may_be_searched
from ..trainer.summary import Insights
from .messages import Message
from .review import RetryScene
from .runner import Job
from .stage import Handlers, Stage
from .study import StudyScene
from .table_games import TableGames
from .wording import games_missing

_dealings = itertools.count()


class _Table(Protocol):
    """What these need of the table's scene."""

    stage: Stage
    games: TableGames

    def show_page(self, name: str) -> None: ...


class MyProgress:
    def __init__(self, table: _Table) -> None:
        self._table = table
        self._insights = Insights(())
        self._waiting: list[Entry] = []
        """The games still to be analysed, the one in hand first."""
        self._done = 0
        self._job: Job | None = None

    @property
    def analysing(self) -> tuple[int, int] | None:
        """While games are being analysed: how many are done, out of how many."""
        return (self._done, self._done + len(self._waiting)) if self._waiting else None

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    async def page(self) -> Progress:
        games = self._table.games
        history = await History.load(games.store, games.current.id)
        self._insights = history.insights
        if history.waiting and not self._waiting:
            self._waiting, self._done = history.waiting, 0
            self._analyse_next(history)
        done = await exercises_done(games.store.backend)
        draws = {entry.draw for entry in history.results} or {games.settings.draw}
        waiting = {entry.draw for entry in history.waiting}
        return {
            "draw": history.results[-1].draw if history.results else games.settings.draw,
            "sections": [self._insights.section(draw, draw in waiting) for draw in sorted(draws)],
            "finishedAny": any(map(may_be_searched, history.results)),
            "lessons": _lessons_with(done),
            "remark": games_missing(games.store.backend.trouble),
        }

    def _analyse_next(self, history: History) -> None:
        def keep(analysis: Analysis | None) -> None:
            history.keep(self._waiting.pop(0), analysis)
            self._done += 1
            if self._waiting:
                self._analyse_next(history)

        self._job = self._table.stage.think(self._steps(), keep)

    def _steps(self) -> Steps[Analysis | None]:
        try:
            return (yield from entry_steps(self._waiting[0]))
        except Exception:
            # The stage reports the fault. The page must not go on saying that work is under way.
            self._waiting = []
            raise

    async def retry(self, message: Message) -> None:
        wanted = message.choice("theme", list(Theme)), message.integer("draw", 1, 3)
        habit = next((h for h in self._insights.habits if (h.theme, h.draw) == wanted), None)
        examples = habit.examples[message.integer("example", 0, 1000) :] if habit else ()
        if not examples:
            raise ValueError(tr("That example is no longer among your latest games."))
        table = self._table
        table.stage.go_back(to=table.stage.scenes[0])
        scene = ExamplesScene(
            table.stage, examples, table.games.help, lambda: table.show_page("progress")
        )
        table.stage.open(scene)


def _lessons_with(done: set[str]) -> list[tuple[str, int, int | None]]:
    rows: list[tuple[str, int, int | None]] = [
        (title, len(done & exercises.keys()), len(exercises))
        for title, exercises in course().values()
    ]
    others = len(done - course_exercises().keys())
    return [*rows, (tr("Other lessons"), others, None)] if others else rows


class ExamplesScene(RetryScene):
    """Retry, through a habit's examples from several games."""

    def __init__(
        self,
        stage: Stage,
        examples: Sequence[Example],
        help: Sequence[str],
        back: Callable[[], None],
    ) -> None:
        super().__init__(stage)
        self._examples, self._help, self._back = list(examples), help, back
        self.go_on()

    def has_next(self) -> bool:
        return bool(self._examples)

    def go_on(self) -> None:
        example = self._examples.pop(0)
        self.dealing = f"example {next(_dealings)}"
        self.retry(example.game, example.finding)

    def explore(self, moves: Sequence[Move]) -> None:
        index = self.finding.index
        self.stage.open(scene := StudyScene(self.stage, Study(self._whole_game), self._help))
        scene.go_to(scene.study.play_line(scene.study.root, self._whole_game.moves[:index]))
        scene.play_plan((*self.standing.moves[index:], *moves))

    def handlers(self) -> Handlers:
        return {**super().handlers(), "back": lambda _: self._back()}
