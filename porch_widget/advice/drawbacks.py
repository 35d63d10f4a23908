"""What a move gives up, in cards."""

from ..klondike import Card, Memory, Move
from ..klondike.cards import RIDERS, twin
from ..klondike.moves import alike
from ..text import capitalised
from . import phrases
from .deductions import Deductions
from .hints import hinted_move
from .mistakes import spot_mistake
from .purposes import purpose
from .terms import can_be_undone


def fault_of(memory: Memory, move: Move, better: Move) -> str:
    """What `move` gives up and `better` does not: in the words of a habit, if it breaks one."""
    if mistake := spot_mistake(memory, move, beside=better):
        return mistake.fault
    return drawback(memory, move, better) + beyond_the_hint(memory, move)


def beyond_the_hint(memory: Memory, move: Move) -> str:
    """Words to add to a verdict against `move`, if the hint would have played it."""
    if not alike(move, hinted_move(memory.view)):
        return ""
    return f" {phrases.BEYOND_THE_HINT}"


def drawback(memory: Memory, move: Move, better: Move) -> str:
    """The same, whatever the habits say."""
    deductions = Deductions.of(memory)
    if move.card is None:
        return _of_turning(deductions, better)
    words = capitalised(memory.view.describe(move))
    if deductions.leads_to_uncovering(move):
        words = f"{words} {purpose(memory, move)}. That is usually right, but here it"
    after = deductions.after(move)
    stays_open = better.card is None or any(
        other.is_home == better.is_home for other in after.moves_of(better.card)
    )
    if not stays_open and better.card is not move.card and move.column == better.column:
        return f"{words} takes the place that {better.card} could have had."
    if buried := _buried(deductions, after, deductions.after(better), move.card):
        return f"{words} shifts the groups of three, so that {buried} no longer comes to the top."
    return f"{words} {_what_it_takes(deductions, move, move.card, better)}."


def playable_card_covered(memory: Memory, move: Move) -> str | None:
    """Words to add to a habit's, since this may cost far more than the habit that a turn breaks."""
    deductions = Deductions.of(memory)
    top = deductions.waste_top if move.is_turn else None
    if top and deductions.has_a_place(top) and not can_be_undone(memory.view, move):
        return f"The turn also covers {top}, which could be played now."
    return None


def _of_turning(deductions: Deductions, better: Move) -> str:
    position = deductions.position
    words, top = capitalised(position.describe(Move.TURN)), deductions.waste_top
    if top is None:
        return f"{words}: that leaves {better.card} where it is."
    if position.on_last_pass:
        return f"{words}: that buries {top}, and there is no pass after this one."
    if position.rules.draw > 1:
        return f"{words}: that covers {top}, which may not come to the top again."
    return f"{words}: that covers {top} until the next pass."


def _buried(
    deductions: Deductions, after: Deductions, instead: Deductions, played: Card
) -> Card | None:
    """A card with a use that was in reach, and would have stayed so, but no longer is."""
    kept = [card for card in deductions.in_reach if card in instead.in_reach]
    lost = [card for card in kept if card is not played and card not in after.in_reach]
    return next(filter(after.use_for, lost), None) or next(filter(after.has_a_place, lost), None)


def _what_it_takes(deductions: Deductions, move: Move, card: Card, better: Move) -> str:
    position = deductions.position
    # A card's twin takes, and takes away, the very same places.
    if better.card is twin(card) and better.is_home == move.is_home:
        return f"leaves {better.card} where it is"
    if move.column is None:
        needy = [rider for rider in RIDERS[card.index] if not position.is_settled(rider)]
        if needy and not position.is_safe(card):
            seen = [rider for rider in needy if rider not in deductions.unseen]
            who = phrases.listed(seen) if seen == needy else f"a {phrases.rider(card)}"
            return f"takes away a place that {who} may need"
        if better.card is card:
            return f"keeps {card} out of the columns"
        source = "the waste" if card is deductions.waste_top else "play"
        return f"takes {card} out of {source} too soon"
    run = position.face_up[move.column - 1]
    if not run:
        return f"uses up a gap, which then suits only a {phrases.rider(card)}"
    if not position.is_settled(twin(card)):
        is_seen = twin(card) not in deductions.unseen
        who = f"{twin(card)}" if is_seen else f"the other {phrases.kind(card)}"
        return f"uses up a place that {who} may need"
    return f"covers {run[-1]}, which cannot go home until {card} has moved again"
