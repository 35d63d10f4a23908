"""The review of a game: where it was lost, how its chances went, and what could be learned."""

from bisect import bisect
from dataclasses import dataclass, replace

from ..advice.coaching import chance_steps
from ..advice.habits import Theme
from ..advice.mistakes import Mistake, spot_mistake
from ..english import counted
from ..klondike import Game, Memory, Move
from ..solver.steps import Steps, run_to_end
from . import blame
from .effort import Effort, usual_effort
from .findings import Finding, GameReview, GameVerdict
from .losing_move import LosingMove
from .odds import coach_plays_steps
from .peeking import LastWinnable, last_winnable_steps

_AFTER_VERDICT, _AFTER_CHART, _AFTER_GLANCES = 0.1, 0.5, 0.8
"""The share of a review's time that has usually gone by at the end of each part."""
_POINTS_AT_A_TIME = 16


def review(game: Game) -> GameReview:
    """The `GameReview` of a `game`, finished or not. It prints as `porch review` does."""
    return run_to_end(review_steps(game))


def review_steps(game: Game, effort: Effort | None = None) -> Steps[GameReview]:
    """`review` in steps. Whenever there is more to show, it yields the review so far."""
    if not isinstance(game, Game):
        raise TypeError(
            f"A review needs a Game, such as read_game(record), not {type(game).__name__}."
        )
    return _steps(game.copy(), effort or usual_effort())


def _steps(game: Game, effort: Effort) -> Steps[GameReview]:
    last = yield from last_winnable_steps(game, effort.verdict_nodes)
    yield (reviewer := _Reviewer(game, effort, last)).so_far
    yield from reviewer.explain_the_loss()
    yield from reviewer.draw_the_chart()
    yield from reviewer.go_through_the_moves()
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
    """The last of the moves straight after it that made the same mistake."""

    @property
    def costs_only_moves(self) -> bool:
        return self.mistake is not None and self.mistake.kind.habit.costs_only_moves


