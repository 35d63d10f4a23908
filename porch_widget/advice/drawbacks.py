"""What a move gives up, in cards."""

from ..klondike import Card, Memory, Move
from ..klondike.cards import RIDERS, twin
from ..klondike.moves import alike
from ..text import afresh, capitalised, listed, sentences, tr, tr_plural
from . import phrases
from .deductions import Deductions
from .hints import hinted_move
from .mistakes import spot_mistake
from .terms import can_be_undone


def fault_of(memory: Memory, move: Move, better: Move) -> str:
    """What `move` gives up and `better` does not: in the words of a habit, if it breaks one."""
    if mistake := spot_mistake(memory, move, beside=better):
        return mistake.fault
    return sentences(drawback(memory, move, better), beyond_the_hint(memory, move))


def beyond_the_hint(memory: Memory, move: Move) -> str:
    """A sentence to add to a verdict against `move`, if the hint would have played it."""
    if not alike(move, hinted_move(memory.view)):
        return ""
    return afresh(phrases.BEYOND_THE_HINT)


def drawback(memory: Memory, move: Move, better: Move) -> str:
    """The same, whatever the habits say."""
    deductions = Deductions.of(memory)
    if move.card is None:
        return _of_turning(deductions, better)
    loss = _of_moving(deductions, move, move.card, better)
    if move.card in deductions.covering:
        return sentences(loss, tr("It turns up a card, which is usually right, but not here."))
    if deductions.leads_to_uncovering(move):
        return sentences(
            loss, tr("It helps to turn up a card, which is usually right, but not here.")
        )
    return loss


def playable_card_covered(memory: Memory, move: Move) -> str | None:
    """Words to add to a habit's, since this may cost far more than the habit that a turn breaks."""
    deductions = Deductions.of(memory)
    top = deductions.waste_top if move.is_turn else None
    if top and deductions.has_a_place(top) and not can_be_undone(memory.view, move):
        return tr("The turn also covers {card}, which could be played now.", card=top)
    return None


def _of_turning(deductions: Deductions, better: Move) -> str:
    position = deductions.position
    name, top = capitalised(position.describe(Move.TURN)), deductions.waste_top
    if top is None:
        # Translators: The move is "Turn the stock" or "Turn the waste over".
        return tr("{move}: that leaves {card} where it is.", move=name, card=better.card)
    if position.on_last_pass:
        return tr(
            "{move}: that buries {card}, and there is no pass after this one.", move=name, card=top
        )
    if position.rules.draw > 1:
        return tr(
            "{move}: that covers {card}, which may not come to the top again.", move=name, card=top
        )
    return tr("{move}: that covers {card} until the next pass.", move=name, card=top)


def _of_moving(deductions: Deductions, move: Move, card: Card, better: Move) -> str:
    name, after = capitalised(deductions.position.describe(move)), deductions.after(move)
    stays_open = better.card is None or any(
        other.is_home == better.is_home for other in after.moves_of(better.card)
    )
    if not stays_open and better.card is not card and move.column == better.column:
        # Translators: Here and below, the move is a name such as "7♥ onto 8♠" or "7♥ home".
        return tr("{move} takes the place that {card} could have had.", move=name, card=better.card)
    if buried := _buried(deductions, after, deductions.after(better), card):
        return tr(
            "{move} shifts the groups of three, so that {card} no longer comes to the top.",
            move=name,
            card=buried,
        )
    # A card's twin takes, and takes away, the very same places.
    if better.card is twin(card) and better.is_home == move.is_home:
        return tr("{move} leaves {card} where it is.", move=name, card=better.card)
    if move.is_home:
        return _of_going_home(deductions, name, card, better)
    return _of_building(deductions, name, card, deductions.position.holder_for(move))


def _buried(
    deductions: Deductions, after: Deductions, instead: Deductions, played: Card
) -> Card | None:
    """A card with a use that was in reach, and would have stayed so, but no longer is."""
    kept = [card for card in deductions.in_reach if card in instead.in_reach]
    lost = [card for card in kept if card is not played and card not in after.in_reach]
    return next(filter(after.use_for, lost), None) or next(filter(after.has_a_place, lost), None)


def _of_going_home(deductions: Deductions, name: str, card: Card, better: Move) -> str:
    position = deductions.position
    needy = [rider for rider in RIDERS[card.index] if not position.is_settled(rider)]
    if needy and not position.is_safe(card):
        if deductions.unseen.isdisjoint(needy):
            return tr_plural(
                "{move} takes away a place that {cards} may need.",
                "{move} takes away a place that {cards} may need.",
                len(needy),
                move=name,
                cards=listed(needy),
            )
        return tr(
            "{move} takes away a place that {kind} may need.", move=name, kind=phrases.rider(card)
        )
    if better.card is card:
        return tr("{move} keeps {card} out of the columns.", move=name, card=card)
    if card is deductions.waste_top:
        return tr("{move} takes {card} out of the waste too soon.", move=name, card=card)
    return tr("{move} takes {card} out of play too soon.", move=name, card=card)


def _of_building(deductions: Deductions, name: str, card: Card, holder: Card | None) -> str:
    rival = twin(card)
    if holder is None:
        return tr(
            "{move} uses up a gap, which then suits only {kind}.",
            move=name,
            kind=phrases.rider(card),
        )
    if deductions.position.is_settled(rival):
        return tr(
            "{move} covers {holder}, which cannot go home until {card} has moved again.",
            move=name,
            holder=holder,
            card=card,
        )
    if rival in deductions.unseen:
        return tr(
            "{move} uses up a place that the other card of that rank and colour may need.",
            move=name,
        )
    return tr("{move} uses up a place that {card} may need.", move=name, card=rival)
