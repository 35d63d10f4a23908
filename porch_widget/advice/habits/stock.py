"""The habits of the stock: in Draw 1 leave a card that does not help, in Draw 3 mind the order.

In Draw 3 a card played from the waste moves each later card up one place, and so changes which of
them end a group of three on the next pass. That can bury a needed card, or bring one out.
"""

from ...klondike import KING, Card, Move
from ...klondike.cards import twin
from ..outlook import Outlook
from ..terms import helps_to_uncover, is_spare_place
from .foundations import rushed_home
from .habit import Lapse, habit, takes_the_place_of


@habit(
    "needless-waste",
    label="Playing a waste card that frees nothing",
    rule="Leave a waste card that does not help to turn up another: it will come round again.",
    question="The waste card fits. What is the best move?",
    lapser="plays every waste card",
)
def needless_waste(outlook: Outlook, move: Move) -> Lapse | None:
    """A card that will come round again, put for no gain in a place that its twin may need."""
    top, position = outlook.waste_top, outlook.position
    if top is None or move.card is not top or move.column is None or top.rank == KING:
        return None
    if position.rules.draw > 1 or not outlook.can_wait(top):
        return None
    rival = twin(top)
    may_need_it = rival in outlook.unseen or position.stands_alone(rival)
    if not may_need_it or is_spare_place(outlook.after(move).position, top):
        return None
    if helps_to_uncover(position, top) or outlook.leads_to_uncovering(move):
        return None
    holder = position.face_up[move.column - 1][-1]
    fault = (
        f"{top} helps to turn up nothing, and takes the place on {holder} that {rival} may need. "
        "Left in the waste, it would come round again."
    )
    return Lapse((top, holder), fault, None, takes_the_place_of(Move.to_column(rival, move.column)))


@habit(
    "stock-order",
    label="Ignoring the stock's order",
    rule="Each waste card played shifts the later groups of three on the next pass.",
    question="The stock is shown, and the waste card can be played. Play it, or turn?",
)
def stock_order(outlook: Outlook, move: Move) -> Lapse | None:
    """A waste card played that buries a needed one, or passed by that would bring one out."""
    top = outlook.waste_top
    if top is None or outlook.position.rules.draw == 1:
        return None
    if move.card is top:
        return _burying(outlook, move, top)
    return _passing_by(outlook, top) if move.is_turn else None


def _burying(outlook: Outlook, move: Move, top: Card) -> Lapse | None:
    if outlook.leads_to_uncovering(move):
        return None
    after = outlook.after(move)
    # To bury one needed card and bring out another is a trade, not an oversight.
    if any(after.use_for(card) for card in after.in_reach if card not in outlook.in_reach):
        return None
    dead_end = outlook.memory.has_seen_stock and not any(map(after.has_a_place, after.in_reach))
    for card in outlook.in_reach:
        if card is top or card in after.in_reach:
            continue
        use = outlook.use_for(card)
        if use or (dead_end and after.has_a_place(card)):
            loss = f"which {use}" if use else "and then no card that comes to the top can be played"
            fault = (
                f"Playing {top} shifts the groups of three and buries {card}, {loss}. "
                f"With {top} left alone, {card} comes to the top on the next pass."
            )
            return Lapse((top, card), fault, Move.TURN, lambda other: other.card is top)
    return None


def _passing_by(outlook: Outlook, top: Card) -> Lapse | None:
    # A player who is on the way to a needed card has reason to leave the order as it is.
    if not outlook.moves_of(top) or any(map(outlook.use_for, outlook.in_reach)):
        return None
    found = _brought_out(outlook)
    if found is None or _later_card_would_do(outlook):
        return None
    better, card, use = found
    fault = (
        f"The stock is turned past {top}. Playing it would shift the groups of three, and on "
        f"the next pass bring up {card}, which {use}. As the stock lies, {card} stays buried."
    )
    return Lapse((top, card), fault, better)


def _brought_out(outlook: Outlook) -> tuple[Move, Card, str] | None:
    """A move of the waste's top card, the needed card that it brings into reach, and its use."""
    for move in outlook.moves_of(outlook.waste_top):
        after = outlook.after(move)
        for card in after.in_reach:
            newly = card in outlook.position.stock and card not in outlook.in_reach
            if newly and (use := after.use_for(card)) and not rushed_home.test(outlook, move):
                return move, card, use
    return None


def _later_card_would_do(outlook: Outlook) -> bool:
    while outlook.position.stock:
        outlook = outlook.after(Move.TURN)
        if _brought_out(outlook):
            return True
    return False
