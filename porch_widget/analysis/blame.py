"""Turning one move into a finding: was it a mistake or bad luck, and what did it cost?"""

from dataclasses import replace

from ..advice.coaching import chance_steps, coach_steps, trials_steps
from ..advice.mistakes import Mistake, MistakeKind, spot_mistake
from ..advice.outlook import Outlook
from ..english import capitalised
from ..klondike import Card, Game, Memory, Move
from ..klondike.moves import alike
from ..solver import verdict_steps
from ..solver.steps import Steps
from .effort import Effort
from .findings import Cost, Finding
from .luck import culprit_steps, doomed_steps
from .odds import Odds, compare_steps, rivals_steps

_WORTH_TELLING = 0.10
"""The least loss of chances for which a move is reported, if it is none of the five mistakes."""
_LOST_IT = "It lost the game, which could still have been won."


def losing_move_steps(
    before: Game, move: Move, way_through: list[Move], effort: Effort
) -> Steps[Finding]:
    """The finding for the move that lost the game. `way_through` wins from just before it.

    It is a mistake if a move that would have kept the win could be told to be better: by one of
    the five detectors, by the playouts, or because no place for the unseen cards excuses it.
    """
    memory, index = before.memory, before.move_count

    def keeps_the_win(rival: Move) -> Steps[bool]:
        if rival is way_through[0]:
            return True
        verdict = yield from verdict_steps(before.position.play(rival), effort.proof_nodes)
        return verdict == "winnable"

    mistake = spot_mistake(memory, move)
    if mistake and (yield from keeps_the_win(mistake.better)):
        odds = yield from compare_steps(memory, move, mistake.better, effort)
        if odds.gap >= 0:
            return _named(index, mistake, "game", _LOST_IT, odds.gap)
    for better in (*(yield from rivals_steps(memory, move, effort)), way_through[0]):
        if (yield from keeps_the_win(better)):
            break
    odds = yield from compare_steps(memory, move, better, effort)
    if odds.gap > 0 and not (yield from _coach_plays(memory, move)):
        why = f"{_dropped(odds)} {_LOST_IT}"
    elif (yield from doomed_steps(memory, move, better, effort)):
        tried = " It loses in every reshuffle of the unseen cards that was tried."
        why = _LOST_IT + (tried if len(memory.unseen) > 1 else " No card was left to guess.")
    else:
        card, how = yield from culprit_steps(before, move, way_through, effort)
        text = (
            f"{_opening(memory, move)} This lost the game, but nothing that had been seen marked "
            f"out a move that would have saved it. {how}"
        )
        return Finding(index, move, "bad luck", "game", text, cards=_moved(move), hidden_card=card)
    return (yield from _outdone(before, move, better, "game", why, max(odds.gap, 0)))


def common_mistake_steps(before: Game, mistake: Mistake, effort: Effort) -> Steps[Finding | None]:
    """What one of the five mistakes cost; None if the playouts show that it was the better move."""
    index = before.move_count
    odds = yield from compare_steps(before.memory, mistake.move, mistake.better, effort)
    if odds.gap > 0:
        return _named(index, mistake, "chances", _dropped(odds), odds.gap)
    if odds.gap < 0:
        return None
    return _named(index, mistake, "moves", "The chances did not fall measurably.")


def unweighed(index: int, mistake: Mistake) -> Finding:
    """A common mistake without playouts. An idle shift needs none, since it can be undone."""
    if mistake.kind is MistakeKind.IDLE_SHIFT:
        return _named(index, mistake, "moves", "It cost only a move.")
    return _named(index, mistake, "unsettled", "What it cost was not worked out.")


def seeming_drop_steps(memory: Memory, move: Move, effort: Effort) -> Steps[float]:
    """At a glance, the chances that `move` gave up; 0 if too few to be worth a closer look."""
    chance = yield from chance_steps(memory, effort.glance)
    trials = yield from trials_steps(memory, [move], effort.glance)
    drop = chance - trials[move].chance
    return drop if drop >= _WORTH_TELLING * 0.7 else 0.0


def weaker_move_steps(before: Game, move: Move, effort: Effort) -> Steps[Finding | None]:
    """A finding for a move that is none of the five mistakes, if it threw many chances away."""
    memory = before.memory
    for rival in (yield from rivals_steps(memory, move, effort))[:1]:
        odds = yield from compare_steps(memory, move, rival, effort)
        if odds.gap >= _WORTH_TELLING and not (yield from _coach_plays(memory, move)):
            return (yield from _outdone(before, move, rival, "chances", _dropped(odds), odds.gap))
    return None


def _coach_plays(memory: Memory, move: Move) -> Steps[bool]:
    """The coach looks further than one move, and a player who follows it is never to blame."""
    advised = (yield from coach_steps(memory)).move
    return advised is not None and alike(advised, move)


def _named(index: int, mistake: Mistake, cost: Cost, price: str, gap: float = 0.0) -> Finding:
    text = f"{mistake.fault} {price} Better: {mistake.remedy}."
    found = Finding(index, mistake.move, "mistake", cost, text, mistake.kind, mistake.better)
    return replace(found, cards=mistake.cards, chances_lost=gap)


def _outdone(
    before: Game, move: Move, better: Move, cost: Cost, why: str, gap: float
) -> Steps[Finding]:
    """A mistake for which the playouts or the solver, and no detector, found the better move."""
    memory = before.memory
    remedy = memory.view.describe(better)
    if better.card in Outlook.of(memory).covering:
        remedy += ", which turns up a card"
    elif better.is_turn:
        plan = (yield from coach_steps(memory)).choices[:1]
        if plan and plan[0].move.is_turn and plan[0].card:
            remedy += f", with a view to {plan[0].label}"
    mistake = spot_mistake(memory, move)
    text = f"{mistake.fault if mistake else _opening(memory, move)} {why} Better: {remedy}."
    kind, cards = mistake.kind if mistake else None, _moved(move, better)
    found = Finding(before.move_count, move, "mistake", cost, text, kind, better, cards)
    return replace(found, chances_lost=gap)


def _opening(memory: Memory, move: Move) -> str:
    return f"{capitalised(memory.view.describe(move))}."


def _dropped(odds: Odds) -> str:
    return f"On the cards seen, it cut the chances {odds}."


def _moved(*moves: Move) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(move.card for move in moves if move.card))
