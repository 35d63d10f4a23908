"""Which plan the coach takes, and why following it never goes round in a circle.

Moves home and from the waste make progress, and turns lead to one of them. Only two moves can be
undone by later ones: a card back from home, and the shift of part of a run. The coach has no
record of its earlier advice, so before it gives either it follows its own advice from there, and
gives it only if that ends in progress. Under Vegas, more cards home is progress too.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from ...klondike import Memory, Move, Position
from ...klondike.finishing import finishing_moves
from ...solver.steps import Steps, run_to_end
from ..deductions import Deductions
from ..known_cards import way_on_steps
from .chances import most_guesses
from .plans import Candidate, plans_for
from .playouts import endings_steps
from .race import race_steps

_MOST_PLANS = 7


class Decision(NamedTuple):
    moves: Sequence[Move]
    """What to play; none if the game is won or nothing helps."""
    plans: Sequence[Candidate] = ()
    """The plans that were weighed, best first; none if a search found the moves."""
    finishes: bool = False
    """Whether the moves are only moves home and turns, and are sure to win."""


def coached_move(memory: Memory, guesses: int | None = None) -> Move | None:
    """The move that `coach` gives, sooner: with no words, and no playouts for a forced move."""
    return run_to_end(coached_move_steps(memory, guesses))


def coached_move_steps(memory: Memory, guesses: int | None = None) -> Steps[Move | None]:
    decision = yield from choice_steps(memory, most_guesses(memory, guesses))
    return decision.moves[0] if decision.moves else None


def choice_steps(memory: Memory, guesses: int) -> Steps[Decision]:
    chosen = yield from _checked_steps(memory, guesses)
    if direct := (yield from _shortcut_steps(chosen.plans, memory, guesses)):
        others = [plan for plan in chosen.plans if plan is not direct]
        return Decision(direct.moves, [direct, *others])
    return chosen


def _shortcut_steps(
    plans: Sequence[Candidate], memory: Memory, guesses: int
) -> Steps[Candidate | None]:
    """The plan that lays a stock card in a column, if the best would send it home and fetch it."""
    if not plans or (best := plans[0]).card not in best.ready.waste or not best.moves[-1].is_home:
        return None
    direct = next((plan for plan in plans[1:] if plan.card is best.card), None)
    # Turns that show new cards could change the next advice.
    if not direct or (len(best.moves) > 1 and not memory.has_seen_stock):
        return None
    following = yield from _checked_steps(best.deductions_after(memory).memory, guesses)
    return direct if direct.moves[-1] in following.moves[:1] else None


def _checked_steps(memory: Memory, guesses: int) -> Steps[Decision]:
    chosen = yield from _unchecked_steps(memory, guesses)
    position = Deductions.of(memory).position
    doubtful = chosen.moves and _can_be_undone(chosen.moves[0], position)
    if doubtful and not (yield from _leads_on_steps(memory, chosen.moves[0], guesses)):
        sure = [
            plan
            for plan in plans_for(memory, position)
            if not _can_be_undone(plan.moves[0], position)
        ]
        return (yield from _raced_steps(sure, memory, guesses))
    return chosen


def _unchecked_steps(memory: Memory, guesses: int) -> Steps[Decision]:
    position = Deductions.of(memory).position
    if memory.has_seen_stock and (finish := finishing_moves(position)) is not None:
        return Decision(finish, finishes=True)
    plans = plans_for(memory, position)
    lasting = [plan for plan in plans if plan.lasts]
    pays = position.rules.for_money
    all_lasting = plans and len(lasting) == len(plans) and not pays
    if all_lasting or (yield from _any_gains_steps(plans[:_MOST_PLANS], position, guesses)):
        return (yield from _raced_steps(plans, memory, guesses))
    if pays:
        # A new card is still worth a look, but not $5.
        look = (yield from way_on_steps(memory)) or ()
        is_free = reduce(Position.play, look, position).cards_home >= position.cards_home
        return Decision(look if is_free else ())
    # With no win in sight, sending a card home could throw away the last chance.
    if not lasting and (way := (yield from way_on_steps(memory))):
        return Decision(way)
    return (yield from _raced_steps(lasting or plans, memory, guesses))


def _raced_steps(plans: list[Candidate], memory: Memory, guesses: int) -> Steps[Decision]:
    ranked = yield from race_steps(plans[:_MOST_PLANS], memory, guesses)
    pays = memory.view.rules.for_money
    while len(ranked) > 1 and not pays and _can_only_be_taken_back(ranked[0], memory):
        ranked = ranked[1:]
    return Decision(ranked[0].moves if ranked else (), ranked)


def _can_only_be_taken_back(plan: Candidate, memory: Memory) -> bool:
    """Whether it sends a card home, and leaves no plan but to fetch it. Playouts do just that."""
    if plan.lasts or not plan.moves[-1].is_home:
        return False
    after = plan.deductions_after(memory)
    return {other.card for other in plans_for(after.memory, after.position)} == {plan.card}


def _any_gains_steps(plans: list[Candidate], position: Position, guesses: int) -> Steps[bool]:
    """Whether any playout wins or, under Vegas, gets more cards home."""
    for few in (min(4, guesses), min(48, guesses), min(192, guesses)):
        for plan in plans:
            endings = yield from endings_steps(plan.table, position.rules, plan.step, few)
            if max(endings) > position.cards_home:
                return True
    return False


def _can_be_undone(move: Move, position: Position) -> bool:
    """Whether a card comes back from home, or part of a run is shifted."""
    if move.card is None or move.is_home:
        return False
    column = position.column_of(move.card)
    is_part_of_run = bool(column and position.face_up[column - 1][0] is not move.card)
    return is_part_of_run or position.is_home(move.card)


def _leads_on_steps(memory: Memory, move: Move, guesses: int) -> Steps[bool]:
    position = Deductions.of(memory).position
    visited, home = set(), position.cards_home
    while not _is_progress(memory, position, move):
        visited.add((position.face_up, position.waste))
        position = position.play(move)
        memory = Deductions(position, frozenset(memory.unseen)).memory
        if position.rules.for_money and position.cards_home > home:
            return True
        if (position.face_up, position.waste) in visited:
            return False
        yield None
        chosen = yield from _unchecked_steps(memory, guesses)
        if chosen.finishes or not chosen.moves:
            return chosen.finishes
        move = chosen.moves[0]
    return True


def _is_progress(memory: Memory, position: Position, move: Move) -> bool:
    """Whether the move can never be undone, or is a turn toward a card not yet seen."""
    if move.is_turn:
        return bool(position.rules.passes) or not memory.has_seen_stock
    return move.card in position.waste or move.card in position.covering
