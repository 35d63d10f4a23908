"""The habits of gaps: make one when a King is ready and not before, and choose the King."""

from functools import partial

from ...klondike import KING, Card, Move
from ...klondike.cards import twin
from ...klondike.moves import alike
from ..deductions import Deductions
from ..phrases import covering, face_down, needs_king
from ..terms import empties_a_column, queen_left_out
from .habit import Lapse, habit, takes_the_place_of


@habit(
    "no-room",
    label="Making no room for a King",
    rule="When a King is ready and has no gap, empty a column for it.",
    question="Look at every column before you play. What is the best move?",
    precedence=9,
    counted="missed",
)
def no_room(deductions: Deductions, move: Move) -> Lapse | None:
    """A chance to empty a column for a King, turned past or spoilt by the waste card."""
    position, top = deductions.position, deductions.waste_top
    if deductions.gaps or not (move.is_turn or (move.card is top and move.column)):
        return None
    ways = [way for way in deductions.card_moves if _makes_room(deductions, way)]
    if not ways or not (waiting := _king_in_need(deductions)):
        return None
    king, where = waiting
    better = ways[0]
    assert better.card is not None
    room = f"{position.describe(better)} would empty column {position.column_of(better.card)}"
    if move.is_turn:
        fault = f"The stock is turned while {where}, waits for a gap: {room}."
        return Lapse((king, better.card), fault, better)
    if all(way.column == move.column for way in ways):
        fault = f"{room} for {where}, but {top} takes that place."
        return Lapse((king, better.card), fault, better, takes_the_place_of(better))
    return None


def _makes_room(deductions: Deductions, move: Move) -> bool:
    position = deductions.position
    may_go = move.card is not None and (not move.is_home or position.is_safe(move.card))
    return may_go and empties_a_column(position, move)


def _king_in_need(deductions: Deductions) -> tuple[Card, str] | None:
    """The King that has most use for a gap now, and words that name it and say why."""
    position, top = deductions.position, deductions.waste_top
    for card in deductions.covering:
        if card.rank == KING:
            return card, covering(position, card)
    if top and (queen := deductions.queen_for(top)):
        return top, f"{top}, which could take {queen} off {face_down(deductions.covering[queen])}"
    if top and top.rank == KING and deductions.covering and not deductions.can_wait(top):
        why = "" if deductions.waited else " with nothing better to come"
        return top, f"{top}, on top of the waste{why}"
    return None


@habit(
    "empty-column",
    label="Emptying a column with no King ready",
    rule="Leave a column as it is until a King needs the gap.",
    question="A column can be emptied. What is the best move?",
    precedence=1,
    counted="made",
)
def empty_column(deductions: Deductions, move: Move) -> Lapse | None:
    """A whole column moved onto another, though no King has a use for the gap."""
    card, position = move.card, deductions.position
    if card is None or move.column is None or not empties_a_column(position, move):
        return None
    kings = deductions.kings_ready()
    if len(kings) > deductions.gaps:
        return None
    covered = position.face_up[move.column - 1][-1]
    lack = "every King that is ready has a gap already" if kings else "no King is ready to fill it"
    fault = (
        f"Moving {card} onto {covered} empties column {position.column_of(card)}, but {lack}. "
        f"It also uses up {covered} as a place to land."
    )
    return Lapse((card, covered), fault, true_of=partial(empties_a_column, position))


@habit(
    "right-king",
    label="Choosing the wrong King",
    rule="Before you fill the last gap, ask which King would turn up the most.",
    question="A King can fill the only gap. What is the best move?",
    precedence=3,
    counted="made",
)
def right_king(deductions: Deductions, move: Move) -> Lapse | None:
    """The last gap given to a King that a waiting Queen cannot use, when another could have it."""
    king, position = move.card, deductions.position
    if king is None or king.rank != KING or not move.column or deductions.gaps != 1:
        return None
    if position.stands_alone(king) or deductions.queen_for(king):
        return None
    dug = deductions.covering.get(king, 0)
    for better in deductions.card_moves:
        if better.column == move.column and (rival := better.card):
            queen = None if position.stands_alone(rival) else deductions.queen_for(rival)
            if queen and deductions.covering.get(rival, 0) + deductions.covering[queen] > dug:
                fault = (
                    f"{king} fills the only gap, though {rival} could have had it, and then "
                    f"taken {covering(position, queen)}."
                )
                return Lapse((rival, king, queen), fault, better, takes_the_place_of(better))
    queen = queen_left_out(position, king)
    if not (queen and king is deductions.waste_top and deductions.can_wait(king)):
        return None
    # The Queen is no argument for a King of the same colour, but the cards under him are.
    if (digging := deductions.crowded_out_by(move)) and (rival := digging.card):
        fault = f"{king} fills the only gap, though {covering(position, rival)}, could have had it."
        return Lapse((rival, king), fault, digging, takes_the_place_of(digging))
    fault = f"{king} fills the only gap, but {needs_king(position, queen)}."
    return Lapse(
        (king, queen), fault, true_of=partial(alike, Move.to_column(twin(king), move.column))
    )
