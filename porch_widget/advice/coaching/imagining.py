"""A stand-in position for a `Memory`, so that the rules can say what a few moves would do."""

from ...klondike import Card, Memory, Move, Position
from ..outlook import Outlook


def imagined(memory: Memory) -> Position:
    """A position that fits the memory. Its unseen cards lie anywhere, and mean nothing."""
    return Outlook.of(memory).position


def remembered(position: Position, before: Memory) -> Memory:
    """The memory of an imagined position, reached by moves that showed no new card."""
    unseen = before.unseen
    stock, waste = (
        tuple(None if card in unseen else card for card in pile)
        for pile in (position.stock, position.waste)
    )
    return Memory(position.view, stock, waste)


def surfacing(position: Position) -> dict[Card, list[Position]]:
    """Each card that turning alone brings to the top, with the positions on the way there."""
    ways: dict[Card, list[Position]] = {}
    way = [position]
    # Every pass after the next one is the same as the next one.
    while position.pass_number <= way[0].pass_number + 1:
        if position.waste:
            ways.setdefault(position.waste[-1], way[:])
        if not position.can_turn:
            break
        position = position.play(Move.TURN)
        way.append(position)
    return ways


def has_seen_stock(memory: Memory) -> bool:
    return None not in memory.stock + memory.waste


def uncovers(position: Position, card: Card | None) -> bool:
    """Whether moving this card would turn up a face-down one."""
    column = position.column_of(card) if card else None
    return bool(
        column and position.face_down[column - 1] and position.face_up[column - 1][0] is card
    )
