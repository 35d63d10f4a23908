"""The review of a study's line, and the scene of a second try at one of its mistakes."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from .. import protocol
from ..advice.prospects import in_dollars
from ..analysis.retry import judge_retry_steps
from ..analysis.review import review_steps, review_without_verdict_steps
from ..klondike import Game, Move
from ..protocol import Action, Report, Tone
from ..solver.steps import Steps
from ..studies import Node
from ..text import capitalised, dollars, sentences, tr, tr_in, tr_plural
from .attempt import AttemptScene
from .frames import packed
from .messages import Message
from .snapshot import Note, action, board_showing
from .stage import Handlers
from .studying import Studying
from .verdicts import measure_of
from .wording import game_facts

if TYPE_CHECKING:
    from ..advice.judging import Judgement
    from ..analysis.findings import Finding, GameReview

_SECONDS_BETWEEN_REPORTS = 0.2
_HEADINGS = {
    "won": tr_in("a review's heading", "Won"),
    "still winnable": tr("Still winnable"),
    "never winnable": tr("Never winnable"),
    "unsettled": tr("Too hard to tell"),
}
_COSTS = {
    "game": tr("Lost the game"),
    "chances": tr("Made a win less likely"),
    "moves": tr("Did no clear harm this time"),
    "unsettled": tr("May or may not have mattered"),
}


class LineReview:
    """It gains its verdict, chart and findings as they are worked out."""

    def __init__(self, scene: Studying, end: Node) -> None:
        self.scene, self.end, self.path = scene, end, end.path
        self.game, self.unknown = end.game, scene.study.unknown
        self.result: GameReview | None = None
        self._explained: set[int] = set()
        self._job = scene.stage.think(_paced(self._steps()), self.take, self.take)
        scene.stage.say(tr("Reviewing the game."))

    @property
    def done(self) -> bool:
        return self.result is not None and self.result.done

    @property
    def mistakes(self) -> list[Finding]:
        findings = self.result.findings if self.result else ()
        return [finding for finding in findings if _can_retry(finding)]

    def _steps(self) -> Steps[GameReview]:
        if self.unknown:
            return review_without_verdict_steps(self.game, len(self.unknown))
        return review_steps(self.game)

    def take(self, result: GameReview) -> None:
        """Show the review as far as it has got."""
        is_first, self.result, stage = self.result is None, result, self.scene.stage
        if result.done:
            self._job.cancel()
        if self.scene.is_showing:
            if is_first:
                stage.say(result.summary)
            if result.done:
                count = len(result.findings)
                found = tr("Findings: {count}.", count=count) if count else tr("Findings: none.")
                stage.say(sentences(tr("The review is done."), found, result.skill))

    def handlers(self) -> Handlers:
        return {"retry": self._retry, "explain": self._explain, "winning-line": self._show_the_win}

    def report(self) -> Report:
        report = _report(self.result, self.game, self.end)
        return {**report, "heading": tr("No verdict yet")} if self.unknown else report

    def notes(self) -> dict[int, Note]:
        """By node, a note at the position before each move that has a finding or a mark."""
        told = (*self.result.findings, *self.result.marks) if self.result else ()
        may_peek = "peek" in self.scene.help
        return {
            self.path[one.index].id: _note(one, one.index in self._explained, may_peek)
            for one in told
        }

    def covers(self, node: Node) -> bool:
        return node in self.path[node.depth : node.depth + 1]

    def keeps_back_answer(self, node: Node) -> bool:
        """Whether the move from here is a mistake that is still to be retried, or may prove so."""
        if not self.covers(node) or node is self.end or node.depth in self._explained:
            return False
        return not self.done or any(one.index == node.depth for one in self.mistakes)

    def keeps_back_verdict(self, node: Node) -> bool:
        return self.covers(node) and node.parent is not None and self.keeps_back_answer(node.parent)

    def close(self) -> None:
        self._job.cancel()

    def explain(self, index: int) -> None:
        """From now on, let the note at this move give its answer."""
        self._explained.add(index)

    def _show_the_win(self, message: Message) -> None:
        index = message.integer("index", 0, self.end.depth)
        findings = self.result.findings if self.result and "peek" in self.scene.help else ()
        if moves := next((one.line for one in findings if one.index == index), None):
            self.scene.go_to(self.path[index])
            self.scene.show_line(moves)

    def _explain(self, message: Message) -> None:
        self.explain(index := message.integer("index", 0, self.end.depth))
        if note := self.notes().get(self.path[index].id):
            self.scene.stage.say(str(note))

    def _retry(self, message: Message) -> None:
        index = message.integer("index", 0, self.end.depth)
        if finding := next((one for one in self.mistakes if one.index == index), None):
            self.scene.stage.open(ReviewRetryScene(self, finding))


class RetryScene(AttemptScene):
    """The position before a mistake, where any move as good as the review's is accepted.

    Subclasses say which mistakes, and call `retry` for each.
    """

    def has_next(self) -> bool:
        raise NotImplementedError

    def go_on(self) -> None:
        raise NotImplementedError

    def retry(self, whole_game: Game, finding: Finding) -> None:
        assert finding.better is not None
        self._whole_game, self.finding = whole_game, finding
        game = whole_game.after(finding.index)
        played, better = map(game.view.describe, (finding.move, finding.better))
        text = tr("The game went: {move}. Find a better move.", move=played)
        question = Note(text, finding.title)
        answer = Note(finding.text, capitalised(better), "help", finding.better, finding.cards)
        self.pose(game, question, answer)
        self.stage.cards_replaced()

    def judge_steps(self, move: Move) -> Steps[Judgement]:
        return judge_retry_steps(self._whole_game, self.finding, move)

    def facts(self) -> list[str]:
        return game_facts(self.game, tr_in("a second try at a move", "Retry"))

    def ways_on(self) -> dict[str, Action]:
        if self.answered:
            ways = {"p": action(tr("Explore"), "explore")}
        else:
            ways = {"a": action(tr_in("button", "Answer"), "answer")}
        if self.has_next():
            ways["n"] = action(tr_in("button", "Next"), "next")
        return {**ways, "b": action(tr_in("button", "Back"), "back")}

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            "explore": lambda _: self.explore(()),
            "next": lambda _: self.go_on() if self.has_next() else None,
        }


class ReviewRetryScene(RetryScene):
    """Retry, through the mistakes of a review, which follows along underneath."""

    def __init__(self, review: LineReview, finding: Finding) -> None:
        super().__init__(review.scene.stage)
        self._review, self.unknown = review, review.unknown
        self._go_to(finding)

    def has_next(self) -> bool:
        return bool(self._later())

    def go_on(self) -> None:
        self._go_to(self._later()[0])

    def explore(self, moves: Sequence[Move]) -> None:
        self.stage.go_back()
        self._review.scene.play_plan((*self.standing.moves[self.finding.index :], *moves))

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
        self._review.scene.go_to(self._review.path[finding.index], self._review.end)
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


def _note(finding: Finding, explained: bool, may_peek: bool) -> Note:
    """A mistake's reason names the better move, so it is kept back until it is asked for."""
    cards = (*finding.cards, *filter(None, [finding.hidden_card]))
    to_win = [action(tr("The line that wins"), "winning-line", index=finding.index)]
    to_win *= may_peek and bool(finding.line)
    if not _can_retry(finding):
        tone: Tone = "good" if finding.nature == "good move" else "plain"
        return Note(finding.text, finding.title, tone, finding.move, cards, actions=to_win)
    retry = action(tr_in("button", "Retry"), "retry", index=finding.index)
    if explained:
        actions = [retry, *to_win]
        return Note(finding.text, finding.title, "warning", finding.move, cards, actions=actions)
    text = sentences(finding.price, tr("Retry to find a better move, or ask why."))
    actions = [retry, action(tr("Why?"), "explain", index=finding.index)]
    return Note(text, finding.title, "warning", finding.move, actions=actions)


