"""The hint with one habit forgotten, to measure what that habit is worth."""

from collections.abc import Callable

from ..klondike import KING, Move, View
from ..klondike.rules import require_choice
from .options import best_move, choices
from .patience import has_seen_enough
from .plans import Plan


def digs_anywhere(view: View) -> Move | None:
    """Uncovers the leftmost card that it can, however few lie under it."""
    plans = [option.plan for option in choices(view).ready]
    if plans and plans[0].dug:
        as_quick = [plan for plan in plans if plan.dug and len(plan.moves) == len(plans[0].moves)]
        return min(as_quick, key=lambda plan: plan.dug or 0).moves[0]
    return best_move(view)


def takes_every_waste_card(view: View) -> Move | None:
    """Plays any waste card that fits in a column, before it looks at anything else."""
    for move in view.legal_moves():
        if move.card in view.waste and move.card and move.card.rank > 2 and move.column:
            return move
    return best_move(view)


def rushes_home(view: View) -> Move | None:
    """Sends every card home as soon as it can go, and never brings one back."""
    for move in view.legal_moves():
        if move.is_home:
            return move
    for option in choices(view).ready:
        if not option.plan.brings_back:
            return option.move
    return None if has_seen_enough(view) else Move.TURN


def empties_columns(view: View) -> Move | None:
    """Empties a column whenever it can, and gives a gap to the first King on the waste."""
    table = Plan.on(view)
    for move in view.legal_moves():
        if move.card and move.column:
            is_king = move.card.rank == KING
            if move.card in view.waste if is_king else table.then(move).column_emptied:
                return move
    return best_move(view)


_LAPSES = {
    "dig-deep": digs_anywhere,
    "columns-first": takes_every_waste_card,
    "even-foundations": rushes_home,
    "right-king": empties_columns,
}

HABITS = tuple(_LAPSES)
"""The four habits, in the order in which they are taught."""


def hint_without(habit: str) -> Callable[[View], Move | None]:
    """A strategy that plays as the hint does, but for one of the `HABITS`."""
    require_choice("habit", str(habit), HABITS)
    return _LAPSES[habit]
