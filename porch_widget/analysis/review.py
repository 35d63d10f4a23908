"""The review of a game: where it was lost, how its chances went, and what could be learned."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ..advice.coaching.chances import prospect_steps
from ..advice.habits import Theme
from ..advice.mistakes import Mistake, spot_mistake
from ..advice.prospects import Prospect, money
from ..klondike import Game, Memory, Move
from ..klondike.record_reader import read_record
from ..solver.steps import Steps, run_to_end
from ..text import sentences, tr, tr_plural
from . import blame
from .effort import Effort, usual_effort
from .findings import Finding, GameReview, GameVerdict
from .losing_move import LosingMove
from .marks import cliff_steps, good_moves_steps, is_cliff
from .peeking import LastWinnable, last_winnable_steps
from .skill import falls_steps

_AFTER_VERDICT, _AFTER_CHART, _AFTER_GLANCES, _AFTER_FAULTS = 0.1, 0.4, 0.6, 0.8
"""The share of a review's time that has usually gone by at the end of each part."""
_POINTS_AT_A_TIME = 16


def review(game: Game | str) -> GameReview:
    """The `GameReview` of a `game` or its record, finished or not. It prints as `porch review`."""
    return run_to_end(review_steps(read_record(game) if isinstance(game, str) else game))


def review_steps(game: Game, effort: Effort | None = None) -> Steps[GameReview]:
    """`review` in steps. Whenever there is more to show, it yields the review so far."""
    if not isinstance(game, Game):
        raise TypeError(
            f"A review needs a Game, such as read_game(record), not {type(game).__name__}."
        )
    return _steps(game.copy(), effort or usual_effort())


def review_without_verdict_steps(game: Game, unknown: int) -> Steps[GameReview]:
    """All that goes by the cards seen, for a game in which so many others are only stand-ins."""
    reviewer = _Reviewer(game.copy(), usual_effort(), LastWinnable(None, [], None, False))
    summary = tr_plural(
        "Whether this game can be won waits until every card is known, and {count} is not yet.",
        "Whether this game can be won waits until every card is known, and {count} are not yet.",
        unknown,
    )
    reviewer.so_far = replace(reviewer.so_far, summary=summary)
    return _filling_in(reviewer)


def _steps(game: Game, effort: Effort) -> Steps[GameReview]:
    last = yield from last_winnable_steps(game, effort.verdict_nodes)
    return (yield from _filling_in(_Reviewer(game, effort, last)))


def _filling_in(reviewer: "_Reviewer") -> Steps[GameReview]:
    yield reviewer.so_far
    yield from reviewer.explain_the_loss()
    yield from reviewer.draw_the_chart()
    yield from reviewer.go_through_the_moves()
    yield from reviewer.tell_the_story()
    return replace(reviewer.so_far, progress=1.0)


@dataclass(frozen=True)
class _Doubt:
    """A move that deserves a closer look."""

    index: int
    memory: Memory
    move: Move
    mistake: Mistake | None
    drop: float = 0.0
    """The chances that it gave up, at a glance."""
    again: "_Doubt | None" = None
    """Of the moves straight after it that made the same mistake, the worst, or else the last."""

    @property
    def costs_only_moves(self) -> bool:
        return self.mistake is not None and self.mistake.kind.habit.costs_only_moves


