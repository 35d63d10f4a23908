"""Completing a game that has nothing left to uncover."""

from .moves import Move
from .position import Position


def finishing_moves(position: Position) -> list[Move] | None:
    """Moves home and turns that win from here; None if a card is face down or none do.

    The answer is exact. A column card that goes home can never spoil such a finish, and in
    Draw 1 neither can a waste card. In Draw 3 a waste card shifts the groups of three behind
    it, so passing it by is tried as well.
    """
    if any(position.face_down):
        return None
    seen: set[tuple[tuple[int, ...], int, int]] = set()
    waiting: list[tuple[Position, list[Move]]] = [(position, [])]
    while waiting:
        position, moves = waiting.pop()
        if position.won:
            return moves
        passes_used = position.pass_number if position.rules.passes else 0
        key = (position.foundations, len(position.waste), passes_used)
        if key not in seen:
            seen.add(key)
            waiting += [(position.play(move), [*moves, move]) for move in _worth_trying(position)]
    return None


def _worth_trying(position: Position) -> list[Move]:
    """The moves to try, the most promising last."""
    waste_top = position.waste[-1:]
    ready = [
        card
        for card in (*(run[-1] for run in position.face_up if run), *waste_top)
        if card.rank == position.foundations[card.suit] + 1
    ]
    if sure := [card for card in ready if position.rules.draw == 1 or card not in waste_top]:
        # The lowest first, so that the foundations rise together.
        return [Move.home(min(sure, key=lambda card: card.rank))]
    return [Move.TURN] * position.can_turn + [Move.home(card) for card in ready]
