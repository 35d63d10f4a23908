"""One row of the report: a student's games, how much they need help, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from statistics import median_high
from typing import Literal, NamedTuple

from ..advice.habits import Theme
from ..klondike import DECK, Game, Move
from ..klondike.record_reader import read_record
from ..text import facts, sentences, tr, tr_plural
from .assessments import Assessment, help_in_words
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


class _Trouble(NamedTuple):
    """What has gone wrong in a game."""

    kind: Literal["hopeless", "lost", "stuck", "circling"]
    cards_home: int = 0
    winnable: bool = False
    losing_move: tuple[int, Move] | None = None
    """With its index."""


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
            return [tr("Has not begun.")]
        reasons = [*self._on_deals(), *self._on_habits(), *self._on_puzzles(), *self._on_lessons()]
        if unbegun:
            reasons.append(_not_begun(list(map(self.work.assignment.title_of, unbegun))))
        return reasons or [tr("Has done much less than most of the class.")] * self._lags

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

    def _trouble(self, played: Played) -> _Trouble | None:
        """None for a game that is won, or only unfinished."""
        assessment, setback = self._assessments.get(played.record), self._setbacks[played.record]
        if setback and assessment and assessment.winnable:
            return setback._replace(winnable=True)
        if assessment and assessment.hopeless:
            return _Trouble("hopeless")
        if assessment and (index := assessment.lost_at) is not None:
            return _Trouble("lost", losing_move=(index, played.game.moves[index]))
        return setback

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
                # Translators: {task} is such as "Deal 14".
                numbered = tr("{task}, try {number}", task=title, number=played.number)
                name = numbered if len(games) > 1 else title
                if trouble := self._trouble(played):
                    yield _told(trouble, played.game, name)
                elif remark := self._remark(played, name):
                    yield remark

    def _remark(self, played: Played, name: str) -> str | None:
        """On a game in which nothing went wrong."""
        game, pace = played.game, self.pace
        if game.won:
            # Translators: such as "Deal 14, try 2: won with 60 hints, 3 undos."
            won = tr("{game}: won with {help}.", game=name, help=help_in_words(game.help_used))
            return won if _leans_on_advice(game) else None
        unfinished = tr_plural(
            "{game}: unfinished after {count} move.",
            "{game}: unfinished after {count} moves.",
            game.move_count,
            game=name,
        )
        if not self._is_behind(played.task):
            return unfinished
        # Translators: "it" is a deal.
        others = tr_plural(
            "It was won by {count} of the {size} students.",
            "It was won by {count} of the {size} students.",
            pace.done[played.task],
            size=pace.size,
        )
        return sentences(unfinished, others)

    def _on_habits(self) -> Iterator[str]:
        costly = (one for one in self.lapses().most_common() if not one[0].habit.costs_only_moves)
        for theme, times in islice(costly, 1):
            if times >= _A_HABIT:
                # Translators: {times} is such as "3 times".
                yield tr_plural(
                    "{habit}: {times} in {count} game.",
                    "{habit}: {times} in {count} games.",
                    len(self.games),
                    habit=theme.label,
                    times=tr_plural("{count} time", "{count} times", times),
                )

    def _on_puzzles(self) -> Iterator[str]:
        answers = self.work.answers.values()
        if (right := sum(answer.right_first_time for answer in answers)) < len(answers):
            yield _score(tr("Puzzles"), right, len(answers))

    def _on_lessons(self) -> Iterator[str]:
        for task in self.marks:
            responses, title = self.responses_to(task), self.work.assignment.title_of(task)
            if (right := sum(one.right for one in responses)) < len(responses):
                yield _score(title, right, len(responses))


def _setback(standing: Standing) -> _Trouble | None:
    if standing.position.won or not standing.trouble:
        return None
    return _Trouble("stuck" if standing.stuck else "circling", standing.position.cards_home)


def _told(trouble: _Trouble, game: Game, name: str) -> str:
    if trouble.kind == "hopeless":
        # Translators: {game} is such as "Deal 14" or "Deal 14, try 2".
        return tr("{game}: this deal cannot be won.", game=name)
    if trouble.losing_move:
        index, move = trouble.losing_move
        label = game.after(index).position.describe(move)
        return tr(
            "{game}: lost at move {number} ({move}).", game=name, number=index + 1, move=label
        )
    if trouble.kind == "stuck":
        setback = tr_plural(
            "{game}: no moves left with {count} card home.",
            "{game}: no moves left with {count} cards home.",
            trouble.cards_home,
            game=name,
        )
    else:
        setback = tr_plural(
            "{game}: only turning the stock with {count} card home.",
            "{game}: only turning the stock with {count} cards home.",
            trouble.cards_home,
            game=name,
        )
    return sentences(setback, tr("There is still a way to win.") if trouble.winnable else None)


def _not_begun(titles: list[str]) -> str:
    first, more = facts(*titles[:3]), len(titles[3:])
    if not more:
        return tr("Not begun: {tasks}.", tasks=first)
    return tr_plural(
        "Not begun: {tasks} and {count} more.",
        "Not begun: {tasks} and {count} more.",
        more,
        tasks=first,
    )


def _score(title: str, right: int, answered: int) -> str:
    # Translators: {task} is "Puzzles", or such as "Lesson 3".
    return tr_plural(
        "{task}: {count} of {total} right first time.",
        "{task}: {count} of {total} right first time.",
        right,
        task=title,
        total=answered,
    )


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