class _Reviewer:
    def __init__(self, game: Game, effort: Effort, last: LastWinnable) -> None:
        self._game, self._moves, self._effort, self._last = game, game.moves, effort, last
        self._charted = _spread(game.move_count, effort.chart_points)
        verdict, summary = _verdict(game, last)
        if game.rules.for_money:
            summary = sentences(
                summary, tr("The score stands at {score}.", score=money(game.score or 0))
            )
        budget = _budget(effort, len(self._charted), game.move_count + 1)
        prospects = (None,) * (game.move_count + 1)
        self.so_far = GameReview(
            game, verdict, last.losing_move, summary, prospects, budget, effort.reduced
        )

    def explain_the_loss(self) -> Steps[None]:
        index = self._last.move_count
        if index is None or index == len(self._moves):
            return
        move = self._moves[index]
        if self._last.exact:
            before, line = self._game.after(index), self._last.moves
            finding = yield from LosingMove(before, move, line, self._effort).finding_steps()
        else:
            text = tr(
                "The game could be won before this move. The solver could not settle whether "
                "it still could after it."
            )
            finding = Finding(index, move, "unsettled", "unsettled", text)
        yield self._with([finding], _AFTER_VERDICT)

    def draw_the_chart(self) -> Steps[None]:
        prospects = list(self.so_far.prospects)
        # Every eighth position first, so that the chart's shape shows early.
        order = sorted(self._charted, key=lambda count: count % 8 > 0)
        for done, count in enumerate(order, 1):
            prospects[count] = yield from self._prospect_after(count)
            if done % _POINTS_AT_A_TIME == 0:
                progress = _between(_AFTER_VERDICT, _AFTER_CHART, done / len(order))
                self.so_far = replace(self.so_far, prospects=tuple(prospects), progress=progress)
                yield self.so_far
        for left, right in () if self._effort.reduced else pairwise(self._charted):
            yield from self._close_in(prospects, left, right)
        self.so_far = replace(self.so_far, prospects=_joined_up(prospects), progress=_AFTER_CHART)
        yield self.so_far

    def _close_in(self, prospects: list[Prospect | None], left: int, right: int) -> Steps[None]:
        """Where a long game's chart skips a cliff, find the very move."""
        one, other, middle = prospects[left], prospects[right], (left + right) // 2
        if one and other and is_cliff(one, other) and middle > left:
            prospects[middle] = yield from self._prospect_after(middle)
            yield from self._close_in(prospects, left, middle)
            yield from self._close_in(prospects, middle, right)

    def _prospect_after(self, move_count: int) -> Steps[Prospect]:
        return prospect_steps(self._game.after(move_count).memory, self._effort.glance)

    def go_through_the_moves(self) -> Steps[None]:
        doubts = yield from self._doubtful_moves()
        doubts.sort(key=self._urgency)
        # A move that can be taken straight back must not use up another's share of the playouts.
        to_weigh = [doubt for doubt in doubts if not doubt.costs_only_moves]
        to_weigh = to_weigh[: self._effort.moves_weighed]
        for rank, doubt in enumerate(to_weigh):
            if finding := (yield from self._weigh(doubt)):
                yield self._with(
                    [finding], _between(_AFTER_GLANCES, _AFTER_FAULTS, rank / len(to_weigh))
                )
        weighed, rest = {doubt.index for doubt in to_weigh}, []
        for doubt in doubts:
            if doubt.mistake and doubt.index not in weighed:
                rest.append(blame.unweighed(doubt.index, doubt.memory, doubt.mistake))
                yield None
        self._with(rest, self.so_far.progress)

    def tell_the_story(self) -> Steps[None]:
        """All that needs the faults to be known first. Few playouts would only tell of noise."""
        if self._effort.reduced:
            return
        game, effort = self._game, self._effort
        told = {one.index for one in self.so_far.findings if not one.is_lapse}
        marks = []
        for index, (before, after) in enumerate(pairwise(self.so_far.prospects)):
            if before and after and is_cliff(before, after) and index not in told:
                marks.append((yield from cliff_steps(game, index, before, after, effort)))
        faults = [mark for mark in marks if mark.nature == "mistake"]
        self._with(faults, self.so_far.progress)
        marks = [mark for mark in marks if mark not in faults]
        told |= {one.index for one in (*self.so_far.findings, *marks)}
        marks += yield from good_moves_steps(game, set(self._charted) - told, effort)
        falls = yield from falls_steps(game, effort.glance, is_given_up=False)
        # Elsewhere a player may outdo the playouts, but that takes back no mistake.
        named = sum(finding.chances_lost for finding in self.so_far.findings)
        self.so_far = replace(self.so_far, marks=tuple(marks), given_away=max(sum(falls), named))

    def _doubtful_moves(self) -> Steps[list[_Doubt]]:
        """Each move that a habit or a glance speaks against. A chance missed again counts once."""
        told = {finding.index for finding in self.so_far.findings}
        glanced = set() if self._effort.reduced else set(self._charted)
        doubts: list[_Doubt] = []
        before = None
        for index, (memory, move) in enumerate(self._game.decisions()):
            yield None
            mistake, drop = spot_mistake(memory, move), 0.0
            if index in glanced and index not in told:
                drop = yield from blame.seeming_drop_steps(memory, move, self._effort)
            doubt = _Doubt(index, memory, move, mistake, drop)
            first = doubts[-1] if doubts else None
            if mistake and first and mistake.repeats(before) and mistake.repeats(first.mistake):
                if not first.again or drop >= first.again.drop:
                    doubts[-1] = replace(first, again=doubt, drop=max(first.drop, drop))
            elif index not in told and (mistake or drop):
                doubts.append(doubt)
            before = mistake
        return doubts

    def _weigh(self, doubt: _Doubt) -> Steps[Finding | None]:
        effort = self._effort
        if not doubt.mistake:
            return (
                yield from blame.weaker_move_steps(doubt.index, doubt.memory, doubt.move, effort)
            )
        # The coach may look through the stock first, but it does not turn past a chance for ever.
        findings: list[Finding] = []
        for one in filter(None, (doubt, doubt.again)):
            assert one.mistake
            found = yield from blame.broken_habit_steps(one.index, one.memory, one.mistake, effort)
            findings += filter(None, [found])
        return max(findings, key=lambda finding: finding.chances_lost, default=None)

    def _already_lost(self, index: int) -> bool:
        return self._last.lost_from is not None and index >= self._last.lost_from

    def _with(self, new: list[Finding], progress: float) -> GameReview:
        by_index = {one.index: one for one in (*self.so_far.findings, *map(self._in_context, new))}
        findings = sorted(by_index.values(), key=self._importance)
        self.so_far = replace(self.so_far, findings=tuple(findings), progress=progress)
        return self.so_far

    def _in_context(self, finding: Finding) -> Finding:
        is_moot = self._already_lost(finding.index) and not self._game.rules.for_money
        if finding.cost != "chances" or not is_moot:
            return finding
        note = tr("As the unseen cards lay, there was no win left to lose.")
        return replace(finding, text=sentences(finding.text, note))

    def _urgency(self, doubt: _Doubt) -> tuple[bool, float, float]:
        kind = doubt.mistake.kind if doubt.mistake else None
        return self._already_lost(doubt.index), -doubt.drop, -self._habit_cost(kind)

    def _importance(self, finding: Finding) -> tuple[bool, bool, bool, float, float, int]:
        about_the_verdict = finding.cost == "game" or finding.nature == "unsettled"
        return (
            not about_the_verdict,
            finding.cost != "chances",
            self._already_lost(finding.index) and not self._game.rules.for_money,
            -finding.chances_lost,
            -self._habit_cost(finding.kind),
            finding.index,
        )

    def _habit_cost(self, kind: Theme | None) -> float:
        always = kind.habit.cost(self._game.rules) if kind else None
        return always.share if always else 0.0


