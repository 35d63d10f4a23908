"""Turning one move into a finding: was it a mistake or bad luck, and what did it cost?"""

from dataclasses import replace

from ..advice import hinted_move
from ..advice.coaching import chance_steps, trials_steps
from ..advice.habits import Theme
from ..advice.hints.options import choices
from ..advice.mistakes import Mistake, spot_mistake
from ..advice.outlook import Outlook
from ..english import capitalised, counted
from ..klondike import Card, Game, Memory, Move, Rules
from ..klondike.moves import alike
from ..solver import verdict_steps
from ..solver.steps import Steps
from .effort import Effort
from .findings import Cost, Finding
from .luck import culprit_steps, doomed_steps
from .odds import Odds, coach_plays_steps, compare_steps, rivals_steps
from .reasons import fault_of, purpose

_WORTH_TELLING = 0.10
"""The least loss of chances for which a move is reported, if it breaks no habit."""
_LOST_IT = "It lost the game, which could still have been won."


def losing_move_steps(
    before: Game, move: Move, way_through: list[Move], effort: Effort
) -> Steps[Finding]:
    """The finding for the move that lost the game. `way_through` wins from just before it.

    It is a mistake if a move that would have kept the win could be told to be better: by a habit,
    by the playouts, or because no place for the unseen cards excuses it.
    """
    memory, index = before.memory, before.move_count

    def first_to_keep_the_win(*rivals: Move | None) -> Steps[Move | None]:
        for rival in dict.fromkeys(rival for rival in rivals if rival and not alike(rival, move)):
            after = before.position.play(rival)
            if rival is way_through[0]:
                return rival
            if (yield from verdict_steps(after, effort.proof_nodes)) == "winnable":
                return rival
        return None

    advised = yield from coach_plays_steps(memory, move)
    mistake, hinted = spot_mistake(memory, move), hinted_move(memory.view)
    if (
        mistake
        and not advised
        and (better := (yield from first_to_keep_the_win(mistake.better, hinted)))
    ):
        odds = yield from compare_steps(memory, move, better, effort)
        if odds.gap >= 0:
            price = _price_of_losing(odds, mistake.kind, before.rules)
            return _finding(index, memory, move, better, "game", price, odds.gap)

    rivals = yield from rivals_steps(memory, move, effort)
    better = (yield from first_to_keep_the_win(*rivals)) or way_through[0]
    odds = yield from compare_steps(memory, move, better, effort)
    if odds.gap > 0 and not advised:
        price = _price_of_losing(odds, None, before.rules)
        return _finding(index, memory, move, better, "game", price, odds.gap)
    if not advised and (yield from doomed_steps(memory, move, better, effort)):
        tried = "It loses in every reshuffle of the unseen cards that was tried."
        certain = tried if len(memory.unseen) > 1 else "No card was left to guess."
        return _finding(index, memory, move, better, "game", f"{_LOST_IT} {certain}")

    saving = yield from first_to_keep_the_win(hinted)
    if saving and not advised:
        # Neither the hint nor the coach would have played it, so it is worth a closer look.
        odds = yield from compare_steps(
            memory, move, saving, replace(effort, scrutiny=4 * effort.scrutiny)
        )
        if odds.gap > 0 or (odds.gap == 0 and _passes_up_a_dig(memory, move)):
            price = _price_of_losing(odds, None, before.rules)
            return _finding(index, memory, move, saving, "game", price, odds.gap)
    return (yield from _bad_luck_steps(before, move, saving, way_through, effort))


def _bad_luck_steps(
    before: Game, move: Move, saving: Move | None, way_through: list[Move], effort: Effort
) -> Steps[Finding]:
    memory, index = before.memory, before.move_count
    if saving:
        excuse = (
            f"The hint's move ({memory.view.describe(saving)}) would have kept the win, but on "
            "the cards seen it was not clearly better."
        )
    else:
        excuse = "Nothing that had been seen marked out a move that would have saved it."
    if memory.unseen:
        card, how = yield from culprit_steps(before, move, way_through, effort)
    else:
        card, how = None, f"The way through began with {memory.view.describe(way_through[0])}."
    text = f"{capitalised(memory.view.describe(move))} lost the game. {excuse} {how}"
    return Finding(index, move, "bad luck", "game", text, cards=_moved(move), hidden_card=card)


def broken_habit_steps(
    index: int, memory: Memory, mistake: Mistake, effort: Effort
) -> Steps[Finding | None]:
    """What a mistake cost; None if the playouts show that it was the better move."""
    move, better = mistake.move, mistake.better
    odds = yield from compare_steps(memory, move, better, effort)
    if odds.gap > 0:
        return _finding(index, memory, move, better, "chances", _dropped(odds), odds.gap)
    if odds.gap < 0:
        return None
    price = "This once, the chances did not fall measurably."
    price += _as_a_habit(mistake.kind, memory.view.rules)
    return _finding(index, memory, move, better, "moves", price)


def unweighed(index: int, memory: Memory, mistake: Mistake) -> Finding:
    """A mistake without playouts. One that can always be taken straight back needs none."""
    if mistake.kind.habit.costs_only_moves:
        return _finding(
            index, memory, mistake.move, mistake.better, "moves", "It cost only a move."
        )
    price = "What it cost was not worked out."
    return _finding(index, memory, mistake.move, mistake.better, "unsettled", price)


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
            return _finding(index, memory, move, rival, "chances", _dropped(odds), odds.gap)
    return None


def _finding(
    index: int, memory: Memory, move: Move, better: Move, cost: Cost, price: str, gap: float = 0.0
) -> Finding:
    """A mistake, with its reason in cards: the habit's, if it breaks one."""
    mistake = spot_mistake(memory, move)
    kind, cards = (mistake.kind, mistake.cards) if mistake else (None, _moved(move, better))
    remedy = memory.view.describe(better)
    # A habit's own words have already said what its move is for.
    explained = mistake and (better.card in mistake.cards or kind is Theme.STOCK_ORDER)
    if not explained and (aim := purpose(memory, better)):
        remedy += f", which {aim}"
    text = f"{fault_of(memory, move, better)} {price} Better: {remedy}."
    return Finding(index, move, "mistake", cost, text, kind, better, cards, None, gap, price)


def _passes_up_a_dig(memory: Memory, move: Move) -> bool:
    """Whether the cards showing held a plan that turns up a card, and `move` turned up none."""
    ready = choices(memory.view).ready
    return bool(ready and ready[0].plan.dug) and not Outlook.of(memory).leads_to_uncovering(move)


def _price_of_losing(odds: Odds, kind: Theme | None, rules: Rules) -> str:
    if odds.gap:
        return f"{_dropped(odds)} {_LOST_IT}"
    return f"Here it lost the game, though it seldom costs so much.{_as_a_habit(kind, rules)}"


def _as_a_habit(kind: Theme | None, rules: Rules) -> str:
    always = kind.habit.worth(rules).always if kind else None
    games = round(100 * always.share) if always and always.clear else 0
    return f" As a habit, it costs about {counted(games, 'game')} in 100." if games > 0 else ""


def _dropped(odds: Odds) -> str:
    return f"On the cards seen, it cut the chances {odds}."


def _moved(*moves: Move) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(move.card for move in moves if move.card))
