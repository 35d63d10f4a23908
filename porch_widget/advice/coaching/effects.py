"""What a plan does for the cards. A card that is said to come next is the one that does."""

from ...klondike import KING, Card, Memory
from ...klondike.cards import RIDERS
from ...klondike.reach import turns_to_reach
from ...klondike.scoring import VEGAS_PER_CARD
from ...solver.steps import Steps
from .. import phrases
from ..deductions import Deductions
from .choice import choice_steps
from .plans import Candidate, Errand

_PLANS_AHEAD = 2


def sequel_steps(memory: Memory, plan: Candidate, guesses: int) -> Steps[list[Candidate]]:
    """The coach's own next plans, for as long as each is made possible by the one before."""
    chain = [plan]
    while len(chain) <= _PLANS_AHEAD and not _shows_a_card(chain[-1]):
        before = Deductions(chain[-1].ready, frozenset(memory.unseen))
        memory = chain[-1].deductions_after(memory).memory
        following = (yield from choice_steps(memory, guesses)).plans[:1]
        if not following or not _is_new(following[0], before):
            break
        chain += following
    return chain[1:]


def _shows_a_card(plan: Candidate) -> bool:
    return plan.card is None or plan.card in plan.ready.covering


def _is_new(plan: Candidate, before: Deductions) -> bool:
    card, position = plan.card, before.position
    if card is None:
        return False
    if card in plan.ready.waste and card not in turns_to_reach(position):
        return True
    if plan.moves[-1].is_home:
        return not position.is_next_home(card) or bool(
            position.column_of(card) and not position.is_bare(card) and len(plan.moves) == 1
        )
    return not before.can_land(card)


def effect(memory: Memory, plan: Candidate, sequel: list[Candidate]) -> str | None:
    """None for a plan that only turns the stock, and for an errand that needs no excuse."""
    ready, card = plan.ready, plan.card
    if card is None:
        return None
    if card in ready.covering:
        return f"That {phrases.turns_up(ready, card)}."
    empties = f"That empties column {ready.column_of(card)}" if ready.stands_alone(card) else None
    if sequel:
        return f"{empties}. {_then(sequel)}" if empties else _then(sequel)
    if empties:
        return f"{empties}, for a King."
    if plan.errand is Errand.SAFE_HOME:
        return None
    return _going_home(memory, plan, card) if plan.moves[-1].is_home else _building(plan, card)


def _then(sequel: list[Candidate]) -> str:
    steps = [phrases.prospect(plan.ready, plan.moves[-1]) for plan in sequel]
    last = sequel[-1]
    ending = ", which turns up a card" if last.card in last.ready.covering else ""
    return f"Then {phrases.listed(steps)}{ending}."


def _going_home(memory: Memory, plan: Candidate, card: Card) -> str:
    ready = plan.ready
    does = f"That pays ${VEGAS_PER_CARD}, and" if ready.rules.for_money else "That"
    if card.rank < KING:
        follower = Card.of(card.rank + 1, card.suit)
        if follower in ready.covering and follower not in memory.unseen:
            return f"{does} opens the way home for {phrases.covering(ready, follower)}."
    if ready.is_safe(card):
        pays = f"That pays ${VEGAS_PER_CARD}. " * ready.rules.for_money
        return f"{pays}No card needs {card} to build on."
    if freed := ready.card_under(card):
        return f"{does} frees {freed}."
    return f"{does} gets {card} out of the stock without taking up a place in the columns."


def _building(plan: Candidate, card: Card) -> str:
    ready = plan.ready
    riders = [rider for rider in RIDERS[card.index] if card.rank > 2]
    if any(rider in ready.covering for rider in riders):
        return f"That makes a place for a {phrases.rider(card)} that covers face-down cards."
    if not all(map(ready.is_settled, riders)):
        return f"That makes a place for a {phrases.rider(card)}."
    return f"That gets {card} out of the stock, to where it can wait until it goes home."
