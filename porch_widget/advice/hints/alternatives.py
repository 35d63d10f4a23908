"""Why the hint passes over the most tempting of the other legal moves."""

from typing import NamedTuple

from ...klondike import KING, Card, Move, View
from ...klondike.cards import HOLDERS, twin
from ...klondike.scoring import cost_of_a_pass
from ...text import spelled, tr, tr_plural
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
    move, card = rival.move, rival.move.card
    assert card is not None
    if card is best.move.card:
        return _against_other_place(table, move, card) if len(rival.plan.moves) == 1 else None
    if best.plan.dug and rival.plan.dug and len(rival.plan.moves) == 1:
        return _against_other_pile(table, best, rival)
    if best.plan.dug and not rival.plan.dug:
        return _uncovering_first(table, move)
    if not ready:
        if best.move is Move.home(twin(card)) and move.is_home:
            # The usual objection would be one to the advice itself.
            return tr(
                "{card} could go home too, but {kind} may need one of the two to land on.",
                card=card,
                kind=phrases.rider(card),
            )
        return _too_soon(view, table, rival).text
    return None


def _against_other_place(table: Plan, move: Move, card: Card) -> str | None:
    if holder := table.holder_for(move):
        return tr(
            "{card} could go onto {holder} instead, but would only take up a place there.",
            card=card,
            holder=holder,
        )
    if move.column:
        return tr(
            "{card} could fill column {column} instead, but would only take up a place there.",
            card=card,
            column=move.column,
        )
    if may_be_needed(table, card):
        return tr(
            "{card} could go home instead, but {kind} may need it to land on.",
            card=card,
            kind=phrases.rider(card),
        )
    return None


def _uncovering_first(table: Plan, move: Move) -> str:
    card = move.card
    if move.is_home:
        return tr("{card} could go home, but uncovering comes first.", card=card)
    if holder := table.holder_for(move):
        return tr(
            "{card} could go onto {holder}, but uncovering comes first.", card=card, holder=holder
        )
    return tr(
        "{card} could fill column {column}, but uncovering comes first.",
        card=card,
        column=move.column,
    )


def _against_other_pile(table: Plan, best: Option, rival: Option) -> str:
    mine, theirs = best.move.card, rival.move.card
    assert mine is not None and theirs is not None
    hidden = table.hidden_under(theirs)
    lead = table.hidden_under(mine) - hidden
    if lead <= 0 and (queen := queen_waiting_for(table, mine)):
        if queen is theirs:
            return tr(
                "{card} would turn one up too, and can go onto {king} next.", card=theirs, king=mine
            )
        hidden = table.hidden_under(queen)
        return tr_plural(
            "{card} would turn one up too, but {king} also makes a place for {queen}, "
            "which covers {count} face-down card.",
            "{card} would turn one up too, but {king} also makes a place for {queen}, "
            "which covers {count} face-down cards.",
            hidden,
            count=spelled(hidden),
            card=theirs,
            king=mine,
            queen=queen,
        )
    lands_on_it = best.plan.card_under(mine) is theirs
    if lead == 0 and rival.move.is_home and lands_on_it and not table.is_safe(theirs):
        return tr(
            "{card} would turn one up too, but {other} needs it to land on.",
            card=theirs,
            other=mine,
        )
    if lead > 0:
        return tr_plural(
            "{card} would turn one up too, but covers only {count} face-down card.",
            "{card} would turn one up too, but covers only {count} face-down cards.",
            hidden,
            count=spelled(hidden),
            card=theirs,
        )
    # Translators: "One" is a face-down card: moving this card would uncover one as well.
    return tr("{card} would turn one up too, and is about as good.", card=theirs)


def _too_soon(view: View, table: Plan, option: Option) -> Refusal:
    move, card = option.move, option.move.card
    assert card is not None
    if move.is_home:
        text = tr(
            "{card} could go home, but {kind} may need it to land on.",
            card=card,
            kind=phrases.rider(card),
        )
        return Refusal(Reason.HOLD_BACK, text)
    if card.rank == KING and (queen := option.merit.target):
        hidden = table.hidden_under(queen)
        text = tr_plural(
            "{king} could fill column {column}, but {queen}, which covers {count} "
            "face-down card, needs {kind}.",
            "{king} could fill column {column}, but {queen}, which covers {count} "
            "face-down cards, needs {kind}.",
            hidden,
            count=spelled(hidden),
            king=card,
            column=move.column,
            queen=queen,
            kind=phrases.kind(HOLDERS[queen.index][0]),
        )
        return Refusal(Reason.LEAVE_WASTE, text)
    return Refusal(Reason.LEAVE_WASTE, _can_wait(view, card, option.plan.card_under(card)))


def _can_wait(view: View, card: Card, holder: Card | None) -> str:
    places = {"card": card, "holder": holder}
    # Where the advice is to turn the waste over, its cost has a sentence of its own.
    cost = cost_of_a_pass(view.rules) if view.stock_size else 0
    if view.rules.draw == 1 and cost:
        return tr_plural(
            "{card} fits on {holder} but frees nothing yet; it will come round again, "
            "though a pass costs up to {count} point.",
            "{card} fits on {holder} but frees nothing yet; it will come round again, "
            "though a pass costs up to {count} points.",
            cost,
            **places,
        )
    if view.rules.draw == 1:
        return tr(
            "{card} fits on {holder} but frees nothing yet; it will come round again.", **places
        )
    if cost:
        return tr_plural(
            "{card} fits on {holder} but frees nothing yet; it can wait for a later "
            "pass, though a pass costs up to {count} point.",
            "{card} fits on {holder} but frees nothing yet; it can wait for a later "
            "pass, though a pass costs up to {count} points.",
            cost,
            **places,
        )
    return tr(
        "{card} fits on {holder} but frees nothing yet; it can wait for a later pass.", **places
    )


def _aimless_move(view: View, table: Plan) -> Refusal | None:
    """Why a column that could be emptied is left as it is."""
    for move in view.legal_moves():
        if not move.column or not empties_a_column(table, move):
            continue
        card = move.card
        assert card is not None
        places = {"card": card, "holder": view.holder_for(move), "column": view.column_of(card)}
        if not table.gaps and view.waste and (king := view.waste[-1]).rank == KING:
            text = tr(
                "Moving {card} onto {holder} would empty column {column}, "
                "but {king} frees nothing yet.",
                king=king,
                **places,
            )
            return Refusal(Reason.LEAVE_WASTE, text)
        # The same answer holds turn after turn, so later passes give it only as they begin.
        if view.pass_number > 1 and view.waste:
            continue
        if table.gaps:
            text = tr(
                "Moving {card} onto {holder} would empty column {column}, "
                "but one is empty already.",
                **places,
            )
        else:
            text = tr(
                "Moving {card} onto {holder} would empty column {column}, "
                "but no King is ready to fill it.",
                **places,
            )
        return Refusal(Reason.NO_KING_READY, text)
    return None
