"""The move that lost a winnable game: was it a mistake, or bad luck?"""

from dataclasses import replace

from ..advice import hinted_move
from ..advice.coaching.choice import coached_move_steps
from ..advice.judging.judgement import ruling_steps
from ..advice.judging.odds import Odds, compare_steps, rivals_steps
from ..advice.mistakes import spot_mistake
from ..klondike import Game, Move
from ..klondike.moves import alike
from ..solver import solve_steps, verdict_steps
from ..solver.steps import Steps
from ..text import capitalised, sentences, tr
from .blame import dropped, mistake_finding
from .effort import Effort
from .findings import Finding
from .luck import culprit_steps, doomed_steps

_LOST_IT = tr("It lost the game, which could still have been won.")
_LOST_A_LONG_SHOT = tr("It lost the game, though only a long shot was left.")
_SELDOM = tr("Here it lost the game, though it seldom costs so much.")
_LONG_SHOT = 0.005


class LosingMove:
    """It is a mistake if a move that would have kept the win could be told to be better."""

    def __init__(self, before: Game, move: Move, way_through: list[Move], effort: Effort) -> None:
        """`way_through` wins from `before`, where `move` was played."""
        self._before, self._move, self._way_through = before, move, way_through
        self._memory, self._effort = before.memory, effort
        self._hinted = hinted_move(self._memory.view)

    def finding_steps(self) -> Steps[Finding]:
        coached = yield from coached_move_steps(self._memory)
        saving_hint = yield from self._first_to_keep_the_win(self._hinted)
        found = None
        # The coach looks further than one move, and a player who follows it is never to blame.
        if not alike(self._move, coached):
            found = (yield from self._by_a_habit()) or (yield from self._by_the_odds())
            if not found and saving_hint:
                found = yield from self._by_the_hint(saving_hint)
        found = found or (yield from self._bad_luck(saving_hint))
        return replace(found, line=(yield from self._line_from(found.better)))

    def _by_a_habit(self) -> Steps[Finding | None]:
        mistake = spot_mistake(self._memory, self._move)
        if mistake is None:
            return None
        better = yield from self._first_to_keep_the_win(mistake.better, self._hinted)
        if better is None or (odds := (yield from self._odds_against(better))).gap < 0:
            return None
        return (
            yield from self._mistake(better, odds, mistake.kind.habit.price(self._before.rules))
        )

    def _by_the_odds(self) -> Steps[Finding | None]:
        memory, move, effort = self._memory, self._move, self._effort
        rivals = yield from rivals_steps(memory, move, effort.glance)
        better = (yield from self._first_to_keep_the_win(*rivals)) or self._way_through[0]
        odds = yield from self._odds_against(better)
        if odds.gap > 0:
            return (yield from self._mistake(better, odds))
        if not (yield from doomed_steps(memory, move, better, effort)):
            return None
        tried = tr("It loses in every reshuffle of the unseen cards that was tried.")
        lost = _LOST_IT if odds.rival.chance >= _LONG_SHOT else _LOST_A_LONG_SHOT
        price = sentences(
            lost, tried if len(memory.unseen) > 1 else tr("No card was left to guess.")
        )
        return mistake_finding(self._before.move_count, memory, move, better, "game", price)

    def _by_the_hint(self, hinted: Move) -> Steps[Finding | None]:
        """Neither adviser would have played the move, so it is worth a closer look."""
        odds = yield from self._odds_against(hinted, closer=4)
        return (yield from self._mistake(hinted, odds)) if odds.gap > 0 else None

    def _line_from(self, better: Move | None) -> Steps[tuple[Move, ...]]:
        """A way to win, which begins with the better move if one is named."""
        if better and better is not self._way_through[0]:
            after = self._before.position.play(better)
            solution = yield from solve_steps(after, self._effort.proof_nodes)
            if solution.verdict == "winnable":
                return (better, *solution.moves)
        return tuple(self._way_through)

    def _bad_luck(self, saving_hint: Move | None) -> Steps[Finding]:
        before, move, describe = self._before, self._move, self._memory.view.describe
        excuse = tr("You could not have known.")
        if self._memory.unseen:
            card, how = yield from culprit_steps(before, move, self._way_through, self._effort)
        else:
            excuse = tr("The win was very hard to see.")
            card, how = (
                None,
                tr("The way through began with {move}.", move=describe(self._way_through[0])),
            )
        if saving_hint:
            hinted = tr(
                "The hint's move ({move}) would have kept the win, but on the "
                "cards seen it was not clearly better.",
                move=describe(saving_hint),
            )
            excuse = sentences(excuse, hinted)
        lost = tr("{move}: that lost the game.", move=capitalised(describe(move)))
        text = sentences(lost, excuse, how)
        cards = (move.card,) if move.card else ()
        return Finding(
            before.move_count, move, "bad luck", "game", text, cards=cards, hidden_card=card
        )

    def _first_to_keep_the_win(self, *rivals: Move | None) -> Steps[Move | None]:
        for rival in dict.fromkeys(rivals):
            if rival is None or alike(rival, self._move):
                continue
            if rival is self._way_through[0]:
                return rival
            after = self._before.position.play(rival)
            if (yield from verdict_steps(after, self._effort.proof_nodes)) == "winnable":
                return rival
        return None

    def _odds_against(self, rival: Move, closer: int = 1) -> Steps[Odds]:
        return compare_steps(self._memory, self._move, rival, closer * self._effort.scrutiny)

    def _mistake(self, better: Move, odds: Odds, if_level: str | None = None) -> Steps[Finding]:
        memory, move = self._memory, self._move
        judged = yield from ruling_steps(memory, (move,), (better,), odds)
        price = sentences(dropped(odds), _LOST_IT) if odds.gap else sentences(_SELDOM, if_level)
        return mistake_finding(self._before.move_count, memory, move, better, "game", price, judged)
