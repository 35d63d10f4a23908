"""The mistake that shows only in the stock: ignoring its order in Draw 3.

A card played from the waste moves each later card up one place, and so changes which of them
end a group of three on the next pass. That can bury a needed card, or bring one out.
"""

from ...klondike import Card, Move
from ..outlook import Outlook
from .columns import mistake, rushed_home
from .kinds import Mistake, MistakeKind


def stock_order(outlook: Outlook, move: Move) -> Mistake | None:
    """A waste card played that buries a needed one, or passed by that would bring one out."""
    top = outlook.waste_top
    if top is None or outlook.position.rules.draw == 1:
        return None
    if move.card is top:
        return _burying(outlook, move, top)
    return _passing_by(outlook, top) if move.is_turn else None


def _burying(outlook: Outlook, move: Move, top: Card) -> Mistake | None:
    if outlook.leads_to_uncovering(move):
        return None
    after = outlook.after(move)
    # To bury one needed card and bring out another is a trade, not an oversight.
    if any(after.use_for(card) for card in after.in_reach if card not in outlook.in_reach):
        return None
    for card in outlook.in_reach:
        if card is not top and card not in after.in_reach and (use := outlook.use_for(card)):
            fault = (
                f"Playing {top} shifts the groups of three and buries {card}, {use}. "
                f"With {top} left alone, {card} comes to the top on the next pass."
            )
            return mistake(MistakeKind.STOCK_ORDER, outlook, move, Move.TURN, (top, card), fault)
    return None


def _passing_by(outlook: Outlook, top: Card) -> Mistake | None:
    # A player who is on the way to a needed card has reason to leave the order as it is.
    if not outlook.moves_of(top) or any(map(outlook.use_for, outlook.in_reach)):
        return None
    found = _brought_out(outlook)
    if found is None or _later_card_would_do(outlook):
        return None
    better, card, use = found
    fault = (
        f"The stock is turned past {top}. Playing it would shift the groups of three, and on "
        f"the next pass bring up {card}, {use}. As the stock lies, {card} stays buried."
    )
    return mistake(MistakeKind.STOCK_ORDER, outlook, Move.TURN, better, (top, card), fault)


def _brought_out(outlook: Outlook) -> tuple[Move, Card, str] | None:
    """A move of the waste's top card, the needed card that it brings into reach, and its use."""
    for move in outlook.moves_of(outlook.waste_top):
        after = outlook.after(move)
        for card in after.in_reach:
            newly = card in outlook.position.stock and card not in outlook.in_reach
            if newly and (use := after.use_for(card)) and not rushed_home(outlook, move):
                return move, card, use
    return None


def _later_card_would_do(outlook: Outlook) -> bool:
    while outlook.position.stock:
        outlook = outlook.after(Move.TURN)
        if _brought_out(outlook):
            return True
    return False
