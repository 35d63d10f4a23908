"""The habits of going home: keep the foundations level, and leave a card that is needed."""

from collections.abc import Iterator
from functools import partial

from ...klondike import Card, Move
from ...klondike.cards import RIDERS, twin
from ...klondike.moves import alike
from ...text import listed, spelled, tr, tr_plural
from ..deductions import Deductions
from ..terms import keeps_level, may_be_needed
from .habit import Lapse, habit


@habit(
    "even-foundations",
    label=tr("Letting a foundation run ahead"),
    rule=tr(
        "Let a card go home when it is at most two ranks above both suits of the other colour."
    ),
    question=tr("The foundations can rise. What is the best move?"),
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
    if card.red:
        fault = tr_plural(
            "{card} goes home more than two ranks ahead of a black suit, while {cards} "
            "may still need it to land on.",
            "{card} goes home more than two ranks ahead of a black suit, while {cards} "
            "may still need it to land on.",
            len(needy),
            card=card,
            cards=listed(needy),
        )
    else:
        fault = tr_plural(
            "{card} goes home more than two ranks ahead of a red suit, while {cards} may "
            "still need it to land on.",
            "{card} goes home more than two ranks ahead of a red suit, while {cards} may "
            "still need it to land on.",
            len(needy),
            card=card,
            cards=listed(needy),
        )
    return Lapse((card,), fault, true_of=runs_ahead)


@habit(
    "rushed-home",
    label=tr("Rushing a card home"),
    rule=tr("Before a card goes home, ask whether a card in sight needs it to land on."),
    question=tr("A card can go home. What is the best move?"),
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
    for needy, foot in _needing_a_place(deductions):
        gains_as_much = deductions.covering.get(needy, 0) >= dug
        if needy.fits_on(card) and gains_as_much and not after.has_a_place(needy):
            better = to_column if from_waste else next(iter(deductions.moves_of(needy)), None)
            fault = _rushed_past(deductions, card, needy, foot)
            return Lapse((card, needy), fault, better, partial(alike, Move.home(twin(card))))
    return None


def _needing_a_place(deductions: Deductions) -> Iterator[tuple[Card, Card | None]]:
    """The seen cards that a place in the columns would help; in the stock, with who awaits them."""
    for card in deductions.covering:
        yield card, None
    for card in deductions.in_reach:
        if card is deductions.waste_top:
            yield card, None
        elif foot := deductions.waiting_for(card):
            yield card, foot


def _rushed_past(deductions: Deductions, card: Card, needy: Card, foot: Card | None) -> str:
    if hidden := deductions.covering.get(needy):
        return tr_plural(
            "{card} goes home while {other}, which covers {count} face-down card, needs "
            "it to land on.",
            "{card} goes home while {other}, which covers {count} face-down cards, needs "
            "it to land on.",
            hidden,
            count=spelled(hidden),
            card=card,
            other=needy,
        )
    if foot:
        return tr(
            "{card} goes home while {other}, seen in the stock and awaited by {third}, "
            "needs it to land on.",
            card=card,
            other=needy,
            third=foot,
        )
    return tr(
        "{card} goes home while {other}, on top of the waste, needs it to land on.",
        card=card,
        other=needy,
    )
