"""Why the hint passes over the most tempting of the other legal moves."""

from typing import NamedTuple

from ...klondike import KING, Move, View
from ...klondike.cards import twin
from ...klondike.scoring import cost_of_a_pass
from .. import phrases
from ..terms import empties_a_column, may_be_needed
from .options import Choices, Option, queen_waiting_for
from .plans import Plan
from .reasons import Reason


class Refusal(NamedTuple):
    """Why a move is left unplayed."""

    reason: Reason
    text: str


def why_not_the_rival(view: View, best: Option, found: Choices) -> str | None:
    """One sentence on why `best` beats the most tempting other move; None if there is none."""
    if best.merit.reason in (Reason.SAFE_HOME, Reason.LONG_WAY):
        return None
    table = Plan.on(view)
    # A move is judged by the best plan that it starts.
    rivals: dict[Move, Option] = {}
    for option in (*found.ready, *(o for o in found.too_soon if len(o.plan.moves) == 1)):
        rivals.setdefault(option.move, option)
    for move, rival in rivals.items():
        if _tempts(table, best, move) and (
            text := _against(view, table, best, rival, rival in found.ready)
        ):
            return text
    return None


def why_none_of_them(view: View, found: Choices) -> Refusal | None:
    """Why the stock is turned though a card could move; None if none could."""
    table = Plan.on(view)
    aimless = _aimless_move(view, table)
    # Making room for a King is the weightiest habit, so passing that up is explained first.
    if aimless and aimless.reason is Reason.LEAVE_WASTE:
        return aimless
    single = next((option for option in found.too_soon if len(option.plan.moves) == 1), None)
    return _too_soon(view, table, single) if single else aimless


def _tempts(table: Plan, best: Option, move: Move) -> bool:
    """Whether `move` is a true rival, and one that the advice does not speak of already."""
    assert move.card is not None and best.move.card is not None
    if move.card is best.move.card:
        return move.is_home != best.move.is_home
    built_on = best.plan.card_under(best.move.card)
    mentioned = best.merit.reason is Reason.USE_BEFORE_HOME and move.card is built_on
    return not (mentioned or move in best.plan.moves or table.is_home(move.card))


def _against(view: View, table: Plan, best: Option, rival: Option, ready: bool) -> str | None:
    card, could = rival.move.card, phrases.prospect(table, rival.move, "could")
    assert card is not None
    if card is best.move.card:
        if len(rival.plan.moves) > 1:
            return None
        if not rival.move.is_home:
            return f"{could} instead, but would only take up a place there."
        needed = f"{could} instead, but a {phrases.rider(card)} may need it to land on."
        return needed if may_be_needed(table, card) else None
    if best.plan.dug and rival.plan.dug and len(rival.plan.moves) == 1:
        return _against_other_pile(table, best, rival)
    if best.plan.dug and not rival.plan.dug:
        return f"{could}, but uncovering comes first."
    if not ready:
        if best.move is Move.home(twin(card)) and rival.move.is_home:
            # The usual objection would be one to the advice itself.
            return f"{could} too, but a {phrases.rider(card)} may need one of the two to land on."
        return _too_soon(view, table, rival).text
    return None


def _against_other_pile(table: Plan, best: Option, rival: Option) -> str:
    mine, theirs = best.move.card, rival.move.card
    assert mine is not None and theirs is not None
    opening = f"{theirs} would turn one up too"
    lead = table.hidden_under(mine) - table.hidden_under(theirs)
    if lead <= 0 and (queen := queen_waiting_for(table, mine)):
        if queen is theirs:
            return f"{opening}, and can go onto {mine} next."
        return f"{opening}, but {mine} also makes a place for {phrases.covering(table, queen)}."
    lands_on_it = best.plan.card_under(mine) is theirs
    if lead == 0 and rival.move.is_home and lands_on_it and not table.is_safe(theirs):
        return f"{opening}, but {mine} needs it to land on."
    if lead > 0:
        return f"{opening}, but covers only {phrases.face_down(table.hidden_under(theirs))}."
    return f"{opening}, and is about as good."


def _too_soon(view: View, table: Plan, option: Option) -> Refusal:
    move, card = option.move, option.move.card
    assert card is not None
    could = phrases.prospect(table, move, "could")
    if move.is_home:
        text = f"{could}, but a {phrases.rider(card)} may need it to land on."
        return Refusal(Reason.HOLD_BACK, text)
    if card.rank == KING and (queen := option.merit.target):
        text = f"{could}, but {phrases.needs_king(table, queen)}."
        return Refusal(Reason.LEAVE_WASTE, text)
    later = "it will come round again" if view.rules.draw == 1 else "it can wait for a later pass"
    if cost := cost_of_a_pass(view.rules):
        # Where the advice is to turn the waste over, its cost has a sentence of its own.
        later += f", though a pass costs up to {cost} points" if view.stock_size else ""
    holder = option.plan.card_under(card)
    return Refusal(Reason.LEAVE_WASTE, f"{card} fits on {holder} but frees nothing yet; {later}.")


def _aimless_move(view: View, table: Plan) -> Refusal | None:
    """Why a column that could be emptied is left as it is."""
    for move in view.legal_moves():
        if not move.column or not empties_a_column(table, move):
            continue
        assert move.card is not None
        emptying = f"Moving {view.describe(move)} would empty column {table.column_of(move.card)}"
        if not table.gaps and view.waste and (king := view.waste[-1]).rank == KING:
            return Refusal(Reason.LEAVE_WASTE, f"{emptying}, but {king} frees nothing yet.")
        # The same answer holds turn after turn, so later passes give it only as they begin.
        if view.pass_number == 1 or not view.waste:
            lack = "one is empty already" if table.gaps else "no King is ready to fill it"
            return Refusal(Reason.NO_KING_READY, f"{emptying}, but {lack}.")
    return None
