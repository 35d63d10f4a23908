"""The habits of going home: keep the foundations level, and leave a card that is needed."""

from collections.abc import Iterator
from functools import partial

from ...klondike import Card, Move
from ...klondike.cards import RIDERS, twin
from ...klondike.moves import alike
from ..deductions import Deductions
from ..phrases import colour, face_down, listed
from ..terms import keeps_level, may_be_needed
from .habit import Lapse, habit


@habit(
    "even-foundations",
    label="Letting a foundation run ahead",
    rule="Let a card go home when it is at most two ranks above both suits of the other colour.",
    question="The foundations can rise. What is the best move?",
    precedence=10,
    counted="made",
)
def even_foundations(deductions: Deductions, move: Move) -> Lapse | None:
    """A card sent home well ahead of the other colour, for no gain, while waiting could pay."""
    card, position = move.card, deductions.position

    def runs_ahead(home: Move) -> bool:
        if home.card is None or not home.is_home:
            return False
        return not keeps_level(position, home.card) and may_be_needed(position, home.card)

    if card is None or not runs_ahead(move) or not deductions.can_wait(card):
        return None
    if deductions.leads_to_uncovering(move):
        return None
    needy = [rider for rider in RIDERS[card.index] if not position.is_settled(rider)]
    fault = (
        f"{card} goes home more than two ranks ahead of a {colour(needy[0])} suit, while "
        f"{listed(needy)} may still need it to land on."
    )
    return Lapse((card,), fault, true_of=runs_ahead)


@habit(
    "rushed-home",
    label="Rushing a card home",
    rule="Before a card goes home, ask whether a card in sight needs it to land on.",
    question="A card can go home. What is the best move?",
    precedence=6,
    priced_as="even-foundations",
)
def rushed_home(deductions: Deductions, move: Move) -> Lapse | None:
    """A card sent home while a card in sight needed it to land on, for a gain no greater."""
    card = move.card
    if card is None or not move.is_home or deductions.position.is_safe(card):
        return None
    # From the waste, a card can serve as a landing place only by way of a column.
    to_column = next((other for other in deductions.moves_of(card) if other.column), None)
    from_waste, dug = card is deductions.waste_top, deductions.covering.get(card, 0)
    if (from_waste and to_column is None) or (not dug and deductions.leads_to_uncovering(move)):
        return None
    after = deductions.after(move)
    for needy, where in _needing_a_place(deductions):
        gains_as_much = deductions.covering.get(needy, 0) >= dug
        if needy.fits_on(card) and gains_as_much and not after.has_a_place(needy):
            better = to_column if from_waste else next(iter(deductions.moves_of(needy)), None)
            fault = f"{card} goes home while {needy}, {where}, needs it to land on."
            return Lapse((card, needy), fault, better, partial(alike, Move.home(twin(card))))
    return None


def _needing_a_place(deductions: Deductions) -> Iterator[tuple[Card, str]]:
    """The seen cards that a place in the columns would help, each with words on where it is."""
    for card, count in deductions.covering.items():
        yield card, f"which covers {face_down(count)}"
    for card in deductions.in_reach:
        if card is deductions.waste_top:
            yield card, "on top of the waste"
        elif foot := deductions.waiting_for(card):
            yield card, f"seen in the stock and awaited by {foot}"
