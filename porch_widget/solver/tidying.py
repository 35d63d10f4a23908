"""Drops the moves that a winning line can do without."""

from ..klondike import Move, Position
from .steps import Steps


def tidy_steps(start: Position, line: list[Move]) -> Steps[list[Move]]:
    """The line with no trip that comes back to where it began, and no move that serves nothing."""
    while True:
        before = len(line)
        line = _without_round_trips(start, line)
        position, index = start, 0
        while index < len(line):
            if (rest := _rest_without(position, line[index], line[index + 1 :])) is not None:
                line = line[:index] + rest
            else:
                position, index = position.play(line[index]), index + 1
        if len(line) == before:
            return line
        yield None


def _without_round_trips(position: Position, line: list[Move]) -> list[Move]:
    visited = [_table(position)]
    kept: list[Move] = []
    for move in line:
        position = position.play(move)
        if (table := _table(position)) in visited:
            first = visited.index(table)
            del visited[first + 1 :], kept[first:]
        else:
            visited.append(table)
            kept.append(move)
    return kept


def _table(position: Position) -> tuple[object, ...]:
    # Not the pass: the rest of a line does as well with more passes in hand.
    return position.foundations, position.waste, position.face_up


def _rest_without(position: Position, move: Move, rest: list[Move]) -> list[Move] | None:
    """The rest of the line, if it wins without this move to a column."""
    if move.card is None or move.is_home:
        return None
    if position.is_home(move.card):
        rest = rest.copy()
        rest.remove(Move.home(move.card))
    for later in rest:
        if position.why_illegal(later):
            return None
        position = position.play(later)
    return rest if position.won else None
