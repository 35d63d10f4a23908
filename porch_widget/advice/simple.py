"""The baseline player, who takes whatever is on offer."""

from ..klondike import Move, View


def simple_habits(view: View) -> Move | None:
    """Home if possible, else uncover, else play the waste card, else turn the stock.

    None after a whole pass with nothing played, or when there is nothing to turn.
    """
    moves = view.legal_moves()
    for move in moves:
        if move.is_home:
            return move
    for wanted in (view.covering, view.waste[-1:]):
        for move in moves:
            if move.card in wanted:
                return move
    return Move.TURN if view.can_turn and not view.idle_passes else None
