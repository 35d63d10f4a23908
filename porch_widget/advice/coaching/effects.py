"""What a plan does for the cards. A card that is said to come next is the one that does."""

from ...klondike import KING, Card, Memory
from ...klondike.cards import RIDERS
from ...klondike.reach import turns_to_reach
from ...klondike.scoring import VEGAS_PER_CARD
from ...solver.steps import Steps
from ...text import dollars, sentences, spelled, tr, tr_plural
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
        return phrases.turns_up(ready, card)
    gap = ready.column_of(card) if ready.stands_alone(card) else None
    if sequel:
        empties = tr("That empties column {column}.", column=gap) if gap else None
        then = phrases.then([(later.ready, later.moves[-1]) for later in sequel])
        digs = sequel[-1].card in sequel[-1].ready.covering
        return sentences(empties, then, tr("That turns up a card.") if digs else None)
    if gap:
        return tr("That empties column {column} for a King.", column=gap)
    if plan.errand is Errand.SAFE_HOME:
        return None
    return _going_home(memory, plan, card) if plan.moves[-1].is_home else _building(plan, card)


def _going_home(memory: Memory, plan: Candidate, card: Card) -> str:
    ready, amount = plan.ready, dollars(VEGAS_PER_CARD)
    pays = ready.rules.for_money
    follower = Card.of(card.rank + 1, card.suit) if card.rank < KING else None
    if follower not in memory.unseen and (hidden := ready.hidden_under(follower)):
        does = tr_plural(
            "That opens the way home for {card}, which covers {count} face-down card.",
            "That opens the way home for {card}, which covers {count} face-down cards.",
            hidden,
            count=spelled(hidden),
            card=follower,
        )
    elif ready.is_safe(card):
        return sentences(
            tr("That pays {amount}.", amount=amount) if pays else None,
            tr("No card needs {card} to build on.", card=card),
        )
    elif freed := ready.card_under(card):
        does = tr("That frees {card}.", card=freed)
    else:
        does = tr(
            "That gets {card} out of the stock without taking up a place in the columns.", card=card
        )
    return sentences(does, tr("It also pays {amount}.", amount=amount)) if pays else does


def _building(plan: Candidate, card: Card) -> str:
    ready = plan.ready
    riders = [rider for rider in RIDERS[card.index] if card.rank > 2]
    if waiting := next(filter(ready.hidden_under, riders), None):
        hidden = ready.hidden_under(waiting)
        return tr_plural(
            "That makes a place for {card}, which covers {count} face-down card.",
            "That makes a place for {card}, which covers {count} face-down cards.",
            hidden,
            count=spelled(hidden),
            card=waiting,
        )
    if not all(map(ready.is_settled, riders)):
        return tr("That makes a place for {kind}.", kind=phrases.rider(card))
    return tr(
        "That gets {card} out of the stock, to where it can wait until it goes home.", card=card
    )
