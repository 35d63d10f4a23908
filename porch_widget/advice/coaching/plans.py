"""The plans that the coach chooses among: a card to move, and the moves that get it there."""

from enum import Enum, auto
from typing import NamedTuple

from ...klondike import ACE, KING, Card, Memory, Move, Position
from ...klondike.reach import turned, turns_to_reach
from ..costs import points_lost
from ..deductions import Deductions
from ..terms import empties_a_column, is_done_with
from . import playouts

_ERRAND_LIKING = 100.0


class Errand(Enum):
    """What a plan is for, if it is one that gives nothing away."""

    SAFE_HOME = auto()
    LOOK = auto()


class Candidate(NamedTuple):
    """Turns of the stock or the shift of a run, where they are needed, and then one move."""

    moves: tuple[Move, ...]
    ready: Position
    """The imagined position before the last of the moves."""
    table: playouts.KernelTable
    step: int
    """With `table`, where playouts of this plan begin."""
    liking: float
    """How good it looks before any playout."""
    puts_off_habit: bool = False
    """Whether it goes to the stock while a move would turn up a card, or make room for one to."""
    errand: Errand | None = None
    points_lost: int = 0
    """What its moves take from a Windows score."""

    @property
    def card(self) -> Card | None:
        return self.moves[-1].card

    @property
    def lasts(self) -> bool:
        """Whether no later move, even in a full search, would undo it."""
        ready, card = self.ready, self.card
        if card is None or card in ready.covering or card in ready.waste:
            return True
        if self.moves[-1].is_home:
            return is_done_with(ready.foundations, card)
        return not ready.is_home(card)

    @property
    def length(self) -> int:
        """The moves that it costs, with those that it only puts off."""
        ready, move = self.ready, self.moves[-1]
        if move.card is None:
            return len(ready.stock) // ready.rules.draw if self.errand else 1
        is_detour = not move.is_home and move.card not in ready.covering
        return len(self.moves) + is_detour + ready.is_home(move.card)

    def deductions_after(self, memory: Memory) -> Deductions:
        """What was unseen stays so, even if the plan would show it."""
        return Deductions(self.ready.play(self.moves[-1]), frozenset(memory.unseen))


def plans_for(memory: Memory, position: Position) -> list[Candidate]:
    """The plans worth weighing, the best liked first. `position` is the memory, imagined."""
    table = playouts.table_of(memory)
    options = playouts.player_at(table, position.rules).options()
    ways = turns_to_reach(position)
    plans = [_plan(position, ways, table, step, score) for step, score in options]
    plans = [plan for plan in plans if not _is_a_detour(plan)]
    if errands := [plan for plan in plans if _is_errand(plan, memory)]:
        plans = _with_errand(plans, errands, position)
    if len(plans) > 1 and _table_comes_first(Deductions.of(memory)):
        # The waste's top card counts too: a choice that changed as the stock turned could circle.
        from_stock = {None, *ways}
        plans = [plan._replace(puts_off_habit=plan.card in from_stock) for plan in plans]
    return sorted(plans, key=lambda plan: (plan.puts_off_habit, -plan.liking))


def safe_run(memory: Memory, position: Position) -> list[Candidate]:
    """The safe cards at hand that go home one after another, as far as one that turns up a card."""
    run: list[Candidate] = []
    while plans := plans_for(memory, position):
        plan = plans[0]
        if plan.errand is not Errand.SAFE_HOME or len(plan.moves) > 1:
            break
        run.append(plan)
        if plan.card in position.covering:
            break
        after = plan.deductions_after(memory)
        memory, position = after.memory, after.position
    return run


def _with_errand(
    plans: list[Candidate], errands: list[Candidate], position: Position
) -> list[Candidate]:
    """An errand gives nothing away, so only plans that lie on the way to it can be better."""
    # A safe card that is at hand; else a look at the stock; else the nearest safe card.
    plan = min(errands, key=lambda plan: (plan.card is None, len(plan.moves)))
    kind = Errand.SAFE_HOME if plan.card else Errand.LOOK
    # The kernel's score means nothing here, as its own player never weighs an errand.
    errand = plan._replace(liking=_ERRAND_LIKING, errand=kind)
    if not errand.moves[0].is_turn:
        return [errand]
    if kind is Errand.SAFE_HOME:
        return [errand, *(plan for plan in plans if len(plan.moves) < len(errand.moves))]
    at_hand = [
        plan
        for plan in plans
        if plan.card and (plan.card in position.waste or _frees_a_column(plan, position))
    ]
    return [errand, *at_hand]


def _frees_a_column(plan: Candidate, position: Position) -> bool:
    return plan.card in position.covering or empties_a_column(position, plan.moves[-1])


def _is_a_detour(plan: Candidate) -> bool:
    """The playouts cannot tell one from going straight home, and under Vegas moves cost nothing."""
    card, ready = plan.card, plan.ready
    if card is None or plan.moves[-1].is_home:
        return False
    is_due = ready.rules.for_money and ready.is_next_home(card) and ready.is_safe(card)
    return card.rank == ACE or is_due


def _table_comes_first(deductions: Deductions) -> bool:
    """Whether a move turns up a card, or makes the gap that a covering King waits for."""
    position = deductions.position
    king_waits = not deductions.gaps and any(card.rank == KING for card in deductions.covering)
    return any(
        move.card in deductions.covering or (king_waits and empties_a_column(position, move))
        for move in deductions.card_moves
        if move.card and (not move.is_home or position.is_safe(move.card))
    )


def _is_errand(plan: Candidate, memory: Memory) -> bool:
    view, move = memory.view, plan.moves[-1]
    unlimited = not view.rules.passes
    if move.card is None:
        # Out of step, turning on would lose cards that only this pass brings to the top.
        in_step = view.waste_size % view.rules.draw == 0 or not view.stock_size
        return unlimited and in_step and not memory.has_seen_stock
    free_stock = unlimited and view.rules.draw == 1 and not plan.points_lost
    at_no_cost = view.column_of(move.card) or free_stock
    return bool(move.is_home and at_no_cost and Deductions.of(memory).position.is_safe(move.card))


def _plan(
    position: Position,
    ways: dict[Card, int],
    table: playouts.KernelTable,
    step: int,
    score: float,
) -> Candidate:
    card, home = playouts.read_step(step)
    if card is None:
        lost = points_lost(position.view, [Move.TURN])
        return Candidate((Move.TURN,), position, table, step, score, points_lost=lost)
    ready = position
    first: list[Move] = []
    if card in ways:
        ready, first = turned(position, ways[card]), [Move.TURN] * ways[card]
        # The same table all the way there, so that each turn finds the playouts already made.
        table = playouts.turned_to(table, ready.view)
    elif home and (column := position.column_of(card)):
        run = position.face_up[column - 1]
        if run[-1] is not card:
            first = [_to_column(position, run[run.index(card) + 1])]
            ready = position.play(first[0])
    move = Move.home(card) if home else _to_column(ready, card)
    lost = points_lost(position.view, (*first, move))
    return Candidate((*first, move), ready, table, step, score, points_lost=lost)


def _to_column(position: Position, card: Card) -> Move:
    """Of two places, the one whose card is further from going home."""
    if card.rank == KING:
        return Move.to_column(card, position.face_up.index(()) + 1)
    places = [
        (position.foundations[run[-1].suit], number)
        for number, run in enumerate(position.face_up, 1)
        if run and card.fits_on(run[-1])
    ]
    return Move.to_column(card, min(places)[1])
