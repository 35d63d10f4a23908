"""The hint: a good move and the reason that decided it, from what is showing."""

from dataclasses import replace

from ...klondike import KING, Card, Game, IllegalMove, Memory, Move, View
from ...klondike.cards import HOLDERS
from ...text import sentences, spelled, tr, tr_plural
from .. import phrases
from ..costs import cost_sentence
from .alternatives import why_none_of_them, why_not_the_rival
from .delays import has_seen_enough, shows_nothing_new
from .options import Choices, Option, best_move, choices, options_in
from .plans import Plan
from .reasons import Hint, Reason
from .wording import advice, why_now


def hint(view: Game | View | Memory) -> Hint:
    """The best move that can be told from what is showing, as a `Hint`.

    Of a `Game` or a `Memory` it takes only the `view`. A position's view does not know how the
    latest passes went.
    """
    view = view.view if isinstance(view, Game | Memory) else view
    return _best(view, choices(_checked(view)))


def hinted_move(view: View) -> Move | None:
    """The move that `hint` gives, without the cost of its words."""
    return best_move(_checked(view))


def ranked_hints(view: View) -> list[Hint]:
    """The hint, then the next best moves. Those that gain nothing or break a habit are left out."""
    # Loaded here, as a table that is only dealt and played needs none of the habits.
    from ..deductions import Deductions
    from ..habits import lapse_in

    found = choices(_checked(view))
    best = _best(view, found)
    if best.move is None:
        return [best]
    moves = [option.move for option in found.ready]
    if view.can_turn and not shows_nothing_new(view) and not any(o.plan.dug for o in found.ready):
        moves.append(Move.TURN)
    moves += [option.move for option in found.too_soon if _is_worth_naming(option)]
    # The same card on another column is no new advice.
    distinct: dict[tuple[Card | None, bool], Move] = {}
    for move in moves:
        distinct.setdefault((move.card, move.is_home), move)
    deductions = Deductions.of(Memory.of_view(view))
    others = (move for move in distinct.values() if move is not best.move)
    return [
        best,
        *(_lesser(view, move, found) for move in others if not lapse_in(deductions, move)),
    ]


def explain(view: View, move: Move | str) -> Hint:
    """What can truly be said of any legal move. Raises `IllegalMove` for another."""
    move = Move(move)
    if refusal := _checked(view).why_illegal(move):
        raise IllegalMove(refusal)
    found = choices(view)
    best = _best(view, found)
    return best if move is best.move else _lesser(view, move, found)


def best_column(view: View, card: Card | str) -> int | None:
    """The column that the hint would choose for `card`, else the leftmost; None if none fits."""
    card = Card(card)
    # A table asks after every move, most often of a card that uncovers, which needs no search.
    if _checked(view).hidden_under(card) and card.rank != KING:
        return next(map(view.column_of, filter(view.is_bare, HOLDERS[card.index])), None)
    too_soon = []
    for option, ready in options_in(view):
        if option.move.card is card and option.move.column:
            if ready:
                return option.move.column
            too_soon.append(option.move)
    moves = too_soon or view.legal_moves()
    return next((move.column for move in moves if move.card is card and move.column), None)


def _is_worth_naming(option: Option) -> bool:
    """Whether an option that is not yet due may be offered as the next best."""
    rushes_home = option.move.is_home and option.merit.reason is Reason.LAST_RESORT
    return len(option.plan.moves) == 1 and not rushes_home


def _checked(view: View) -> View:
    if not isinstance(view, View):
        raise TypeError(
            f"The hint sees only a View, such as game.view, not a {type(view).__name__}."
        )
    return view


def _best(view: View, found: Choices) -> Hint:
    if found.ready:
        best = found.ready[0]
        return _advising(view, best, why_now(view, best) or why_not_the_rival(view, best, found))
    if view.won:
        return Hint(None, Reason.WON, tr("Every card is home: you have won."))
    if has_seen_enough(view):
        return Hint(None, Reason.NOTHING_HELPS, _farewell(view))
    if has_seen_enough(replace(view, passed_a_card=False)):
        text = tr("Turn the waste over: a card that went by had a place.")
        return _costed(view, (Move.TURN,), Reason.TURN, text)
    reason, why = why_none_of_them(view, found) or (Reason.TURN, None)
    return _costed(view, (Move.TURN,), reason, _turning(view), why)


def _turning(view: View) -> str:
    top = view.waste[-1] if view.waste else None
    if not top or any(move.card is top for move in view.legal_moves()):
        return phrases.order(view, Move.TURN)
    if view.stock_size:
        return tr("Turn the stock: {card} has no place.", card=top)
    return tr("Turn the waste over: {card} has no place.", card=top)


def _advising(view: View, option: Option, remark: str | None) -> Hint:
    return _costed(view, option.plan.moves, option.merit.reason, advice(option), remark)


def _costed(
    view: View, plan: tuple[Move, ...], reason: Reason, order: str, remark: str | None = None
) -> Hint:
    cost = cost_sentence(view, plan)
    brief = sentences(order, cost) if cost else order
    text = sentences(order, remark, cost) if remark else brief
    return Hint(plan[0], reason, text, plan, remark, brief)


def _farewell(view: View) -> str:
    if shows_nothing_new(view):
        why = tr("No move helps, and the stock has nothing more to show.")
    else:
        passes = view.idle_passes + 1
        why = tr_plural(
            "No move helps, and {count} whole pass has gone by with nothing played.",
            "No move helps, and {count} whole passes have gone by with nothing played.",
            passes,
            count=spelled(passes),
        )
    return sentences(why, tr("Undo, or try a new deal."))


def _lesser(view: View, move: Move, found: Choices) -> Hint:
    """Words for a move other than the hint's own."""
    for option in found.ready:
        if option.move is move:
            return _advising(view, option, why_now(view, option))
    for option in found.too_soon:
        if option.move is move:
            return _advising(view, option, tr("But there is no hurry."))
    if move.card is None:
        if view.stock_size:
            text = tr("Turn the stock: that shows what comes next.")
        else:
            text = tr("Turn the waste over: that starts a new pass.")
        return _costed(view, (move,), Reason.TURN, text)
    table = Plan.on(view)
    after = table.then(move)
    text = sentences(phrases.order(view, move), _effect(table, after))
    return _costed(view, (move,), Reason.NO_GAIN, text)


def _effect(table: Plan, after: Plan) -> str:
    card = after.moves[0].card
    assert card is not None
    if column := after.column_emptied:
        if card.rank == KING:
            return tr("That changes nothing.")
        return tr("That empties column {column} for a King.", column=column)
    if under := table.card_under(card):
        return tr("That frees {card}, but turns up nothing.", card=under)
    if card.rank <= 2 or not table.is_home(card):
        return tr("That turns up nothing.")
    return tr("That makes a place for {kind}.", kind=phrases.rider(card))
