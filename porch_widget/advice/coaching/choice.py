"""Which plan the coach takes, and why following it never goes round in a circle.

Moves home and from the waste make progress, and turns lead to one of them. Only two moves can be
undone by later ones: a card back from home, and the shift of part of a run. The coach has no
record of its earlier advice, so before it gives either it follows its own advice from there, and
gives it only if that ends in progress.
"""

from ...klondike import Memory, Move, Position
from ...klondike.finishing import finishing_moves
from ...solver.steps import Steps
from ..outlook import Outlook
from .plans import Candidate, plans_for
from .race import race_steps

_MOST_PLANS = 5


def finish_for(memory: Memory, position: Position) -> list[Move] | None:
    """Moves home and turns that are sure to win, if every card has been seen and some do."""
    return finishing_moves(position) if memory.has_seen_stock else None


def ranking_steps(memory: Memory, position: Position, guesses: int) -> Steps[list[Candidate]]:
    """The plan to take, and then the others that were weighed; none if nothing helps."""
    every_plan = plans_for(memory, position)
    plans = every_plan[:_MOST_PLANS]
    best = yield from race_steps(plans, position.rules, guesses)
    doubtful = best and _can_be_undone(best, position)
    if best and doubtful and not (yield from _leads_on_steps(memory, best.moves[0], guesses)):
        plans = [plan for plan in every_plan if not _can_be_undone(plan, position)][:_MOST_PLANS]
        best = yield from race_steps(plans, position.rules, guesses)
    return sorted(plans, key=lambda plan: plan is not best)


def _can_be_undone(plan: Candidate, position: Position) -> bool:
    card = plan.moves[0].card
    return card is not None and (len(plan.moves) > 1 or position.is_home(card))


def _leads_on_steps(memory: Memory, move: Move, guesses: int) -> Steps[bool]:
    position = Outlook.of(memory).position
    visited = set()
    while not _is_progress(memory, position, move):
        visited.add((position.face_up, position.waste))
        position = position.play(move)
        memory = Outlook(position, frozenset(memory.unseen)).memory
        if finish_for(memory, position) is not None:
            return True
        if (position.face_up, position.waste) in visited:
            return False
        yield None
        plans = plans_for(memory, position)[:_MOST_PLANS]
        best = yield from race_steps(plans, position.rules, guesses)
        if best is None:
            return False
        move = best.moves[0]
    return True


def _is_progress(memory: Memory, position: Position, move: Move) -> bool:
    """Whether the move can never be undone, or is a turn toward a card not yet seen."""
    if move.is_turn:
        return bool(position.rules.passes) or not memory.has_seen_stock
    return move.card in position.waste or move.card in position.covering
