"""What a move is for, in cards."""

from ..klondike import ACE, Memory, Move
from ..klondike.scoring import VEGAS_PER_CARD
from . import phrases
from .deductions import Deductions
from .terms import empties_a_column


def purpose(memory: Memory, move: Move) -> str | None:
    """What a move is for, in words that follow "which"; None if nothing that was seen says."""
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
        return f"lets {_going(after, digging)}, on the way to turning up a card"
    if empties_a_column(position, move) and (kings := deductions.kings_ready()):
        return f"empties column {position.column_of(card)} for {kings[0]}"
    if opened:
        return f"lets {_going(after, opened[0])}"
    for other in after.in_reach:
        was_ready = other in deductions.in_reach and deductions.has_a_place(other)
        if after.has_a_place(other) and not was_ready:
            how = "makes a place for" if other in deductions.in_reach else "brings into reach"
            return f"{how} {other}, seen in the stock"
    if move.is_home and position.rules.for_money:
        return f"pays ${VEGAS_PER_CARD}"
    if move.is_home and position.is_safe(card):
        return "costs nothing, since no card needs it to land on"
    if card is deductions.waste_top and (position.rules.draw > 1 or position.rules.passes):
        return f"takes {card} while it is on top"
    return None


def _going(deductions: Deductions, move: Move) -> str:
    return f"{move.card} go {deductions.position.describe_place(move)}"


def _purpose_of_turning(deductions: Deductions) -> str:
    others = [card for card in deductions.in_reach if card is not deductions.waste_top]
    for card in others:
        if use := deductions.use_for(card):
            return f"leads to {card}, a card that {use}"
    if ready := next(filter(deductions.has_a_place, others), None):
        return f"leads to {ready}, seen in the stock and ready to be played"
    return "keeps every place open"
