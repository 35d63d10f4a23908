"""What can be said for a plan that turns up no card."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...klondike import DECK, KING, Card
from ...klondike.cards import RIDERS, twin
from ..terms import is_spare_place, keeps_level, may_be_needed, queen_left_out
from .delays import Detail
from .plans import Plan
from .reasons import Reason

LOW = 5
"""A card up to this rank soon ends its run, and is in the way of cards going home."""


class Merit(NamedTuple):
    """A reason for a plan, and the particulars that it rests on."""

    reason: Reason
    case: str = ""
    """Tells apart the stronger and weaker forms of one reason."""
    target: Card | None = None
    """The card, on top of face-down ones, that the plan is about."""
    missing: tuple[Card, ...] = ()
    """The cards that the target lacks, to join a run. The twin of each would do as well."""


def merits_of_going_home(plan: Plan, card: Card, source: str) -> Iterator[Merit]:
    """For a plan that ends by sending `card` home from the "waste" or a "column"."""
    if plan.is_safe(card):
        yield Merit(Reason.SAFE_HOME)
        return
    if not may_be_needed(plan, card):
        yield Merit(Reason.NOT_NEEDED)
        return
    for target in DECK[card.index + 1 : card.index + 1 + KING - card.rank]:
        if plan.hidden_under(target):
            between = DECK[card.index + 1 : target.index]
            distance = sum(map(plan.is_to_come, between)) + (not plan.is_bare(target))
            if distance <= 2:
                nearness = "near" if distance <= 1 else "far"
                yield Merit(Reason.HOME_TOWARDS, f"{source}, {nearness}", target)
            break
    if keeps_level(plan, card):
        yield Merit(Reason.EVEN_FOUNDATIONS, source)
    yield Merit(Reason.LAST_RESORT, f"home from {source}")


def merits_of_building(plan: Plan, card: Card) -> Iterator[Merit]:
    """For a plan that ends by putting `card`, from the waste, on a column."""
    target, missing = _built_towards(plan, card)
    nearness = "near" if target else "far"
    steps = plan.steps()
    backs = [move.card for table, move in steps if move.card and table.is_home(move.card)]
    if backs:
        # Only a plain stack of cards brought back is carried through, by the merit below.
        stacked = pairwise(move.card for move in plan.moves)
        if len(backs) < len(steps) - 1 or any(plan.card_under(b) is not a for a, b in stacked if b):
            return
        yield Merit(Reason.BRING_BACK, nearness, target, missing)
    if backs or len(steps) == 1:
        holder = plan.card_under(backs[0] if backs else card)
        if holder and steps[0][0].is_next_home(holder):
            yield Merit(Reason.USE_BEFORE_HOME)
    if backs:
        return
    if card.rank == KING:
        if len(steps) > 1:
            yield Merit(Reason.COLUMN_FOR_KING, nearness, target, missing)
        elif not plan.gaps and (queen := queen_left_out(plan, card)):
            yield Merit(Reason.LAST_RESORT, "wrong King", queen)
        else:
            yield Merit(Reason.FILL_COLUMN, "", target, missing)
        return
    cost = "low" if card.rank <= LOW else "spare" if is_spare_place(plan, card) else "high"
    if target:
        short = "one short" if len(missing) == 1 else "two short"
        yield Merit(Reason.BUILD_TOWARDS, f"{short}, {cost}", target, missing)
    yield Merit(Reason.SPARE_PLACE) if cost == "spare" else Merit(Reason.LAST_RESORT, cost)


def details_of(plan: Plan, merit: Merit) -> Iterator[Detail]:
    """What bears on the wait besides the merit. All of it holds as the plan is played out."""
    move = plan.moves[-1]
    card = move.card
    assert card is not None
    if (card.rank == KING and move.column) or merit.reason is Reason.BRING_BACK:
        return
    if len(plan.moves) > 1:
        yield Detail.SEVERAL_MOVES
    if holder := plan.card_under(card):
        if holder.rank <= plan.foundations[holder.suit] + 3:
            yield Detail.COVERS_A_CARD_NEAR_HOME
        return
    if any(card.rank > plan.foundations[rider.suit] + 3 for rider in RIDERS[card.index]):
        yield Detail.FAR_AHEAD
    if card.rank < LOW:
        yield Detail.LOW_CARD_HOME
    if plan.is_bare(twin(card)):
        yield Detail.TWIN_IS_OPEN


def _built_towards(plan: Plan, card: Card) -> tuple[Card | None, tuple[Card, ...]]:
    """A covering card that could join `card` with one or two more cards, and those cards."""
    missing: tuple[Card, ...] = ()
    while len(missing) < 2 and card.rank > 3:
        links = RIDERS[card.index]
        if not any(map(plan.is_to_come, links)):
            break
        card = next(filter(plan.is_to_come, links))
        missing += (card,)
        target = max(RIDERS[card.index], key=plan.hidden_under)
        if plan.hidden_under(target):
            return target, missing
    return None, ()
