"""What a move is for, in cards."""

from ..klondike import ACE, Card, Memory, Move
from ..klondike.scoring import VEGAS_PER_CARD
from ..text import dollars, tr
from . import phrases
from .deductions import Deductions, Use
from .terms import empties_a_column


def purpose(memory: Memory, move: Move) -> str | None:
    """What a move is for, as a sentence that begins "That"; None if nothing that was seen says."""
    deductions, card = Deductions.of(memory), move.card
    position = deductions.position
    if card is None:
        return _purpose_of_turning(deductions)
    if card in deductions.covering:
        return phrases.turns_up(position, card)
    after = deductions.after(move)
    # An Ace needs no place in a column.
    opened = [
        new
        for new in deductions.opened_by(move, after)
        if new.is_home or (new.card and new.card.rank > ACE)
    ]
    if digging := next(filter(after.leads_to_uncovering, opened), None):
        return _lets_dig(after, digging)
    if empties_a_column(position, move) and (kings := deductions.kings_ready()):
        return tr(
            "That empties column {column} for {king}.",
            column=position.column_of(card),
            king=kings[0],
        )
    if opened:
        return _lets_go(after, opened[0])
    for other in after.in_reach:
        was_ready = other in deductions.in_reach and deductions.has_a_place(other)
        if after.has_a_place(other) and not was_ready:
            if other in deductions.in_reach:
                return tr("That makes a place for {card}, seen in the stock.", card=other)
            return tr("That brings into reach {card}, seen in the stock.", card=other)
    if move.is_home and position.rules.for_money:
        return tr("That pays {amount}.", amount=dollars(VEGAS_PER_CARD))
    if move.is_home and position.is_safe(card):
        return tr("That costs nothing, since no card needs it to land on.")
    if card is deductions.waste_top and (position.rules.draw > 1 or position.rules.passes):
        return tr("That takes {card} while it is on top.", card=card)
    return None


def _lets_go(after: Deductions, move: Move) -> str:
    card = move.card
    if move.is_home:
        return tr("That lets {card} go home.", card=card)
    if holder := after.position.holder_for(move):
        return tr("That lets {card} go onto {holder}.", card=card, holder=holder)
    return tr("That lets {card} go to empty column {column}.", card=card, column=move.column)


def _lets_dig(after: Deductions, move: Move) -> str:
    card = move.card
    if move.is_home:
        return tr("That lets {card} go home, on the way to turning up a card.", card=card)
    if holder := after.position.holder_for(move):
        return tr(
            "That lets {card} go onto {holder}, on the way to turning up a card.",
            card=card,
            holder=holder,
        )
    return tr(
        "That lets {card} go to empty column {column}, on the way to turning up a card.",
        card=card,
        column=move.column,
    )


def _purpose_of_turning(deductions: Deductions) -> str:
    others = [card for card in deductions.in_reach if card is not deductions.waste_top]
    for card in others:
        if use := deductions.use_for(card):
            return _leads_to(card, use)
    if ready := next(filter(deductions.has_a_place, others), None):
        return tr("That leads to {card}, seen in the stock and ready to be played.", card=ready)
    return tr("That keeps every place open.")


def _leads_to(card: Card, use: Use) -> str:
    if use.need == "landing":
        return tr(
            "That leads to {card}, a card that {other} needs to land on.", card=card, other=use.foot
        )
    if use.need == "way home":
        return tr(
            "That leads to {card}, a card that {other} needs in order to go home.",
            card=card,
            other=use.foot,
        )
    return tr("That leads to {card}, a card that can go home.", card=card)
