"""`Question`: a choice to make or a number to find, with the author's feedback."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..puzzles.questions import Choices, Figure
from ..reporting.formulas import FORMULA, mathml
from ..scenes.question import QuestionScene
from .exercise_widget import Exercise, english_original, words_among


class Question(Exercise):
    """A choice, or a number. Its words are plain text, which may hold formulas between `$` signs.

    Args:
        question: What is asked.
        choices: A list; or a dictionary, with your reply to each. With none, a number is asked for,
            which may be typed as 0.25, 1/4, 1 in 4 or 25%.
        answer: The right choice, or the number.
        tolerance: How far off a number may be. By default a whole number must be exact, and any
            other within a hundredth of itself.
        right, wrong: What to say to a right answer, and to a wrong one. For a number, `wrong` may
            be replies by wrong number, as in `{"6/52": "Some cards are showing."}`.
        name: As for `Task`.

    Attributes:
        status: A read-only trait: "open", "wrong" or "right".
        respond(answer): As if by hand. It gives the reply.
    """

    def __init__(
        self,
        question: str,
        choices: Iterable[object] | Mapping[object, str] | None = None,
        *,
        answer: object,
        tolerance: float | None = None,
        right: str = "",
        wrong: str | Mapping[float | str, str] = "",
        name: str | None = None,
    ) -> None:
        replies = choices if isinstance(choices, Mapping) else ""
        words = list(words_among(question, right, wrong, replies))
        if choices is not None and tolerance:
            raise ValueError("A tolerance is for a number, and this question has choices.")
        marker = (
            Figure(answer, tolerance, right, wrong)
            if choices is None
            else Choices(choices, answer, right, wrong)
        )
        offered = marker.choices if isinstance(marker, Choices) else []
        for text in words_among(question, *words, *offered):
            for formula in FORMULA.finditer(text):
                mathml(formula)
        identity = offered, marker.answer
        in_english = list(english_original(name).get("choices", ()))
        self._set_up(
            lambda stage: QuestionScene(stage, question, marker, in_english),
            question,
            name,
            identity,
        )

    def respond(self, answer: object) -> str:
        assert isinstance(self._exercising, QuestionScene)
        with self._stage.changing():
            return self._exercising.respond(str(answer)).reply
