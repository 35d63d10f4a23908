"""One row of the report: a student's games, how much they need help, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from ..advice.habits import Theme
from ..english import counted
from ..klondike import Game
from ..klondike.record_reader import read_record
from .assignment import Task
from .progress import marks_of
from .standings import Standing
from .studies import Study, help_in_words, why_lost
from .work import Work

_NEEDS_HELP = 0.4
_WEIGHTS = {"deal": 3, "puzzle": 1, "lesson": 1}
_A_HABIT = 2
"""The fewest lapses of one kind that are worth a word."""
_LEANING = 0.1
"""Of a game's moves: with advice more often than this, a win says little of the player."""
_UNFINISHED = 0.3
"""The most that a deal counts as undone while nothing has gone wrong: less than `_NEEDS_HELP`."""


class Played(NamedTuple):
    task: Task
    number: int
    record: str
    game: Game


class Pace(NamedTuple):
    """How far the class has got, which each student is measured against."""

    size: int
    begun: set[Task]
    done: Counter[Task]

    @classmethod
    def of(cls, students: Sequence["Student"]) -> "Pace":
        states = [(task, mark.state) for one in students for task, mark in one.marks.items()]
        begun = {task for task, state in states if state != "new"}
        return cls(len(students), begun, Counter(task for task, state in states if state == "done"))


class Student:
    def __init__(self, name: str, work: Work, studies: Mapping[str, Study]) -> None:
        """`studies` are by record, and may come later."""
        self.name, self.work, self._studies = name, work, studies
        tries = [
            Played(task, number, record, read_record(record))
            for task, own in work.tries.items()
            for number, record in own
        ]
        self.games = [played for played in tries if played.game.move_count]
        standings = {
            task: tuple(Standing.of(one.record, one.game) for one in tries if one.task == task)
            for task in work.tries
        }
        self.marks = dict(zip(work.assignment.tasks, marks_of(work, standings), strict=True))
        self._setbacks = {one.record: _setback(one) for own in standings.values() for one in own}
        self.pace = Pace.of([self])
        """The report gives each student that of the whole class."""

    def games_of(self, task: Task) -> list[Played]:
        return [played for played in self.games if played.task == task]

    def lapses(self, games: list[Played] | None = None) -> Counter[Theme]:
        """Of the habits that cost games, and not only moves."""
        found = Counter[Theme]()
        for played in self.games if games is None else games:
            if study := self._studies.get(played.record):
                for theme, tally in study.analysis.tallies.items():
                    found[theme] += tally.lapses * (not theme.habit.costs_only_moves)
        return +found

    @property
    def need(self) -> float:
        """The share of the work that is left undone, from 0 to 1."""
        tasks = self._expected
        return fmean(map(self._shortfall, tasks), [_WEIGHTS[task.kind] for task in tasks])

    @property
    def _expected(self) -> list[Task]:
        """A task that nobody has come to says nothing of this student."""
        return [task for task in self.marks if task in self.pace.begun] or list(self.marks)

    @property
    def needs_help(self) -> bool:
        return self.need >= _NEEDS_HELP

    @property
    def reasons(self) -> list[str]:
        unbegun = [task for task in self._expected if self.marks[task].state == "new"]
        if unbegun == self._expected:
            return ["Has not begun."]
        reasons = [*self._on_deals(), *self._on_habits(), *self._on_puzzles()]
        if unbegun:
            titles = ", ".join(map(self.work.assignment.title_of, unbegun[:3]))
            more = f" and {len(unbegun) - 3} more" * (len(unbegun) > 3)
            reasons.append(f"Not begun: {titles}{more}.")
        return reasons

    def _shortfall(self, task: Task) -> float:
        if answer := self.work.answers.get(task):
            return 0 if answer.right_first_time else 0.5 if answer.outcome == "solved" else 1
        if best := self._best(task):
            study = self._studies.get(best.record)
            if best.game.won:
                return 0.5 * _leans_on_advice(best.game)
            if study and study.hopeless:
                return 0
            if not (self._is_behind(task) or any(map(self._trouble, self.games_of(task)))):
                return _UNFINISHED * (1 - self.marks[task].share)
            # Few cards go home before the end, so any loss counts for more than half.
            return 1 - self.marks[task].share / 2
        return 1 - self.marks[task].share

    def _is_behind(self, task: Task) -> bool:
        return 2 * self.pace.done[task] >= self.pace.size

    def _trouble(self, played: Played) -> str | None:
        """What has gone wrong in a game. None for one that is won, or only unfinished."""
        study, setback = self._studies.get(played.record), self._setbacks[played.record]
        if setback and study and study.winnable:
            return f"{setback}, though there is a way to win"
        return why_lost(played.game, study) or setback

    def _best(self, task: Task) -> Played | None:
        def merit(played: Played) -> tuple[int, bool]:
            return played.game.position.cards_home, not _leans_on_advice(played.game)

        return max(self.games_of(task), key=merit, default=None)

    def _on_deals(self) -> Iterator[str]:
        for best in filter(None, map(self._best, self.marks)):
            title, games = self.work.assignment.title_of(best.task), self.games_of(best.task)
            told = None, self._trouble(best)
            other = next((one for one in games if self._trouble(one) not in told), None)
            for played in filter(None, (other, best)):
                if words := self._trouble(played) or self._remark(played):
                    yield f"{title}{f', try {played.number}' * (len(games) > 1)}: {words}."

    def _remark(self, played: Played) -> str | None:
        """On a game in which nothing went wrong."""
        game, pace = played.game, self.pace
        if game.won:
            return f"won with {help_in_words(game.help_used)}" if _leans_on_advice(game) else None
        words = f"unfinished after {counted(game.move_count, 'move')}"
        if self._is_behind(played.task):
            words += f", while {pace.done[played.task]} of the {pace.size} students won it"
        return words

    def _on_habits(self) -> Iterator[str]:
        for theme, times in self.lapses().most_common(1):
            if times >= _A_HABIT:
                yield f"{theme.label}: {times} times in {counted(len(self.games), 'game')}."

    def _on_puzzles(self) -> Iterator[str]:
        answers = self.work.answers.values()
        if (right := sum(answer.right_first_time for answer in answers)) < len(answers):
            yield f"Puzzles: {right} of {len(answers)} right first time."


def _setback(standing: Standing) -> str | None:
    if standing.position.won or not standing.trouble:
        return None
    return f"{standing.trouble} with {counted(standing.position.cards_home, 'card')} home"


def _leans_on_advice(game: Game) -> bool:
    used = game.help_used
    return used.hints + used.coach + used.peeks > _LEANING * game.move_count
