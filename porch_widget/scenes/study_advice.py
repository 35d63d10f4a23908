"""What follows a study's position: its chance, the coach's plans, and the judge's last word."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from .. import protocol
from ..advice.coaching import Coaching, coach_steps, is_reduced
from ..advice.coaching.chances import prospect_steps
from ..advice.judging import Judgement, judge_steps
from ..advice.prospects import Prospect
from ..klondike import Game, Move
from ..solver.steps import Steps
from ..studies import Node
from ..text import tr
from .runner import Job
from .snapshot import Note
from .stage import Stage
from .verdicts import odds_of, verdict_note

_FIRST_GUESSES = 64
"""For a figure that stands only until the coach has its own."""
_KEPT_BACK = tr("The coach keeps its plans back here, so that you can find the move.")


class _Reading(NamedTuple):
    """As much as has been worked out. Each part takes longer than the one before."""

    prospect: Prospect | None = None
    coaching: Coaching | None = None
    judged: Judgement | None = None
    is_whole: bool = False


class Adviser:
    def __init__(self, stage: Stage, is_on: bool, advised: Callable[[], None]) -> None:
        """`advised` is called once for each position on which something is told."""
        self.is_on = is_on
        self._stage, self._advised = stage, advised
        self._readings: dict[int, _Reading] = {}
        self._node: Node | None = None
        self._job: Job | None = None

    def follow(self, node: Node | None) -> None:
        """Turn to this position, or to none."""
        node = node if self.is_on else None
        if node is self._node:
            return
        if self._job:
            self._job.cancel()
        self._node = node
        if node is None or self._readings.get(node.id, _Reading()).is_whole:
            return

        def take(reading: _Reading) -> None:
            if node.id not in self._readings:
                self._advised()
            self._readings[node.id] = reading

        self._job = self._stage.think(_steps(node.game), take, take)

    def forget(self) -> None:
        self.follow(None)
        self._readings.clear()

    def plan(self, node: Node, row: int) -> tuple[Move, ...]:
        """The moves of a row of that position's list; none if there is no such row."""
        reading = self._readings.get(node.id) if self.is_on else None
        if not (reading and (coaching := reading.coaching) and row < len(coaching.choices)):
            return ()
        return coaching.choices[row].plan if row else coaching.plan

    def as_json(
        self, game: Game, is_charted: bool, plans: bool, verdict: bool
    ) -> protocol.Reading | None:
        """A review may keep back the `plans` or the `verdict`, which would give an answer away."""
        if self._node is None:
            return None
        prospect, coaching, judged, is_whole = self._readings.get(self._node.id, _Reading())
        coaching, judged = coaching if plans else None, judged if verdict else None
        # A review's chart has a figure of its own, from other guesses.
        words = _in_words(prospect, game) if prospect and not is_charted else "…"
        words = tr("No move helps.") if coaching else words
        odds = odds_of(coaching.choices, game.rules, 0) if coaching and coaching.choices else None
        advice = Note(coaching.text, tr("Coach"), "help", coaching.move) if coaching else None
        return {
            "node": self._node.id,
            "chance": tr("The game is won.") if game.won else words if plans else _KEPT_BACK,
            "odds": odds,
            "advice": advice.as_json() if advice else None,
            "verdict": verdict_note(judged, ()).as_json() if judged else None,
            "isWhole": is_whole,
        }


def _in_words(prospect: Prospect, game: Game) -> str:
    if game.rules.for_money:
        return tr("Score to expect: {score}", score=prospect)
    return tr("Chance of winning: {chance}", chance=prospect)


def _steps(game: Game) -> Steps[_Reading]:
    reading = _Reading()
    if not game.won:
        first = yield from prospect_steps(game.memory, None if is_reduced() else _FIRST_GUESSES)
        yield (reading := reading._replace(prospect=first))
        reading = reading._replace(coaching=(yield from coach_steps(game.memory)))
    if game.move_count and not game.won:
        yield reading
        judged = yield from judge_steps(*next(game.decisions(game.move_count - 1)))
        reading = reading._replace(judged=replace(judged, text=judged.brief or judged.text))
    return reading._replace(is_whole=True)
