"""Turning a doubtful move into a finding: what is wrong with it, and what did it cost?"""

from ..advice.coaching import chance_steps, trials_steps
from ..advice.habits import Theme
from ..advice.mistakes import Mistake, spot_mistake
from ..english import counted
from ..klondike import Card, Memory, Move, Rules
from ..solver.steps import Steps
from .effort import Effort
from .findings import Cost, Finding
from .odds import Odds, coach_plays_steps, compare_steps, rivals_steps
from .reasons import fault_of, purpose

_WORTH_TELLING = 0.10
"""The least loss of chances for which a move is reported, if it breaks no habit."""


def broken_habit_steps(
    index: int, memory: Memory, mistake: Mistake, effort: Effort
) -> Steps[Finding | None]:
    """What a mistake cost; None if the playouts show that it was the better move."""
    move, better = mistake.move, mistake.better
    odds = yield from compare_steps(memory, move, better, effort)
    if odds.gap > 0:
        return mistake_finding(index, memory, move, better, "chances", dropped(odds), odds.gap)
    if odds.gap < 0:
        return None
    price = "This once, the chances did not fall measurably."
    price += as_a_habit(mistake.kind, memory.view.rules)
    return mistake_finding(index, memory, move, better, "moves", price)


def unweighed(index: int, memory: Memory, mistake: Mistake) -> Finding:
    """A mistake without playouts. One that can always be taken straight back needs none."""
    if mistake.kind.habit.costs_only_moves:
        return mistake_finding(
            index, memory, mistake.move, mistake.better, "moves", "It cost only a move."
        )
    price = "What it cost was not worked out."
    return mistake_finding(index, memory, mistake.move, mistake.better, "unsettled", price)


def seeming_drop_steps(memory: Memory, move: Move, effort: Effort) -> Steps[float]:
    """At a glance, the chances that `move` gave up; 0 if too few to be worth a closer look."""
    chance = yield from chance_steps(memory, effort.glance)
    trials = yield from trials_steps(memory, [move], effort.glance)
    drop = chance - trials[move].chance
    return drop if drop >= _WORTH_TELLING * 0.7 else 0.0


def weaker_move_steps(
    index: int, memory: Memory, move: Move, effort: Effort
) -> Steps[Finding | None]:
    """A finding for a move that breaks no habit, if it threw many chances away."""
    for rival in (yield from rivals_steps(memory, move, effort))[:1]:
        odds = yield from compare_steps(memory, move, rival, effort)
        if odds.gap >= _WORTH_TELLING and not (yield from coach_plays_steps(memory, move)):
            return mistake_finding(index, memory, move, rival, "chances", dropped(odds), odds.gap)
    return None


def mistake_finding(
    index: int, memory: Memory, move: Move, better: Move, cost: Cost, price: str, gap: float = 0.0
) -> Finding:
    """A mistake, with its reason in cards: the habit's, if it breaks one."""
    mistake = spot_mistake(memory, move, beside=better)
    kind, cards = (mistake.kind, mistake.cards) if mistake else (None, _moved(move, better))
    remedy = memory.view.describe(better)
    # A habit's own words have already said what its move is for.
    explained = mistake and (better.card in mistake.cards or kind is Theme.STOCK_ORDER)
    if not explained and (aim := purpose(memory, better)):
        remedy += f", which {aim}"
    text = f"{fault_of(memory, move, better)} {price} Better: {remedy}."
    return Finding(index, move, "mistake", cost, text, kind, better, cards, None, gap, price)


def as_a_habit(kind: Theme | None, rules: Rules) -> str:
    always = kind.habit.cost(rules) if kind else None
    games = round(100 * always.share) if always and always.clear else 0
    return f" As a habit, it costs about {counted(games, 'game')} in 100." if games > 0 else ""


def dropped(odds: Odds) -> str:
    return f"On the cards seen, it cut the chances {odds}."


def _moved(*moves: Move) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(move.card for move in moves if move.card))
