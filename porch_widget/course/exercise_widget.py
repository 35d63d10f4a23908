"""What `Task` and `Question` share: a name, a status, and the mark of having been done."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import Any, ClassVar, get_args
from weakref import WeakValueDictionary

import traitlets

from ..klondike.errors import quoted
from ..reporting.formulas import LOST_BACKSLASH, WRITE_IT_RAW
from ..scenes.exercise import Exercising, FirstAnswer, Progress
from ..scenes.stage import Scene, Stage
from ..storage import Store
from ..storage.coroutines import start
from ..storage.exercises import exercises_done, mark_done
from ..text.languages import ENGLISH, asked_language
from ..trainer.lessons import course_exercises
from ..widgets.base import SceneWidget

_LONGEST_WORDS = 2_000


class Exercise(SceneWidget):
    status = traitlets.Enum(get_args(Progress), "open", read_only=True).tag(sync=True)

    made: ClassVar[WeakValueDictionary[str, Exercise]] = WeakValueDictionary()
    """By name, so that a lesson that has been run can say what it sets."""

    _exercising: Exercising

    def _set_up(
        self,
        scene_on: Callable[[Stage], Any],
        question: str,
        name: str | None,
        identity: object,
        height: int | None = None,
    ) -> None:
        """With no `name`, one is made of the question and the `identity`."""
        if name is not None and not (isinstance(name, str) and re.fullmatch(r"[\w-]{1,60}", name)):
            raise ValueError(f"A name is up to 60 letters, digits and hyphens, not {quoted(name)}.")
        self._question: str = english_original(name).get("question", question)
        self._name = name or sha256(ascii((question, identity)).encode()).hexdigest()[:12]
        stage, self._store = self._stage_with_store(height, save=True)
        stage.extras["done"] = self._is_marked = False
        with stage.changing():
            scene: Scene = scene_on(stage)
            self._exercising = scene  # type: ignore[assignment]
            self._start(stage, scene)
            start(self._catch_up(self._store))
        self.made[self._name] = self

    @property
    def name(self) -> str:
        return self._name

    @property
    def question(self) -> str:
        return self._question

    @property
    def first_answer(self) -> FirstAnswer | None:
        return self._exercising.first_answer

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.question}>"

    async def _catch_up(self, store: Store) -> None:
        self._stage.settings = (await store.open()).settings
        if self._name in await exercises_done(store.backend):
            self._stage.extras["done"] = True

    def _update_traits(self) -> None:
        self.set_trait("status", self._exercising.progress)
        if self.status == "right" and not self._is_marked:
            self._is_marked = True
            self._stage.afterwards(self._mark)

    def _mark(self) -> None:
        with self._stage.changing():
            mark_done(self._store.backend, self._name)
            self._stage.extras["done"] = True


def english_original(name: object) -> dict[str, Any]:
    """What the course gave an exercise that is here translated. A class's work is stored by it."""
    is_translated = isinstance(name, str) and asked_language() not in (None, ENGLISH)
    return course_exercises().get(str(name), {}) if is_translated else {}


def exercises_set() -> list[tuple[str, str, str]]:
    """The name, the question and the widget's id of each that is open."""
    return [(name, one.question, one.model_id) for name, one in Exercise.made.items()]


def words_among(question: object, *replies: object) -> Iterator[str]:
    """Each is text, or a dictionary of texts. Raises for any other."""
    if not (isinstance(question, str) and question.strip()):
        raise TypeError(f"The question must be given in words, not as {quoted(question)}.")
    for one in (question, *replies):
        for words in one.values() if isinstance(one, Mapping) else [one]:
            if not isinstance(words, str) or len(words) > _LONGEST_WORDS:
                raise TypeError(
                    f"A question or a reply is text of up to {_LONGEST_WORDS:,} characters, "
                    f"not {quoted(words)}."
                )
            if LOST_BACKSLASH.search(words):
                raise ValueError(WRITE_IT_RAW)
            yield words
