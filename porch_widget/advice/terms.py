"""The terms in which the habits are stated. The hint and the course's player use the same ones."""

from ..klondike import KING, QUEEN, Card, Move, View
from ..klondike.cards import HOLDERS, RIDERS, twin
from ..klondike.piles import Piles


def keeps_level(table: Piles, card: Card) -> bool:
    """Whether `card` is at most two ranks above both foundations of the other colour."""
    return all(card.rank <= table.foundations[rider.suit] + 2 for rider in RIDERS[card.index])


def may_be_needed(table: Piles, card: Card) -> bool:
    """Whether a card that could lie on this one has yet to find a place."""
    return not table.is_safe(card) and not all(map(table.is_settled, RIDERS[card.index]))


def is_done_with(foundations: tuple[int, ...], card: Card) -> bool:
    """Whether `card` is no use in a column, even to hold cards that are brought back for others."""
    riders_home = all(card.rank <= foundations[rider.suit] + 1 for rider in RIDERS[card.index])
    return card.rank <= 2 or (riders_home and card.rank <= foundations[twin(card).suit] + 2)


def is_spare_place(after: Piles, card: Card) -> bool:
    """Whether the twin of `card`, the one rival for the place that it took, can do without it."""
    return after.is_settled(twin(card)) or any(map(after.is_bare, HOLDERS[card.index]))


def helps_to_uncover(table: Piles, card: Card) -> bool:
    """Whether a covering card could land on `card`, at once or after one card more."""
    return any(
        foot.fits_on(card) or (foot.rank + 2 == card.rank and foot.red == card.red)
        for foot in table.covering
    )


def empties_a_column(table: Piles, move: Move) -> bool:
    return move.card is not None and move.card.rank != KING and table.stands_alone(move.card)


def can_be_undone(view: View, move: Move) -> bool:
    """Whether further moves can bring back this very table, so that `move` costs only moves."""
    card = move.card
    if card is None:
        in_step = not view.stock_size or view.waste_size % view.rules.draw == 0
        return in_step and not view.rules.passes
    lone_king = card.rank == KING and view.stands_alone(card)
    return lone_king or view.is_home(card) or view.card_under(card) is not None


def queen_left_out(table: Piles, king: Card) -> Card | None:
    """A Queen on face-down cards who needs a King of the other colour, with one still to come."""
    for queen in table.covering:
        wrong_colour = queen.rank == QUEEN and queen.red == king.red
        if wrong_colour and any(map(table.is_to_come, HOLDERS[queen.index])):
            return queen
    return None


def has_waited(view: View) -> bool:
    """Whether it is time to be less choosy: a pass has brought nothing, or none is to come."""
    return view.idle_passes > 0 or view.on_last_pass or not view.can_turn
