"""What the scenes of a lesson's tasks and questions have in common."""

from typing import Literal, NamedTuple, Protocol

Progress = Literal["open", "on the way", "astray", "wrong", "right"]


class FirstAnswer(NamedTuple):
    words: str
    """In English, as a hand-in stores it."""
    right: bool


class Exercising(Protocol):
    progress: Progress
    first_answer: FirstAnswer | None
