"""Which plan the coach takes, and why following it never goes round in a circle.

Moves home and from the waste make progress, and turns lead to one of them. Only two moves can be
undone by later ones: a card back from home, and the shift of part of a run. The coach has no
record of its earlier advice, so before it gives either it follows its own advice from there, and
gives it only if that ends in progress.
"""

from porch_widget.klondike import Memory, Move, Position
from porch_widget.klondike.finishing import finishing_moves
from porch_widget.solver.steps import Steps

from .imagining import has_seen_stock, imagined, remembered, uncovers
from .plans import Plan, plans_for
from .weighing import Standing, race_steps


def finish_for(memory: Memory, position: Position) -> list[Move] | None:
    """Moves home and turns that are sure to win, if every card has been seen and some do."""
    return finishing_moves(position) if has_seen_stock(memory) else None


def standings_steps(memory: Memory, position: Position, guesses: int) -> Steps[list[Standing]]:
    """The plans in order of merit; none if nothing helps."""
    standings = yield from race_steps(plans_for(memory, position), position.rules, guesses)
    if not standings or not _can_be_undone(standings[0].plan, position):
        return standings
    if (yield from _leads_on_steps(memory, standings[0].plan.moves[0], guesses)):
        return standings
    lasting = [each.plan for each in standings if not _can_be_undone(each.plan, position)]
    lasting.sort(key=lambda plan: -plan.liking)
    return (yield from race_steps(lasting, position.rules, guesses))


def _can_be_undone(plan: Plan, position: Position) -> bool:
    card = plan.moves[0].card
    return card is not None and (len(plan.moves) > 1 or position.is_home(card))


def _leads_on_steps(memory: Memory, move: Move, guesses: int) -> Steps[bool]:
    position = imagined(memory)
    visited = set()
    while not _is_progress(memory, position, move):
        visited.add((position.face_up, position.waste))
        position = position.play(move)
        memory = remembered(position, memory)
        if finish_for(memory, position) is not None:
            return True
        if (position.face_up, position.waste) in visited:
            return False
        yield None
        standings = yield from race_steps(plans_for(memory, position), position.rules, guesses)
        if not standings:
            return False
        move = standings[0].plan.moves[0]
    return True


def _is_progress(memory: Memory, position: Position, move: Move) -> bool:
    """Whether the move can never be undone, or is a turn toward a card not yet seen."""
    if move.is_turn:
        return bool(position.rules.passes) or not has_seen_stock(memory)
    return move.card in position.waste or uncovers(position, move.card)
