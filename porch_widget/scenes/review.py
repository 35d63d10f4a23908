"""The scenes of a review: the game with its findings, and a second try at a mistake."""

from __future__ import annotations

import time
from collections.abc import Container, Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from .. import protocol
from ..analysis.retry import judge_retry_steps
from ..analysis.review import review_steps
from ..english import capitalised, counted
from ..klondike import Game, Move
from ..protocol import Action, Report, ScenePart
from ..solver.steps import Steps
from .attempt import AttemptScene
from .lines import Line, board_showing, packed
from .messages import Message
from .play import play_on
from .replay import ReplayScene
from .snapshot import Note, action
from .stage import Handlers, Stage
from .wording import game_facts

if TYPE_CHECKING:
    from ..analysis.findings import Finding, GameReview, Judgement

_SECONDS_BETWEEN_REPORTS = 0.2
_HEADINGS = {
    "won": "Won",
    "still winnable": "Still winnable",
    "never winnable": "Never winnable",
    "unsettled": "Too hard to tell",
}
_COSTS = {
    "game": "Lost the game",
    "chances": "Made a win less likely",
    "moves": "Did no clear harm this time",
    "unsettled": "May or may not have mattered",
}


class ReviewScene(ReplayScene):
    """A replay that opens at the game's end, and gains its verdict, chart and findings."""

    def __init__(self, stage: Stage, game: Game, help: Iterable[str]) -> None:
        super().__init__(stage, [Line.of_game(game)], play_on, help, at=game.move_count)
        self.game = self.lines[0].game
        self.result: GameReview | None = None
        self._explained: set[int] = set()
        self._job = stage.think(_paced(review_steps(self.game)), self.take, self.take)
        stage.say("Reviewing the game.")

    @property
    def done(self) -> bool:
        return self.result is not None and self.result.done

    @property
    def mistakes(self) -> list[Finding]:
        findings = self.result.findings if self.result else ()
        return [finding for finding in findings if _can_retry(finding)]

    def take(self, result: GameReview) -> None:
        """Show the review as far as it has got."""
        is_first, self.result = self.result is None, result
        self.lines[0].notes = _notes(result, self._explained)
        if result.done:
            self._job.cancel()
        if self.stage.scenes[-1:] == [self]:
            if is_first:
                self.stage.say(result.summary)
            if result.done:
                self.stage.say(f"The review is done. Findings: {len(result.findings) or 'none'}.")

    def handlers(self) -> Handlers:
        return {**super().handlers(), "retry": self._retry, "explain": self._explain}

    def snapshot(self) -> ScenePart:
        return {**super().snapshot(), "report": _report(self.result)}

    def picture(self) -> str:
        return self.game._repr_html_()

    def close(self) -> None:
        self._job.cancel()

    def explain(self, index: int) -> None:
        """From now on, let the note at this move give its answer."""
        self._explained.add(index)
        if self.result:
            self.lines[0].notes = _notes(self.result, self._explained)

    def _explain(self, message: Message) -> None:
        self.explain(index := message.integer("index", 0, self.last_step))
        if note := self.lines[0].notes.get(index):
            self.stage.say(str(note))

    def _retry(self, message: Message) -> None:
        index = message.integer("index", 0, self.last_step)
        if finding := next((one for one in self.mistakes if one.index == index), None):
            self.stage.open(ReviewRetryScene(self, finding))


class RetryScene(AttemptScene):
    """The position before a mistake, where any move as good as the review's is accepted.

    Subclasses say which mistakes, and call `retry` for each.
    """

    def __init__(self, stage: Stage, help: Iterable[str]) -> None:
        super().__init__(stage)
        self._help = help

    def has_next(self) -> bool:
        raise NotImplementedError

    def go_on(self) -> None:
        raise NotImplementedError

    def retry(self, whole_game: Game, finding: Finding) -> None:
        assert finding.better is not None
        self._whole_game, self.finding = whole_game, finding
        game = whole_game.after(finding.index)
        played, better = map(game.view.describe, (finding.move, finding.better))
        question = Note(f"The game went: {played}. Find a better move.", finding.title)
        answer = Note(finding.text, capitalised(better), "help", finding.better, finding.cards)
        self.pose(game, question, answer)
        self.stage.cards_replaced()

    def judge_steps(self, move: Move) -> Steps[Judgement]:
        return judge_retry_steps(self._whole_game, self.finding, move)

    def facts(self) -> list[str]:
        return game_facts(self.game, "Retry")

    def ways_on(self) -> dict[str, Action]:
        if self.answered:
            ways = {"p": action("Play on", "play-on")}
        else:
            ways = {"a": action("Answer", "answer")}
        if self.has_next():
            ways["n"] = action("Next", "next")
        return {**ways, "b": action("Back", "back")}

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            "play-on": lambda _: play_on(self.stage, self.standing.copy(), self._help),
            "next": lambda _: self.go_on() if self.has_next() else None,
        }


