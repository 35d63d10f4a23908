"""An assignment: tasks, rules and the help allowed, written as the query of a link.

    title=Monday&tasks=14,815,dig-deep-1,lesson:3-strategy&draw=3&help=hint,undo&lang=es&v=1

The version comes last, so that a link that was cut short is refused and not taken for less work.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from ..klondike import LAST_DEAL_NUMBER, Rules, Unreadable
from ..klondike.errors import quoted
from ..klondike.link_fields import RULE_READERS
from ..klondike.record import NewerFormat
from ..text import facts, tr, tr_in, tr_plural
from ..text.languages import best_language
from .names import tidy_name

VERSION = 2
"""The latest. Version 2 added "coach-me" to the help."""
MOST_DEALS = 10
MOST_TASKS = 30
LONGEST_QUERY = 6_000
HELP = {
    "undo": tr_in("help that is allowed", "undo"),
    "hint": tr_in("help that is allowed", "hints"),
    "coach": tr_in("help that is allowed", "the coach"),
    "peek": tr_in("help that is allowed", "peeks"),
    "seen": tr("Seen cards"),
    "coach-me": tr("Coach me as I play"),
}
"""What a teacher may allow, and its name in a list."""

_LESSON = "lesson:"
_NAME = re.compile(r"[^\s,]{1,2000}")


class AssignedTask(NamedTuple):
    kind: Literal["deal", "puzzle", "lesson"]
    name: str

    @classmethod
    def read(cls, word: str) -> Self:
        """From a deal's number, a puzzle's name or code, or "lesson:" and a lesson's name."""
        if word.startswith(_LESSON) and len(word) > len(_LESSON) and "," not in word:
            return cls("lesson", word.removeprefix(_LESSON))
        if not _NAME.fullmatch(word):
            raise Unreadable(tr("{text} is no deal, puzzle or lesson", text=quoted(word)))
        if not (word.isascii() and word.lstrip("-").isdigit()):
            return cls("puzzle", word)
        if len(word) > 20 or not 1 <= int(word) <= LAST_DEAL_NUMBER:
            raise Unreadable(
                tr(
                    "a deal is a number from 1 to {last}, not {text}",
                    last=str(LAST_DEAL_NUMBER),
                    text=quoted(word),
                )
            )
        return cls("deal", str(int(word)))

    @property
    def word(self) -> str:
        return _LESSON * (self.kind == "lesson") + self.name


@dataclass(frozen=True)
class Assignment:
    """What a class is asked to do. The rules and the help apply to its deals."""

    title: str
    tasks: tuple[AssignedTask, ...]
    rules: Rules = field(default_factory=Rules)
    help: tuple[str, ...] = ("undo",)
    language: str | None = field(default=None, compare=False)
    """That of the students' pages, or None for each student's own. The work is the same in any."""

    @cached_property
    def query(self) -> str:
        """The work itself, as a hand-in holds it."""
        return self._query(language=None)

    @cached_property
    def link_query(self) -> str:
        """As it is given out, with its language."""
        return self._query(self.language)

    def _query(self, language: str | None) -> str:
        rules = self.rules
        fields = {
            "title": self.title,
            "tasks": ",".join(task.word for task in self.tasks),
            "draw": rules.draw,
            "passes": rules.passes,
            "scoring": rules.scoring,
            "help": ",".join(self.help),
            "lang": language,
            # The earliest that can hold it: an assignment is known by this text.
            "v": 2 if "coach-me" in self.help else 1,
        }
        return urlencode({name: value for name, value in fields.items() if value}, safe=",:")

    @cached_property
    def id(self) -> str:
        """The same for every link that sets the same work under the same title."""
        return sha256(self.query.encode()).hexdigest()[:12]

    @property
    def terms(self) -> str:
        """The rules and the help, in words. Empty if there is no deal for them to apply to."""
        if not any(task.kind == "deal" for task in self.tasks):
            return ""
        if not self.help:
            return tr("{rules}. No help, and no undo.", rules=self.rules.words)
        allowed = facts(*(HELP[kind] for kind in self.help))
        # Translators: such as "Draw 3, one pass. Allowed: undo, hints."
        return tr("{rules}. Allowed: {help}.", rules=self.rules.words, help=allowed)

    def title_of(self, task: AssignedTask) -> str:
        """A puzzle goes by its place in the list, since its name would give its answer away."""
        if task.kind == "deal":
            return tr("Deal {number}", number=task.name)
        if task.kind == "lesson":
            number = task.name.partition("-")[0]
            return tr(
                "Lesson {number}", number=number if number.isdigit() else tidy_name(task.name)
            )
        puzzles = [other for other in self.tasks if other.kind == "puzzle"]
        return tr("Puzzle {number}", number=puzzles.index(task) + 1)


@lru_cache(maxsize=64)
def read_assignment(query: str) -> Assignment:
    """Raises `Unreadable` at a bad value. Other names are passed over: mail programs add some."""
    _require_short(query)
    asked = dict(parse_qsl(query))
    # A link at the end of a sentence may take the full stop with it.
    version = asked.get("v", "").rstrip(".,;)")
    if version not in map(str, range(1, VERSION + 1)):
        if version.isdecimal():
            raise NewerFormat(tr("the assignment was set with a newer release of porch-widget"))
        raise Unreadable(tr("the link is cut short"))
    help = set(filter(None, asked.get("help", "").split(",")))
    if unknown := help - set(HELP):
        raise Unreadable(
            tr("help may be {kinds}; not {text}", kinds=facts(*HELP), text=quoted(min(unknown)))
        )
    assignment = Assignment(
        tidy_name(asked.get("title", "")),
        _tasks(asked.get("tasks", "")),
        _rules(asked),
        tuple(kind for kind in HELP if kind in help),
        # One that only a later release speaks is no reason to refuse the work.
        best_language([asked.get("lang", "")]),
    )
    _require_short(assignment.link_query)  # It may grow when it is written properly.
    return assignment


def _require_short(query: str) -> None:
    if len(query) > LONGEST_QUERY:
        raise Unreadable(
            tr_plural(
                "the link is longer than {count} character",
                "the link is longer than {count} characters",
                LONGEST_QUERY,
            )
        )


def _tasks(words: str) -> tuple[AssignedTask, ...]:
    tasks = tuple(dict.fromkeys(AssignedTask.read(word) for word in words.split(",") if word))
    if not 1 <= len(tasks) <= MOST_TASKS:
        raise Unreadable(
            tr_plural(
                "an assignment has 1 to {count} task, not {given}",
                "an assignment has 1 to {count} tasks, not {given}",
                MOST_TASKS,
                given=len(tasks),
            )
        )
    if sum(task.kind == "deal" for task in tasks) > MOST_DEALS:
        raise Unreadable(
            tr_plural(
                "an assignment has at most {count} deal",
                "an assignment has at most {count} deals",
                MOST_DEALS,
            )
        )
    return tasks


def _rules(asked: dict[str, str]) -> Rules:
    given: dict[str, Any] = {
        name: read(name, asked[name]) for name, read in RULE_READERS.items() if name in asked
    }
    return Rules(**given)
