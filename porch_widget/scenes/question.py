"""The scene of a lesson's question. It has no cards, and `js/table/quiz.ts` draws it."""

from __future__ import annotations

from html import escape

from ..protocol import Quiz, ScenePart, Verdict
from ..puzzles.questions import LONGEST_ANSWER, Choices, Figure, Marked
from ..reporting.formulas import html_of_words
from .exercise import FirstAnswer, Progress
from .messages import Message
from .snapshot import UNDEALT
from .stage import Handlers, Scene, Stage


class QuestionScene(Scene):
    """The page is sent neither the answer nor any reply until it is earned."""

    timeless = ("choose", "answer")

    def __init__(self, stage: Stage, question: str, marker: Choices | Figure) -> None:
        super().__init__(stage)
        self.question, self.marker = question, marker
        self.progress: Progress = "open"
        self.first_answer: FirstAnswer | None = None
        self._choices = marker.choices if isinstance(marker, Choices) else []
        self._tried: dict[str, bool] = {}
        self._verdict: Verdict | None = None

    def respond(self, answer: str) -> Marked:
        marked = self.marker.mark(answer)
        self.first_answer = self.first_answer or FirstAnswer(marked.answer, marked.right)
        self.progress = "right" if marked.right else "wrong"
        self._tried[answer] = marked.right
        self._verdict = {
            "title": "Right!" if marked.right else "Not that one.",
            "tone": "good" if marked.right else "warning",
            "html": html_of_words(marked.reply or "Try again." * (not marked.right)),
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
            self._verdict = {"title": "", "tone": "refusal", "html": escape(str(error))}

    def _show_answer(self) -> None:
        if self.progress == "wrong" and not self._choices:
            title, reply = f"The answer is {self.marker.answer}.", self.marker.right
            self._verdict = {"title": title, "tone": "help", "html": html_of_words(reply)}