class ReviewRetryScene(RetryScene):
    """Retry, through the mistakes of a review, which follows along underneath."""

    def __init__(self, review: ReviewScene, finding: Finding) -> None:
        super().__init__(review.stage, review.help)
        self._review = review
        self._go_to(finding)

    def has_next(self) -> bool:
        return bool(self._later())

    def go_on(self) -> None:
        self._go_to(self._later()[0])

    def tell(self, note: Note) -> None:
        super().tell(note)
        if self.answered:
            self._review.explain(self.finding.index)

    def _later(self) -> list[Finding]:
        mistakes = self._review.mistakes
        indexes = [mistake.index for mistake in mistakes]
        # The trainer's example need not be one of the review's findings.
        is_listed = self.finding.index in indexes
        return mistakes[indexes.index(self.finding.index) + 1 :] if is_listed else []

    def _go_to(self, finding: Finding) -> None:
        self._review.go_to(finding.index)
        self.retry(self._review.game, finding)


def _paced(steps: Steps[GameReview]) -> Steps[GameReview]:
    """The same search with fewer reports, since each one sends the whole game to the page."""
    unsent, due = None, 0.0
    with closing(steps):
        while True:
            try:
                unsent = next(steps) or unsent
            except StopIteration as done:
                result: GameReview = done.value
                return result
            if unsent and time.monotonic() >= due:
                yield unsent
                unsent, due = None, time.monotonic() + _SECONDS_BETWEEN_REPORTS
            else:
                yield None


def _can_retry(finding: Finding) -> bool:
    return finding.nature == "mistake" and finding.better is not None


def _notes(result: GameReview, explained: Container[int]) -> dict[int, Note]:
    """A note at the position before each move that has a finding."""
    return {
        finding.index: _note(finding, finding.index in explained) for finding in result.findings
    }


def _note(finding: Finding, explained: bool) -> Note:
    """A mistake's reason names the better move, so it is kept back until it is asked for."""
    cards = (*finding.cards, *filter(None, [finding.hidden_card]))
    if not _can_retry(finding):
        return Note(finding.text, finding.title, "plain", finding.move, cards)
    retry = action("Retry", "retry", index=finding.index)
    if explained:
        return Note(finding.text, finding.title, "warning", finding.move, cards, actions=[retry])
    text = f"{finding.price} Retry to find a better move, or ask why."
    actions = [retry, action("Why?", "explain", index=finding.index)]
    return Note(text, finding.title, "warning", finding.move, actions=actions)


def _report(result: GameReview | None) -> Report:
    if result is None:
        summary = "Looking for the turning point…"
        return Report(
            heading="Review", summary=summary, budget="", progress=0, chances=[], findings=[]
        )
    key = {finding.index for finding in result.key_findings}
    lost = f"Lost at move {(result.lost_at or 0) + 1}"
    return {
        "heading": _HEADINGS.get(result.verdict, lost),
        "summary": result.summary,
        "budget": result.budget,
        "progress": result.progress,
        "chances": [None if chance is None else round(chance, 3) for chance in result.chances],
        "findings": [_entry(result.game, one, one.index in key) for one in result.findings],
    }


def _entry(game: Game, finding: Finding, is_key: bool) -> protocol.Finding:
    cost = _COSTS[finding.cost]
    if finding.cost == "chances" and (wins := round(100 * finding.chances_lost)):
        cost = f"Cost about {counted(wins, 'win')} in 100 games"
    elif finding.cost == "moves" and finding.kind and finding.kind.habit.costs_only_moves:
        cost = "Only wasted time"
    entry = protocol.Finding(
        at=finding.index, title=finding.title, nature=finding.nature, cost=cost, key=is_key
    )
    if finding.hidden_card:
        position = game.after(finding.index).position
        entry["piles"] = packed(board_showing(position, [finding.hidden_card]))
    return entry
