"""One student's work on one assignment, as it is saved, sent and handed in."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ..klondike import IllegalMove, Move, Unreadable
from ..klondike.errors import is_whole, quoted
from ..klondike.record import NewerFormat
from ..text import tr, tr_plural
from .assignment import AssignedTask, Assignment, read_assignment
from .names import on_one_line, tidy_name

VERSION = 3
MOST_TRIES = 4
"""Kept for each deal: the first, the second, the best of the rest, and the latest."""
MOST_MOVES = 2_000
"""In one try."""
MOST_BYTES = 200_000
MOST_SITTINGS = 50
"""In the past of one work."""

MOST_EXERCISES = 1_000

_LONGEST_WORDS = 90
_STUDENT = re.compile("[0-9a-f]{16}")
_LARGEST = 10**9


class Try(NamedTuple):
    number: int
    """From 1."""
    record: str

    @property
    def begun(self) -> bool:
        """Whether any move stands."""
        return self.record.split("-")[-2] != "m"


class Answer(NamedTuple):
    """How a puzzle went."""

    first_move: str
    """Empty if the answer was asked for before any move."""
    misses: int
    outcome: Literal["open", "solved", "shown"]

    @property
    def right_first_time(self) -> bool:
        return self.outcome == "solved" and not self.misses


class Response(NamedTuple):
    """The first answer to one of a lesson's exercises. Its words let it be read with no lesson."""

    number: int
    """The exercise's, from 1, down the page."""
    question: str
    answer: str
    right: bool


def responses_in(given: object) -> tuple[Response, ...] | None:
    """From JSON that anyone may have written. None if it is damaged."""
    responses = []
    for one in given if isinstance(given, list) else [None]:
        match one:
            case [int(number), str(question), str(answer), bool(right)] if is_whole(
                number, 1, MOST_EXERCISES
            ):
                responses.append(Response(number, in_brief(question), in_brief(answer), right))
            case _:
                return None
    return _firsts(responses)


def in_brief(words: str) -> str:
    return on_one_line(words[:1000].encode(errors="replace").decode(), _LONGEST_WORDS)


def _firsts(responses: Sequence[Response]) -> tuple[Response, ...]:
    return tuple(sorted({one[:2]: one for one in reversed(responses)}.values()))


class Reading(NamedTuple):
    """How a lesson went."""

    done: int
    exercises: int
    ticked: bool
    """Whether the student has said that they finished it."""
    right: tuple[int, ...] = ()
    """The places of the exercises that are done. Version 1 only counted them."""
    responses: tuple[Response, ...] = ()
    """From version 3."""

    def __or__(self, other: Reading) -> Reading:
        right = tuple(sorted({*self.right, *other.right}))
        done = max(self.done, other.done, len(right))
        exercises = max(self.exercises, other.exercises, done)
        responses = _firsts(self.responses + other.responses)
        # A lesson that was finished stays so when it gains exercises.
        was_finished = any(0 < one.done == one.exercises < exercises for one in (self, other))
        ticked = self.ticked or other.ticked or was_finished
        return Reading(done, exercises, ticked, right, responses)


@dataclass(frozen=True, repr=False)
class Work:
    assignment: Assignment
    student: str
    """The id of a browser, which is new for each student there. It tells two of one name apart."""
    name: str
    revision: int = 0
    """Rises with every change, so the later of two copies is known without a clock."""
    handed_in: bool = False
    """Whether nothing has been played since Hand in was pressed."""
    at: int = 0
    """The index of the task that the student has open."""
    tries: Mapping[AssignedTask, tuple[Try, ...]] = field(default_factory=dict)
    answers: Mapping[AssignedTask, Answer] = field(default_factory=dict)
    readings: Mapping[AssignedTask, Reading] = field(default_factory=dict)
    played: int | None = None
    """The index of the deal that was played last."""
    past: Mapping[str, int] = field(default_factory=dict)
    """The other browsers whose work this goes on from, each with the revision that was taken in."""

    @property
    def results(self) -> list[tuple[Try, ...] | Answer | Reading | None]:
        """One for each task, in their order."""
        return [
            self.tries.get(task) or self.answers.get(task) or self.readings.get(task)
            for task in self.assignment.tasks
        ]

    @property
    def browsers(self) -> dict[str, int]:
        """Its past, the earliest first, and then its own revision."""
        return {**self.past, self.student: self.revision}

    def follows(self, other: Work) -> bool:
        """Whether this is that work, or was made from it."""
        return self.browsers.get(other.student, -1) >= other.revision

    def to_json(self) -> str:
        fields = {
            "version": VERSION,
            "assignment": self.assignment.query,
            "student": self.student,
            "name": self.name,
            "revision": self.revision,
            "handedIn": self.handed_in,
            "at": self.at,
            "results": self.results,
            "played": self.played,
            "past": dict(self.past),
        }
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))

    def __repr__(self) -> str:
        return f"<Work: {self.name}, {self.assignment.title or 'untitled'}>"


