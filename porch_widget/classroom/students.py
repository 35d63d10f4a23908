"""One row of the report: a student's games, how much they need help, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from statistics import median_high
from typing import NamedTuple

from ..advice.habits import Theme
from ..english import counted
from ..klondike import DECK, Game
from ..klondike.record_reader import read_record
from .assessments import Assessment, help_in_words, why_lost
from .assignment import AssignedTask
from .roster import Piece
from .standings import Standing
from .task_progress import marks_of
from .work import Response, Work

_BEHIND, _CLEARLY = 0.6, 0.5
"""A student is behind with this share of what the middle one has done, and this much less."""
_WEIGHTS = {"deal": 3, "puzzle": 1, "lesson": 1}
_A_HABIT = 2
"""The fewest lapses of one kind that are worth a word."""
_LEANING = 0.1
"""Of a game's moves: with advice more often than this, a win says little of the player."""
_BEGUN, _UNWON, _WITH_HELP = 0.02, 0.4, 0.5
"""The share that a task counts: at least, once begun; at most, until won; and if won by help."""
_ANSWERS = {"open": _BEGUN, "shown": 0.25, "solved": _WITH_HELP}


class Played(NamedTuple):
    task: AssignedTask
    number: int
    record: str
    game: Game


class Pace(NamedTuple):
    """How far the class has got, which each student is measured against."""

    size: int
    begun: set[AssignedTask]
    done: Counter[AssignedTask]
    middle: float
    """How much the middle student has done."""

    @classmethod
    def of(cls, students: Sequence["Student"]) -> "Pace":
        marks = [(task, mark) for one in students for task, mark in one.marks.items()]
        begun = {task for task, mark in marks if mark.state != "new"}
        done = Counter(task for task, mark in marks if mark.state == "done")
        return cls(len(students), begun, done, median_high(one.done for one in students))


class Student:
    def __init__(
        self, work: Work, pieces: list[Piece], assessments: Mapping[str, Assessment]
    ) -> None:
        """`work` is all that the `pieces` hold. `assessments` are by record, and may come later."""
        self.name, self.work, self.pieces, self._assessments = work.name, work, pieces, assessments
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

    @property
    def last_game(self) -> Played | None:
        at = self.work.played
        latest = [] if at is None else self.games_of(self.work.assignment.tasks[at])
        return next(reversed(latest or self.games), None)

    def games_of(self, task: AssignedTask) -> list[Played]:
        return [played for played in self.games if played.task == task]

    def responses_to(self, task: AssignedTask) -> tuple[Response, ...]:
        return self.work.readings[task].responses if task in self.work.readings else ()

    def lapses(self, games: list[Played] | None = None) -> Counter[Theme]:
        found = Counter[Theme]()
        for played in self.games if games is None else games:
            if assessment := self._assessments.get(played.record):
                found += assessment.lapses
        return found

    @cached_property
    def done(self) -> float:
        """How much of the work is done, a puzzle being 1. Nothing that a student does lowers it."""
        return sum(_WEIGHTS[task.kind] * self._share_done(task) for task in self.marks)

    @property
    def need(self) -> float:
        """The share of the work that is left undone, from 0 to 1."""
        return 1 - self.done / sum(_WEIGHTS[task.kind] for task in self._expected)

    @property
    def _expected(self) -> list[AssignedTask]:
        """A task that nobody has come to says nothing of this student."""
        return [task for task in self.marks if task in self.pace.begun] or list(self.marks)

    @property
    def needs_help(self) -> bool:
        """Whether they have not begun, are behind the class, or have had trouble in every deal."""
        if not self.done:
            return bool(self.pace.begun)
        deals = [task for task in self.marks if self._can_win(task)]
        return self._lags or (bool(deals) and all(map(self._went_badly, deals)))

    @property
    def _lags(self) -> bool:
        return self.done <= min(_BEHIND * self.pace.middle, self.pace.middle - _CLEARLY)

    @property
    def reasons(self) -> list[str]:
        unbegun = [task for task in self._expected if self.marks[task].state == "new"]
        if unbegun == self._expected:
            return ["Has not begun."]
        reasons = [*self._on_deals(), *self._on_habits(), *self._on_puzzles(), *self._on_lessons()]
        if unbegun:
            titles = ", ".join(map(self.work.assignment.title_of, unbegun[:3]))
            more = f" and {len(unbegun) - 3} more" * (len(unbegun) > 3)
            reasons.append(f"Not begun: {titles}{more}.")
        return reasons or ["Has done much less than most of the class."] * self._lags

    def _share_done(self, task: AssignedTask) -> float:
        if answer := self.work.answers.get(task):
            return 1 if answer.right_first_time else _ANSWERS[answer.outcome]
        if task in self.work.readings:
            return max(self.marks[task].share, _BEGUN)
        return max((_share_of(played.game) for played in self.games_of(task)), default=0)

    def _can_win(self, task: AssignedTask) -> bool:
        """Whether it is a deal that they have begun, and that is not proved hopeless."""
        assessments = [self._assessments.get(played.record) for played in self.games_of(task)]
        return bool(assessments) and not any(
            assessment and assessment.hopeless for assessment in assessments
        )

    def _went_badly(self, task: AssignedTask) -> bool:
        share = self._share_done(task)
        return share == _WITH_HELP or (share < 1 and any(map(self._trouble, self.games_of(task))))

    def _is_behind(self, task: AssignedTask) -> bool:
        return 2 * self.pace.done[task] >= self.pace.size

    def _trouble(self, played: Played) -> str | None:
        """What has gone wrong in a game. None for one that is won, or only unfinished."""
        assessment, setback = self._assessments.get(played.record), self._setbacks[played.record]
        if setback and assessment and assessment.winnable:
            return f"{setback}, though there is a way to win"
        return why_lost(played.game, assessment) or setback

    def _best(self, task: AssignedTask) -> Played | None:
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
        costly = (one for one in self.lapses().most_common() if not one[0].habit.costs_only_moves)
        for theme, times in islice(costly, 1):
            if times >= _A_HABIT:
                yield f"{theme.label}: {times} times in {counted(len(self.games), 'game')}."

    def _on_puzzles(self) -> Iterator[str]:
        answers = self.work.answers.values()
        if (right := sum(answer.right_first_time for answer in answers)) < len(answers):
            yield f"Puzzles: {right} of {len(answers)} right first time."

    def _on_lessons(self) -> Iterator[str]:
        for task in self.marks:
            responses, title = self.responses_to(task), self.work.assignment.title_of(task)
            if (right := sum(one.right for one in responses)) < len(responses):
                yield f"{title}: {right} of {len(responses)} right first time."


def _setback(standing: Standing) -> str | None:
    if standing.position.won or not standing.trouble:
        return None
    return f"{standing.trouble} with {counted(standing.position.cards_home, 'card')} home"


def _share_of(game: Game) -> float:
    """Short of a win, by the cards that have been turned up or have been home."""
    if game.won:
        return _WITH_HELP if _leans_on_advice(game) else 1
    hidden, left = (sum(map(len, one.face_down)) for one in (game.start, game.position))
    home = len({move.card for move in game.moves if move.is_home})
    return _BEGUN + (_UNWON - _BEGUN) * (hidden - left + home) / (hidden + len(DECK))


def _leans_on_advice(game: Game) -> bool:
    used = game.help_used
    return used.hints + used.coach + used.peeks > _LEANING * game.move_count
