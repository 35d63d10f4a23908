"""The habits of gaps: make one when a King is ready and not before, and choose the King."""

from functools import partial

from ...klondike import KING, Card, Move
from ...klondike.cards import HOLDERS, twin
from ...klondike.moves import alike
from ...text import sentences, spelled, tr, tr_plural
from ..deductions import Deductions
from ..phrases import kind
from ..terms import empties_a_column, queen_left_out
from .habit import Lapse, habit, takes_the_place_of


@habit(
    "no-room",
    label=tr("Making no room for a King"),
    rule=tr("When a King is ready and has no gap, empty a column for it."),
    question=tr("Look at every column before you play. What is the best move?"),
    precedence=9,
    counted="missed",
)
def no_room(deductions: Deductions, move: Move) -> Lapse | None:
    """A chance to empty a column for a King, turned past or spoilt by the waste card."""
    position, top = deductions.position, deductions.waste_top
    if deductions.gaps or not (move.is_turn or (move.card is top and move.column)):
        return None
    ways = [way for way in deductions.card_moves if _makes_room(deductions, way)]
    if not ways or not (king := _king_in_need(deductions)):
        return None
    better = ways[0]
    assert better.card is not None
    if not move.is_turn and any(way.column != move.column for way in ways):
        return None
    name, column = position.describe(better), position.column_of(better.card)
    cards, need = (king, better.card), _need_of(deductions, king)
    if move.is_turn:
        # Translators: The move is a name such as "7♥ onto 8♠".
        fault = tr(
            "The stock is turned while {king} waits for a gap: {move} would empty column {column}.",
            king=king,
            move=name,
            column=column,
        )
        return Lapse(cards, sentences(fault, need), better)
    # Translators: The move is a name such as "7♥ onto 8♠".
    fault = tr(
        "{move} would empty column {column} for {king}, but {card} takes that place.",
        move=name,
        column=column,
        king=king,
        card=top,
    )
    return Lapse(cards, sentences(fault, need), better, takes_the_place_of(better))


def _makes_room(deductions: Deductions, move: Move) -> bool:
    position = deductions.position
    may_go = move.card is not None and (not move.is_home or position.is_safe(move.card))
    return may_go and empties_a_column(position, move)


def _king_in_need(deductions: Deductions) -> Card | None:
    """The King that has most use for a gap now."""
    top = deductions.waste_top
    for card in deductions.covering:
        if card.rank == KING:
            return card
    if top and deductions.queen_for(top):
        return top
    if top and top.rank == KING and deductions.covering and not deductions.can_wait(top):
        return top
    return None


def _need_of(deductions: Deductions, king: Card) -> str:
    if hidden := deductions.covering.get(king):
        return tr_plural(
            "{king} covers {count} face-down card.",
            "{king} covers {count} face-down cards.",
            hidden,
            count=spelled(hidden),
            king=king,
        )
    if queen := deductions.queen_for(king):
        hidden = deductions.covering[queen]
        return tr_plural(
            "{king} could take {queen} off {count} face-down card.",
            "{king} could take {queen} off {count} face-down cards.",
            hidden,
            count=spelled(hidden),
            king=king,
            queen=queen,
        )
    if deductions.waited:
        return tr("{king} is on top of the waste.", king=king)
    return tr("{king} is on top of the waste, with nothing better to come.", king=king)


@habit(
    "empty-column",
    label=tr("Emptying a column with no King ready"),
    rule=tr("Leave a column as it is until a King needs the gap."),
    question=tr("A column can be emptied. What is the best move?"),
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
    places = {"card": card, "holder": covered, "column": position.column_of(card)}
    if kings:
        lack = tr(
            "Moving {card} onto {holder} empties column {column}, "
            "but every King that is ready has a gap already.",
            **places,
        )
    else:
        lack = tr(
            "Moving {card} onto {holder} empties column {column}, but no King is ready to fill it.",
            **places,
        )
    fault = sentences(lack, tr("It also uses up {card} as a place to land.", card=covered))
    return Lapse((card, covered), fault, true_of=partial(empties_a_column, position))


@habit(
    "right-king",
    label=tr("Choosing the wrong King"),
    rule=tr("Before you fill the last gap, ask which King would turn up the most."),
    question=tr("A King can fill the only gap. What is the best move?"),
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
                hidden = deductions.covering[queen]
                fault = tr_plural(
                    "{king} fills the only gap, though {rival} could have had it, and then taken "
                    "{queen}, which covers {count} face-down card.",
                    "{king} fills the only gap, though {rival} could have had it, and then taken "
                    "{queen}, which covers {count} face-down cards.",
                    hidden,
                    count=spelled(hidden),
                    king=king,
                    rival=rival,
                    queen=queen,
                )
                return Lapse((rival, king, queen), fault, better, takes_the_place_of(better))
    queen = queen_left_out(position, king)
    if not (queen and king is deductions.waste_top and deductions.can_wait(king)):
        return None
    # The Queen is no argument for a King of the same colour, but the cards under him are.
    if (digging := deductions.crowded_out_by(move)) and (rival := digging.card):
        hidden = position.hidden_under(rival)
        fault = tr_plural(
            "{king} fills the only gap, though {rival}, which covers {count} face-down "
            "card, could have had it.",
            "{king} fills the only gap, though {rival}, which covers {count} face-down "
            "cards, could have had it.",
            hidden,
            count=spelled(hidden),
            king=king,
            rival=rival,
        )
        return Lapse((rival, king), fault, digging, takes_the_place_of(digging))
    hidden = position.hidden_under(queen)
    fault = tr_plural(
        "{king} fills the only gap, but {queen}, which covers {count} face-down "
        "card, needs {kind}.",
        "{king} fills the only gap, but {queen}, which covers {count} face-down "
        "cards, needs {kind}.",
        hidden,
        count=spelled(hidden),
        king=king,
        queen=queen,
        kind=kind(HOLDERS[queen.index][0]),
    )
    return Lapse(
        (king, queen), fault, true_of=partial(alike, Move.to_column(twin(king), move.column))
    )
