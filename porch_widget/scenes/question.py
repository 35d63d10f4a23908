"""The scene of a lesson's question. It has no cards, and `js/table/quiz.ts` draws it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape

from ..protocol import Quiz, ScenePart, Verdict
from ..puzzles.questions import LONGEST_ANSWER, Choices, Figure, Marked
from ..reporting.formulas import html_of_words
from ..text import Words, tr
from ..text.words import spoken
from .exercise import FirstAnswer, Progress
from .messages import Message
from .snapshot import UNDEALT
from .stage import Handlers, Scene, Stage


class QuestionScene(Scene):
    """The page is sent neither the answer nor any reply until it is earned."""

    timeless = ("choose", "answer")

    def __init__(
        self, stage: Stage, question: str, marker: Choices | Figure, in_english: Sequence[str] = ()
    ) -> None:
        """`in_english` are the choices of a translated question, as its answers are stored."""
        super().__init__(stage)
        self.question, self.marker = question, marker
        self.progress: Progress = "open"
        self.first_answer: FirstAnswer | None = None
        self._choices = marker.choices if isinstance(marker, Choices) else []
        self._as_stored = dict(zip(self._choices, in_english, strict=False))
        self._tried: dict[str, bool] = {}
        self._verdict: Verdict | None = None

    def respond(self, answer: str) -> Marked:
        marked = self.marker.mark(answer)
        as_stored = self._as_stored.get(marked.answer, marked.answer)
        self.first_answer = self.first_answer or FirstAnswer(as_stored, marked.right)
        self.progress = "right" if marked.right else "wrong"
        self._tried[answer] = marked.right
        self._verdict = {
            "title": tr("Right!") if marked.right else tr("Not that one."),
            "tone": "good" if marked.right else "warning",
            "html": _as_html(marked.reply or ("" if marked.right else tr("Try again."))),
        }
        return marked

    def handlers(self) -> Handlers:
        return {"choose": self._choose, "answer": lambda _: self._show_answer()}

    def snapshot(self) -> ScenePart:
        quiz: Quiz = {
            "html": html_of_words(self.question),
            "choices": [(html_of_words(one), self._tried.get(one)) for one in self._choices],
            "verdict": self._verdict,
            "canShow": not self._choices and self.progress == "wrong",
        }
        return ScenePart(dealing="none", board=UNDEALT, facts=[], buttons=[], keys={}, quiz=quiz)

    def picture(self) -> str:
        choices = "".join(f"<li>{html_of_words(choice)}</li>" for choice in self._choices)
        asked = f"<p><b>{html_of_words(self.question)}</b></p>"
        return asked + f"<ul>{choices}</ul>" * bool(choices)

    def _choose(self, message: Message) -> None:
        if self._choices:
            self.respond(self._choices[message.integer("index", 0, len(self._choices) - 1)])
            return
        try:
            self.respond(message.text("text", LONGEST_ANSWER))
        except ValueError as error:
            self._verdict = {"title": "", "tone": "refusal", "html": _as_html(str(error), escape)}

    def _show_answer(self) -> None:
        if self.progress == "wrong" and not self._choices:
            title = tr("The answer is {answer}.", answer=self.marker.answer)
            self._verdict = {"title": title, "tone": "help", "html": _as_html(self.marker.right)}


def _as_html(words: str, html_of: Callable[[str], str] = html_of_words) -> str:
    """Escaped anew in whichever language it is sent."""
    return Words(lambda catalogue: html_of(spoken(words, catalogue)), parts=[words])