def _report(result: GameReview | None, game: Game, end: Node) -> Report:
    report: Report = {
        "line": end.id,
        "heading": tr("Review"),
        "summary": tr("Looking for the turning point…"),
        "skill": "",
        "remark": "",
        "progress": 0,
        "measure": measure_of(game.rules),
        "heights": [],
        "figures": [],
        "findings": [],
        "habits": [],
    }
    if result is None:
        return report
    figures = [str(prospect or "") for prospect in result.prospects]
    if game.won and not game.rules.for_money:
        figures[-1] = tr_in("a game's result", "won")
    moments, is_clean = result.moments, result.done and not result.findings
    lost = tr("Lost at move {number}", number=(result.lost_at or 0) + 1)
    return {
        **report,
        "heading": _HEADINGS.get(result.verdict, lost),
        "summary": sentences(result.summary, tr("No mistakes found.") if is_clean else None),
        "skill": result.skill,
        "remark": result.remark,
        "progress": result.progress,
        "heights": [round(one.worth, 3) if one else None for one in result.prospects],
        "figures": figures,
        "findings": [
            _entry(game, one, one in moments) for one in (*moments, *result.lesser_moments)
        ],
        "habits": [
            {"label": one.kind.label, "price": one.price or "", "steps": list(one.indexes)}
            for one in result.habits
        ],
    }


def _entry(game: Game, finding: Finding, is_key: bool) -> protocol.Finding:
    entry = protocol.Finding(
        at=finding.index,
        title=finding.title,
        nature=finding.nature,
        cost=_cost(game, finding),
        key=is_key,
    )
    if finding.hidden_card:
        position = game.after(finding.index).position
        entry["piles"] = packed(board_showing(position, [finding.hidden_card]))
    return entry


def _cost(game: Game, finding: Finding) -> str:
    if finding.cost != "chances" or not finding.chances_lost:
        return _COSTS[finding.cost]
    size, is_loss = abs(finding.chances_lost), finding.chances_lost > 0
    if game.rules.for_money:
        amount = dollars(in_dollars(size))
        if is_loss:
            # Translators: what a move did to the score, as in "Cost about $12".
            return tr("Cost about {amount}", amount=amount)
        return tr("Gained about {amount}", amount=amount)
    wins = round(100 * size)
    if is_loss:
        return tr_plural(
            "Cost about {count} win in 100 games", "Cost about {count} wins in 100 games", wins
        )
    return tr_plural(
        "Gained about {count} win in 100 games", "Gained about {count} wins in 100 games", wins
    )