class _Reviewer:
    def __init__(self, game: Game, effort: Effort, last: LastWinnable) -> None:
        self._game, self._moves, self._effort, self._last = game, game.moves, effort, last
        self._charted = _spread(game.move_count, effort.chart_points)
        verdict, summary = _verdict(game, last)
        budget = _budget(effort, len(self._charted), game.move_count + 1)
        chances = (None,) * (game.move_count + 1)
        self.so_far = GameReview(
            game, verdict, last.losing_move, summary, chances, budget, effort.reduced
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
            text = (
                "The game could be won before this move. The solver could not settle whether "
                "it still could after it."
            )
            finding = Finding(index, move, "unsettled", "unsettled", text)
        yield self._with([finding], _AFTER_VERDICT)

    def draw_the_chart(self) -> Steps[None]:
        chances = list(self.so_far.chances)
        # Every eighth position first, so that the chart's shape shows early.
        order = sorted(self._charted, key=lambda count: count % 8 > 0)
        for done, count in enumerate(order, 1):
            memory = self._game.after(count).memory
            chances[count] = yield from chance_steps(memory, self._effort.glance)
            if done % _POINTS_AT_A_TIME == 0:
                progress = _between(_AFTER_VERDICT, _AFTER_CHART, done / len(order))
                self.so_far = replace(self.so_far, chances=tuple(chances), progress=progress)
                yield self.so_far
        self.so_far = replace(self.so_far, chances=_joined_up(chances), progress=_AFTER_CHART)
        yield self.so_far

    def go_through_the_moves(self) -> Steps[None]:
        doubts = yield from self._doubtful_moves()
        doubts.sort(key=self._urgency)
        # A move that can be taken straight back must not use up another's share of the playouts.
        to_weigh = [doubt for doubt in doubts if not doubt.costs_only_moves]
        to_weigh = to_weigh[: self._effort.moves_weighed]
        for rank, doubt in enumerate(to_weigh):
            if finding := (yield from self._weigh(doubt)):
                yield self._with([finding], _between(_AFTER_GLANCES, 1, rank / len(to_weigh)))
        weighed, rest = {doubt.index for doubt in to_weigh}, []
        for doubt in doubts:
            if doubt.mistake and doubt.index not in weighed:
                rest.append(blame.unweighed(doubt.index, doubt.memory, doubt.mistake))
                yield None
        self._with(rest, self.so_far.progress)

    def _doubtful_moves(self) -> Steps[list[_Doubt]]:
        """Each move that a habit or a glance speaks against. A chance missed again counts once."""
        told = {finding.index for finding in self.so_far.findings}
        glanced = set() if self._effort.reduced else set(self._charted)
        doubts: list[_Doubt] = []
        before = None
        for index, (memory, move) in enumerate(self._game.decisions()):
            yield None
            mistake = spot_mistake(memory, move)
            if (
                mistake
                and mistake.repeats(before)
                and doubts
                and mistake.repeats(doubts[-1].mistake)
            ):
                doubts[-1] = replace(doubts[-1], again=_Doubt(index, memory, move, mistake))
            elif index not in told:
                drop = 0.0
                if index in glanced:
                    drop = yield from blame.seeming_drop_steps(memory, move, self._effort)
                if mistake or drop:
                    doubts.append(_Doubt(index, memory, move, mistake, drop))
            before = mistake
        return doubts

    def _weigh(self, doubt: _Doubt) -> Steps[Finding | None]:
        effort = self._effort
        if not doubt.mistake:
            return (
                yield from blame.weaker_move_steps(doubt.index, doubt.memory, doubt.move, effort)
            )
        # The coach may look through the stock first, but it does not turn past a chance for ever.
        for one in filter(None, (doubt, doubt.again)):
            if one.mistake and not (yield from coach_plays_steps(one.memory, one.move)):
                return (
                    yield from blame.broken_habit_steps(one.index, one.memory, one.mistake, effort)
                )
        return None

    def _already_lost(self, index: int) -> bool:
        return self._last.lost_from is not None and index >= self._last.lost_from

    def _with(self, new: list[Finding], progress: float) -> GameReview:
        findings = sorted(
            [*self.so_far.findings, *map(self._in_context, new)], key=self._importance
        )
        self.so_far = replace(self.so_far, findings=tuple(findings), progress=progress)
        return self.so_far

    def _in_context(self, finding: Finding) -> Finding:
        if finding.cost != "chances" or not self._already_lost(finding.index):
            return finding
        note = "As the unseen cards lay, there was no win left to lose."
        return replace(finding, text=f"{finding.text} {note}")

    def _urgency(self, doubt: _Doubt) -> tuple[bool, float, float]:
        kind = doubt.mistake.kind if doubt.mistake else None
        return self._already_lost(doubt.index), -doubt.drop, -self._habit_cost(kind)

    def _importance(self, finding: Finding) -> tuple[bool, bool, bool, float, float, int]:
        about_the_verdict = finding.cost == "game" or finding.nature == "unsettled"
        return (
            not about_the_verdict,
            finding.cost != "chances",
            self._already_lost(finding.index),
            -finding.chances_lost,
            -self._habit_cost(finding.kind),
            finding.index,
        )

    def _habit_cost(self, kind: Theme | None) -> float:
        always = kind.habit.cost(self._game.rules) if kind else None
        return always.share if always else 0.0


def _verdict(game: Game, last: LastWinnable) -> tuple[GameVerdict, str]:
    if game.won:
        return "won", f"Won in {counted(game.move_count, 'move')}."
    if last.move_count == game.move_count:
        return "still winnable", "This game can still be won, by a player who sees every card."
    if last.lost_from == 0:
        return "never winnable", "This game could never be won, even with every card known."
    if (index := last.losing_move) is not None:
        move = game.after(index).position.describe(game.moves[index])
        return "lost", f"The game could be won until move {index + 1} ({move}), and not after it."
    known = []
    if last.move_count is not None:
        known.append(f"It could be won {_at(last.move_count)}.")
    if last.lost_from is not None:
        known.append(f"It could not be won {_at(last.lost_from)}.")
    if last.lost_from is None:
        question = "whether this game can still be won"
    else:
        question = "whether it ever could" if last.move_count is None else "which move lost it"
    return "unsettled", " ".join([*known, f"The solver could not settle {question}."])


def _at(move_count: int) -> str:
    return f"after move {move_count}" if move_count else "at the start"


def _budget(effort: Effort, charted: int, positions: int) -> str:
    where = "each position" if charted == positions else f"{charted} of the {positions} positions"
    # Two standard errors, at even chances.
    points = 100 / effort.glance**0.5
    words = (
        f"Chances for a careful player who sees no hidden card, from {effort.glance} playouts at "
        f"{where}: fewer than the coach makes, and good to about {points:.0f} points."
    )
    less = " Working with less, since the kernels are not compiled: smaller mistakes may be missed."
    return words + less * effort.reduced


def _spread(last: int, most: int) -> list[int]:
    """At most so many whole numbers from 0 to `last`, evenly spaced, with both ends."""
    return sorted({round(step * last / (most - 1)) for step in range(most)})


def _joined_up(chances: list[float | None]) -> tuple[float, ...]:
    """The chances, with straight lines across the positions that were not played out."""
    known = {count: chance for count, chance in enumerate(chances) if chance is not None}
    counts = list(known)

    def on_the_line(count: int) -> float:
        left, right = counts[bisect(counts, count) - 1], counts[bisect(counts, count)]
        return _between(known[left], known[right], (count - left) / (right - left))

    return tuple(known[n] if n in known else on_the_line(n) for n in range(len(chances)))


def _between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
