"""Turning a doubtful move into a finding: what is wrong with it, and what did it cost?"""

from ..advice.coaching import trials_steps
from ..advice.coaching.chances import prospect_steps
from ..advice.drawbacks import fault_of
from ..advice.habits import Theme
from ..advice.judging import Judgement
from ..advice.judging.judgement import beside_steps
from ..advice.judging.odds import Odds, rivals_steps
from ..advice.mistakes import Mistake, spot_mistake
from ..advice.prospects import noticeable_gap
from ..advice.purposes import purpose
from ..klondike import Card, Memory, Move, Rules
from ..solver.steps import Steps
from ..text import afresh, sentences, tr
from .effort import Effort
from .findings import Cost, Finding

_NO_CLEAR_HARM = tr("This once it did no clear harm.")


def worth_telling(rules: Rules) -> float:
    """The least gap for which a move is reported, if it breaks no habit: 5 points, or $3."""
    return noticeable_gap(rules) * (3 / 2 if rules.for_money else 5 / 3)


def broken_habit_steps(
    index: int, memory: Memory, mistake: Mistake, effort: Effort
) -> Steps[Finding | None]:
    """What a mistake cost; None if the judge finds that it was the right move."""
    move, better = mistake.move, mistake.better
    judged = yield from beside_steps(memory, move, better, effort.scrutiny)
    if judged.accepted:
        return None
    if judged.outcome == "wrong":
        return costly(index, memory, move, judged)
    return mistake_finding(index, memory, move, better, "moves", _NO_CLEAR_HARM, judged)


def unweighed(index: int, memory: Memory, mistake: Mistake) -> Finding:
    """A mistake without playouts. One that can always be taken straight back needs none."""
    if mistake.kind.habit.costs_only_moves:
        return mistake_finding(
            index, memory, mistake.move, mistake.better, "moves", tr("It cost only a move.")
        )
    price = tr("What it cost was not worked out.")
    return mistake_finding(index, memory, mistake.move, mistake.better, "unsettled", price)


def seeming_drop_steps(memory: Memory, move: Move, effort: Effort) -> Steps[float]:
    """At a glance, what `move` gave up; 0 if too little to be worth a closer look."""
    before = yield from prospect_steps(memory, effort.glance)
    trials = yield from trials_steps(memory, [move], effort.glance)
    drop = before.worth - trials[move].prospect.worth
    return drop if drop >= worth_telling(memory.view.rules) * 0.7 else 0.0


def weaker_move_steps(
    index: int, memory: Memory, move: Move, effort: Effort
) -> Steps[Finding | None]:
    """A finding for a move that breaks no habit, if it threw much away."""
    for rival in (yield from rivals_steps(memory, move, effort.glance))[:1]:
        judged = yield from beside_steps(memory, move, rival, effort.scrutiny)
        if judged.odds and judged.odds.gap >= worth_telling(memory.view.rules):
            return costly(index, memory, move, judged)
    return None


def costly(index: int, memory: Memory, move: Move, judged: Judgement) -> Finding:
    """For a move that was judged wrong."""
    assert judged.odds and judged.best
    return mistake_finding(
        index, memory, move, judged.best, "chances", dropped(judged.odds), judged
    )


def mistake_finding(
    index: int,
    memory: Memory,
    move: Move,
    better: Move,
    cost: Cost,
    price: str,
    judged: Judgement | None = None,
) -> Finding:
    """A mistake, with its reason in cards: the habit's, if it breaks one."""
    mistake = spot_mistake(memory, move, beside=better)
    kind, cards = (mistake.kind, mistake.cards) if mistake else (None, _moved(move, better))
    remedy = tr("Better: {move}.", move=memory.view.describe(better))
    # A habit's own words have already said what its move is for.
    explained = mistake and (better.card in mistake.cards or kind is Theme.STOCK_ORDER)
    aim = None if explained else purpose(memory, better)
    fault = judged.fault if judged and judged.fault else fault_of(memory, move, better)
    gap = judged.odds.gap if judged and judged.odds else 0.0
    text = sentences(fault, price, remedy, aim)
    return Finding(
        index, move, "mistake", cost, text, kind, better, cards, None, gap, afresh(price)
    )


def dropped(odds: Odds) -> str:
    figures = {"before": odds.rival, "after": odds.own}
    if odds.own.dollars is None:
        return tr("On the cards seen, it cut the chances from {before} to {after}.", **figures)
    return tr("On the cards seen, it cut the score to expect from {before} to {after}.", **figures)


def _moved(*moves: Move) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(move.card for move in moves if move.card))