def checked_name(text: object) -> str:
    """A student's name on one line. Raises `Unreadable` if nothing is left of it."""
    # JSON can spell half of an emoji, which could be neither stored nor printed.
    name = tidy_name(text[:1000].encode(errors="replace").decode()) if isinstance(text, str) else ""
    if not name:
        raise Unreadable(tr("A name is needed."))
    return name


def read_work(text: str) -> Work:
    """Raises `Unreadable`. The records are only read here: `standings_of` replays them."""
    if len(text) > MOST_BYTES:
        raise Unreadable(
            tr_plural(
                "This work is larger than the limit of {count} byte.",
                "This work is larger than the limit of {count} bytes.",
                MOST_BYTES,
            )
        )
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {"version": int(version)} if version > VERSION:
            raise NewerFormat(
                tr("This work is from a newer release. Upgrade porch-widget to read it.")
            )
        case {
            "version": 1 | 2 | 3,
            "assignment": str(query),
            "student": str(student),
            "name": name,
            "revision": revision,
            "handedIn": bool(handed_in),
            "at": at,
            "results": list(results),
        } if _STUDENT.fullmatch(student) and is_whole(revision, 0, _LARGEST):
            assignment = _assignment_in(query)
            played, past = fields.get("played"), fields.get("past", {})
            places = at, 0 if played is None else played
            in_range = all(is_whole(place, 0, len(results) - 1) for place in places)
            if len(results) == len(assignment.tasks) and in_range and _is_past(past):
                work = Work(assignment, student, checked_name(name), revision, handed_in, at)
                return _with_results(replace(work, played=played, past=past), results)
    raise Unreadable(tr("This work is damaged."))


def _assignment_in(query: str) -> Assignment:
    try:
        return read_assignment(query.encode(errors="replace").decode())
    except Unreadable as error:
        # Translators: {cause} is such as "the link is cut short".
        words = tr("This work's assignment cannot be read: {cause}.", cause=str(error))
        raise type(error)(words) from None


def _with_results(work: Work, results: list[object]) -> Work:
    tries, answers, readings = {}, {}, {}
    for task, result in zip(work.assignment.tasks, results, strict=True):
        match task.kind, result:
            case _, None:
                pass
            case "deal", list(pairs) if _are_tries(pairs):
                tries[task] = tuple(map(Try._make, pairs))
            case "puzzle", [str(move), int(misses), "open" | "solved" | "shown" as outcome] if (
                is_whole(misses, 0, _LARGEST) and _is_move(move)
            ):
                answers[task] = Answer(move and str(Move(move)), misses, outcome)
            case "lesson", list(fields) if reading := _reading_in(fields):
                readings[task] = reading
            case _:
                raise Unreadable(
                    tr("This work is damaged, at the task {task}.", task=quoted(task.word))
                )
    return replace(work, tries=tries, answers=answers, readings=readings)


def _reading_in(fields: list[object]) -> Reading | None:
    """Each version has added a list at the end."""
    match [*fields, [], []][: max(5, len(fields))]:
        case [int(done), int(exercises), bool(ticked), list(right), given] if (
            _is_score(done, exercises, right) and (responses := responses_in(given)) is not None
        ):
            return Reading(done, exercises, ticked, tuple(right), responses)
    return None


def _are_tries(pairs: list[object]) -> bool:
    before = 0
    for pair in pairs:
        match pair:
            case [int(number), str(record)] if (
                is_whole(number, before + 1, _LARGEST) and record.isascii()
            ):
                before = number
            case _:
                return False
    return 1 <= len(pairs) <= MOST_TRIES


def _is_score(done: int, exercises: int, right: Sequence[object]) -> bool:
    counts = is_whole(exercises, 0, MOST_EXERCISES) and is_whole(done, len(right), exercises)
    return counts and all(is_whole(place, 0, exercises - 1) for place in right)


def _is_past(past: object) -> bool:
    if not isinstance(past, dict) or len(past) > MOST_SITTINGS:
        return False
    return all(_STUDENT.fullmatch(key) and is_whole(n, 0, _LARGEST) for key, n in past.items())


def _is_move(notation: str) -> bool:
    try:
        return not notation or bool(Move(notation))
    except IllegalMove:
        return False
