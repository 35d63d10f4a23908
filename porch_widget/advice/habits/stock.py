"""The habits of the stock: in Draw 1 leave a card that does not help, in Draw 3 mind the order.

In Draw 3 a card played from the waste moves each later card up one place, and so changes which of
them end a group of three on the next pass. That can bury a needed card, or bring one out.
"""

from ...klondike import KING, Card, Move
from ...klondike.cards import twin
from ...text import sentences, tr
from ..deductions import Deductions, Use
from ..terms import helps_to_uncover, is_spare_place
from .foundations import rushed_home
from .habit import Lapse, habit, takes_the_place_of


@habit(
    "needless-waste",
    label=tr("Playing a waste card that frees nothing"),
    rule=tr("Leave a waste card that does not help to turn up another: it will come round again."),
    question=tr("The waste card fits. What is the best move?"),
    precedence=11,
    counted="made",
)
def needless_waste(deductions: Deductions, move: Move) -> Lapse | None:
    """A card that will come round again, put for no gain in a place that its twin may need."""
    top, position = deductions.waste_top, deductions.position
    if top is None or move.card is not top or move.column is None or top.rank == KING:
        return None
    if position.rules.draw > 1 or not deductions.can_wait(top):
        return None
    rival = twin(top)
    may_need_it = rival in deductions.unseen or position.stands_alone(rival)
    if not may_need_it or is_spare_place(deductions.after(move).position, top):
        return None
    if helps_to_uncover(position, top) or deductions.leads_to_uncovering(move):
        return None
    holder = position.face_up[move.column - 1][-1]
    fault = tr(
        "{card} helps to turn up nothing, and takes the place on {holder} that {rival} may need. "
        "Left in the waste, it would come round again.",
        card=top,
        holder=holder,
        rival=rival,
    )
    return Lapse((top, holder), fault, None, takes_the_place_of(Move.to_column(rival, move.column)))


@habit(
    "stock-order",
    label=tr("Ignoring the stock's order"),
    rule=tr("Each waste card played shifts the later groups of three on the next pass."),
    question=tr("The stock is shown, and the waste card can be played. Play it, or turn?"),
    precedence=8,
)
def stock_order(deductions: Deductions, move: Move) -> Lapse | None:
    """A waste card played that buries a needed one, or passed by that would bring one out."""
    top = deductions.waste_top
    if top is None or deductions.position.rules.draw == 1:
        return None
    if move.card is top:
        return _burying(deductions, move, top)
    return _passing_by(deductions, top) if move.is_turn else None


def _burying(deductions: Deductions, move: Move, top: Card) -> Lapse | None:
    if deductions.leads_to_uncovering(move):
        return None
    after = deductions.after(move)
    # To bury one needed card and bring out another is a trade, not an oversight.
    if any(after.use_for(card) for card in after.in_reach if card not in deductions.in_reach):
        return None
    dead_end = deductions.memory.has_seen_stock and not any(map(after.has_a_place, after.in_reach))
    for card in deductions.in_reach:
        if card is top or card in after.in_reach:
            continue
        use = deductions.use_for(card)
        if use or (dead_end and after.has_a_place(card)):
            fault = sentences(
                _buries(top, card, use),
                tr(
                    "With {top} left alone, {card} comes to the top on the next pass.",
                    top=top,
                    card=card,
                ),
            )
            return Lapse((top, card), fault, Move.TURN, lambda other: other.card is top)
    return None


def _buries(top: Card, card: Card, use: Use | None) -> str:
    places = {"top": top, "card": card}
    if use is None:
        return tr(
            "Playing {top} shifts the groups of three and buries {card}, "
            "and then no card that comes to the top can be played.",
            **places,
        )
    if use.need == "landing":
        return tr(
            "Playing {top} shifts the groups of three and buries {card}, "
            "which {other} needs to land on.",
            other=use.foot,
            **places,
        )
    if use.need == "way home":
        return tr(
            "Playing {top} shifts the groups of three and buries {card}, "
            "which {other} needs in order to go home.",
            other=use.foot,
            **places,
        )
    return tr(
        "Playing {top} shifts the groups of three and buries {card}, which can go home.", **places
    )


def _passing_by(deductions: Deductions, top: Card) -> Lapse | None:
    # A player who is on the way to a needed card has reason to leave the order as it is.
    if not deductions.moves_of(top) or any(map(deductions.use_for, deductions.in_reach)):
        return None
    found = _brought_out(deductions)
    if found is None or _later_card_would_do(deductions):
        return None
    better, card, use = found
    fault = sentences(
        tr("The stock is turned past {card}.", card=top),
        _would_bring_up(card, use),
        tr("As the stock lies, {card} stays buried.", card=card),
    )
    return Lapse((top, card), fault, better)


def _would_bring_up(card: Card, use: Use) -> str:
    if use.need == "landing":
        return tr(
            "Playing it would shift the groups of three, and on the next pass bring up {card}, "
            "which {other} needs to land on.",
            card=card,
            other=use.foot,
        )
    if use.need == "way home":
        return tr(
            "Playing it would shift the groups of three, and on the next pass bring up {card}, "
            "which {other} needs in order to go home.",
            card=card,
            other=use.foot,
        )
    return tr(
        "Playing it would shift the groups of three, and on the next pass bring up {card}, "
        "which can go home.",
        card=card,
    )


def _brought_out(deductions: Deductions) -> tuple[Move, Card, Use] | None:
    """A move of the waste's top card, the needed card that it brings into reach, and its use."""
    for move in deductions.moves_of(deductions.waste_top):
        after = deductions.after(move)
        for card in after.in_reach:
            newly = card in deductions.position.stock and card not in deductions.in_reach
            if newly and (use := after.use_for(card)) and not rushed_home.test(deductions, move):
                return move, card, use
    return None


def _later_card_would_do(deductions: Deductions) -> bool:
    while deductions.position.stock:
        deductions = deductions.after(Move.TURN)
        if _brought_out(deductions):
            return True
    return False
