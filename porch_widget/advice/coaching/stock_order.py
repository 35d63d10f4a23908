"""Words for the order of the stock in Draw 3: what playing a card brings up, and what it buries."""

from ...klondike import Card, Memory, Position
from ...klondike.reach import turned, turns_to_reach
from ...text import tr
from .plans import Candidate


def order_sentence(
    memory: Memory, position: Position, plan: Candidate, has_sequel: bool = False
) -> str | None:
    """What the plan does to the groups of three, if that matters to a card that could be played."""
    if position.rules.draw == 1 or plan.card is None:
        return None
    if plan.moves[0].is_turn and (sentence := _why_leave_top(position, plan.card)):
        return sentence
    # The plans that follow say better what the card is played for.
    return (
        _what_comes_up(memory, plan) if plan.card in plan.ready.waste and not has_sequel else None
    )


def _why_leave_top(position: Position, wanted: Card) -> str | None:
    for move in position.legal_moves():
        if move.card in position.waste and wanted not in turns_to_reach(position.play(move)):
            return tr(
                "Leave {card} for now: playing it would keep {other} from the top.",
                card=move.card,
                other=wanted,
            )
    return None


def _what_comes_up(memory: Memory, plan: Candidate) -> str | None:
    deductions = plan.deductions_after(memory)
    after = deductions.position
    old_news = {*turns_to_reach(plan.ready), *deductions.unseen}
    gained = {
        card: turns
        for card, turns in turns_to_reach(after).items()
        if card not in old_news and deductions.has_a_place(card)
    }
    if not gained:
        return None
    card = min(gained, key=lambda card: (not deductions.position.is_next_home(card), gained[card]))
    places = {"played": plan.card, "card": card}
    if turned(after, gained[card]).pass_number > after.pass_number:
        return tr("With {played} played, {card} comes to the top next pass.", **places)
    if gained[card]:
        return tr("With {played} played, {card} comes to the top later in this pass.", **places)
    return tr("With {played} played, {card} comes to the top at once.", **places)