def _verdict(game: Game, last: LastWinnable) -> tuple[GameVerdict, str]:
    if game.won:
        return "won", tr_plural("Won in {count} move.", "Won in {count} moves.", game.move_count)
    if last.move_count == game.move_count:
        return "still winnable", tr("This game can still be won, by a player who sees every card.")
    if last.lost_from == 0:
        return "never winnable", tr("This game could never be won, even with every card known.")
    if (index := last.losing_move) is not None:
        move = game.after(index).position.describe(game.moves[index])
        return "lost", tr(
            "The game could be won until move {number} ({move}), and not after it.",
            number=str(index + 1),
            move=move,
        )
    return "unsettled", sentences(*_what_is_known(last))


def _what_is_known(last: LastWinnable) -> Iterator[str]:
    if last.move_count:
        yield tr("It could be won after move {number}.", number=str(last.move_count))
    elif last.move_count == 0:
        yield tr("It could be won at the start.")
    if last.lost_from is None:
        yield tr("The solver could not settle whether this game can still be won.")
        return
    yield tr("It could not be won after move {number}.", number=str(last.lost_from))
    if last.move_count is None:
        yield tr("The solver could not settle whether it ever could.")
    else:
        yield tr("The solver could not settle which move lost it.")


def _budget(effort: Effort, charted: int, positions: int) -> str:
    if charted == positions:
        basis = tr_plural(
            "Chances for a careful player who sees no hidden card, "
            "from {count} playout at each position.",
            "Chances for a careful player who sees no hidden card, "
            "from {count} playouts at each position.",
            effort.glance,
        )
    else:
        basis = tr_plural(
            "Chances for a careful player who sees no hidden card, "
            "from {count} playout at {charted} of the {total} positions.",
            "Chances for a careful player who sees no hidden card, "
            "from {count} playouts at {charted} of the {total} positions.",
            effort.glance,
            charted=charted,
            total=positions,
        )
    # Two standard errors, at even chances.
    points = round(100 / effort.glance**0.5)
    error = tr_plural(
        "That is fewer than the coach makes, and good to about {count} point.",
        "That is fewer than the coach makes, and good to about {count} points.",
        points,
    )
    less = tr(
        "Working with less, since the kernels are not compiled: smaller mistakes may be missed."
    )
    return sentences(basis, error, less if effort.reduced else None)


def _spread(last: int, most: int) -> list[int]:
    """At most so many whole numbers from 0 to `last`, evenly spaced, with both ends."""
    return sorted({round(step * last / (most - 1)) for step in range(most)})


def _joined_up(prospects: list[Prospect | None]) -> tuple[Prospect, ...]:
    """The same, with straight lines across the positions that were not played out."""
    known = {count: prospect for count, prospect in enumerate(prospects) if prospect}
    counts = list(known)

    def on_the_line(count: int) -> Prospect:
        left, right = counts[bisect(counts, count) - 1], counts[bisect(counts, count)]
        (chance, home), (to_chance, to_home) = known[left], known[right]
        share = (count - left) / (right - left)
        between = None if home is None or to_home is None else _between(home, to_home, share)
        return Prospect(_between(chance, to_chance, share), between)

    return tuple(known[n] if n in known else on_the_line(n) for n in range(len(prospects)))


def _between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
