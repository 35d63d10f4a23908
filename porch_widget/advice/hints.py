"""The hint: a good move and its reason, from what is showing."""

from ..klondike import Card, IllegalMove, Move, View
from .reasons import Hint, Reason
from .simple import simple_habits


def hint(view: View) -> Hint:
    """The best move that can be told from what is showing, and why."""
    move = hinted_move(view)
    if move is None:
        return Hint(None, Reason.NOTHING_HELPS, "Nothing that is showing helps.")
    return explain(view, move)


def hinted_move(view: View) -> Move | None:
    """The move that `hint` gives, without the cost of its words."""
    return simple_habits(view)


def ranked_hints(view: View) -> list[Hint]:
    """The hint, then the next best moves."""
    best = hint(view)
    if best.move is None:
        return [best]
    return [best, *(explain(view, move) for move in view.legal_moves() if move is not best.move)]


def explain(view: View, move: Move) -> Hint:
    """What can truly be said for any legal move."""
    if refusal := view.why_illegal(move):
        raise IllegalMove(refusal)
    words = view.describe(move)
    if move.card is None:
        return Hint(move, Reason.TURN, f"{words.capitalize()}.")
    source = view.column_of(move.card)
    if source and view.face_down[source - 1] and view.face_up[source - 1][0] is move.card:
        return Hint(move, Reason.UNCOVER, f"Move {words}. That turns up a card.")
    return Hint(move, Reason.HOME if move.is_home else Reason.BUILD, f"Move {words}.")


def best_column(view: View, card: Card) -> int | None:
    """The column that the hint would choose for `card`, else the leftmost; None if none fits."""
    columns = (move.column for move in view.legal_moves() if move.card is card and move.column)
    return next(columns, None)
