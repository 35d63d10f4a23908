"""A lesson's task: where it starts, what does it, and the author's replies to moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from ..klondike import Game, IllegalMove, Move, Position
from ..klondike.errors import quoted
from ..klondike.moves import alike, begins
from .plans import Plan, refitted

Goal = Callable[[Game], object]
Moves = str | Iterable[Move | str]
Replies = str | Mapping[str, str]


class Slip(NamedTuple):
    """A wrong move that the author has foreseen."""

    before: Plan
    move: Move
    reply: str


class Brief:
    """All of it is checked against the rules when it is made, so no student meets a faulty one."""

    def __init__(
        self,
        start: Game,
        question: str,
        line: Plan,
        goal: Goal | Move | None,
        right: Replies,
        wrong: Replies,
    ) -> None:
        if not (line or goal):
            raise ValueError("A task needs a line of moves to find, or a goal, or both.")
        self.start, self.question, self.line = start, question, line
        self.goal = _any_route_to(goal) if isinstance(goal, Move) else goal
        self._positions = [start.position]
        end = start.copy()
        for number, move in enumerate(line, 1):
            if refusal := end.position.why_illegal(move):
                raise IllegalMove(f"Move {number} of the line, {move}, cannot be played. {refusal}")
            end.play(move)
            self._positions.append(end.position)
        if self.goal and self.goal(start.copy()):
            raise ValueError("This task's goal is reached before any move is made.")
        if self.goal and line and not self.goal(end):
            raise ValueError("This task's line does not reach its goal.")
        self.praise = {len(line): right} if isinstance(right, str) else self._along_line(right)
        """By how many moves of the line have been made."""
        self.any_slip = wrong if isinstance(wrong, str) else ""
        self.slips = [] if isinstance(wrong, str) else [self._slip(*one) for one in wrong.items()]

    def rest_of_line(self, game: Game) -> Plan | None:
        """None if the game has left it."""
        if not begins(self.line, game.moves):
            return None
        return refitted(self.line[game.move_count :], game.position)

    def slip_in(self, game: Game) -> Slip | None:
        """The last move's. It makes no difference how often the stock was turned before it."""
        if not game.move_count:
            return None
        *before, last = game.moves
        was_on_line = begins(self.line, before) and len(before) < len(self.line)
        wanted = self.line[len(before)] if was_on_line else None
        here = [slip for slip in self.slips if _same_cards(slip.before, before)]
        exact = next((slip for slip in here if slip.move is last and last is not wanted), None)
        if exact or alike(last, wanted):
            return exact
        return next((slip for slip in here if alike(slip.move, last)), None)

    def _along_line(self, replies: Mapping[str, str]) -> dict[int, str]:
        found = {}
        for key, reply in replies.items():
            moves = moves_in(key)
            starts = (n for n in range(len(self.line)) if self.line[n : n + len(moves)] == moves)
            if not moves or (first := next(starts, None)) is None:
                raise ValueError(f"There is a reply for {quoted(key)}, which is not in the line.")
            found[first + len(moves)] = reply
        return found

    def _slip(self, key: str, reply: str) -> Slip:
        """At the first point of the line from which those moves can be played."""
        moves = moves_in(key)
        for count, position in enumerate(self._positions[: len(self.line) or 1]):
            played = self.line[:count] + moves
            leaves_line = played != self.line[: len(played)]
            can_be_reached = self.goal or played[:-1] == self.line[: len(played) - 1]
            if moves and leaves_line and can_be_reached and _can_play(position, moves):
                return Slip(played[:-1], played[-1], reply)
        is_right = moves and moves[-1] in self.line
        why = "is a move of the line" if is_right else "cannot be played at any point of the line"
        raise ValueError(f"There is a reply for the wrong move {quoted(key)}, which {why}.")


def moves_in(moves: Moves | Move) -> Plan:
    if isinstance(moves, Move):
        return (moves,)
    if not isinstance(moves, Iterable):
        raise TypeError(f'Moves are a list, or text such as "d 7H-3"; not {quoted(moves)}.')
    return tuple(map(Move, moves.split() if isinstance(moves, str) else moves))


def _any_route_to(goal: Move) -> Goal:
    return lambda game: any(alike(move, goal) for move in game.moves)


def _same_cards(one: Sequence[Move], other: Sequence[Move]) -> bool:
    one, other = ([move for move in moves if move.card] for moves in (one, other))
    return len(one) == len(other) and begins(one, other)


def _can_play(position: Position, moves: Plan) -> bool:
    try:
        reduce(Position.play, moves, position)
    except IllegalMove:
        return False
    return True
