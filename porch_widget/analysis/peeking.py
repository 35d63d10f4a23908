"""Can this still be won? The help that looks at every card, face down or not."""

from __future__ import annotations

from dataclasses import dataclass

from ..klondike import Game, Move
from ..solver import Verdict, solve_steps
from ..solver.lines import line_from_search
from ..solver.searching import search_steps
from ..solver.shortening import shorten_steps
from ..solver.solving import checked_budget
from ..solver.steps import Steps

_GLANCE = 2_000
"""Nodes enough to settle most positions."""


@dataclass(frozen=True, slots=True)
class LastWinnable:
    """Where a game stopped being winnable. Positions go by their number of moves.

    Attributes:
        move_count, moves: The latest that is proved winnable, and a line from there.
        lost_from, exact: The earliest that is proved lost; and whether none between is undecided.
        losing_move: The index of the move that lost the game, if that is proved.
    """

    move_count: int | None
    """The latest position proved winnable; None if none was."""
    moves: list[Move]
    """A winning line from there."""
    lost_from: int | None
    """The earliest position proved lost; None if none was."""
    exact: bool
    """Whether no position was left undecided."""

    @property
    def losing_move(self) -> int | None:
        """The index in `game.moves` of the move that is proved to have lost the game."""
        return self.move_count if self.exact and self.lost_from else None


@dataclass(frozen=True, slots=True)
class Peek:
    """Whether a game can still be won, and what to do about it.

    Attributes:
        verdict, moves, last_winnable: As in a `Solution`; and for a lost game a `LastWinnable`.
    """

    verdict: Verdict
    moves: list[Move]
    """If it is winnable, a line that wins."""
    last_winnable: LastWinnable | None
    """If it is lost, where to go back to."""


def peek_steps(game: Game, budget: int | None = None) -> Steps[Peek]:
    """Settle the game as it stands and, if it is lost, spend a second budget on looking back."""
    # Copied now, not at the first step, so that play can go on meanwhile.
    return _peek(game.copy(), budget)


def _peek(game: Game, budget: int | None) -> Steps[Peek]:
    solution = yield from solve_steps(game.position, budget)
    if solution.verdict != "lost":
        return Peek(solution.verdict, solution.moves, None)
    last = yield from _Inquest(game, budget, lost=game.move_count).run()
    return Peek("lost", [], last)


def last_winnable_steps(game: Game, budget: int | None = None) -> Steps[LastWinnable]:
    """Find the last position of the game that could be won, in `budget` nodes all told."""
    return _Inquest(game.copy(), budget, lost=game.move_count + 1).run()


class _Inquest:
    """Every position before a winnable one is winnable too, so halving finds the last."""

    def __init__(self, game: Game, budget: int | None, lost: int) -> None:
        self._game = game
        self._budget = self._left = checked_budget(game.position, budget)
        self._winnable, self._lost = -1, lost
        self._moves: list[int] = []

    def run(self) -> Steps[LastWinnable]:
        if self._lost > self._game.move_count:
            yield from self._settle(self._game.move_count, _GLANCE)
        yield from self._raise_winnable(_GLANCE)
        yield from self._lower_lost(_GLANCE)
        nodes = _GLANCE
        while self._left and self._lost - self._winnable > 1:
            # What a glance leaves open is mostly lost, and then one proof settles it all.
            nodes *= 8
            if (yield from self._settle(self._winnable + 1, nodes)) == "winnable":
                yield from self._raise_winnable(nodes)
        return (yield from self._findings())

    def _raise_winnable(self, nodes: int) -> Steps[None]:
        doubtful = self._lost
        while doubtful - self._winnable > 1:
            middle = (self._winnable + doubtful) // 2
            if (yield from self._settle(middle, nodes)) != "winnable":
                doubtful = middle

    def _lower_lost(self, nodes: int) -> Steps[None]:
        doubtful = self._winnable
        while self._lost - doubtful > 1:
            middle = (doubtful + self._lost) // 2
            if (yield from self._settle(middle, nodes)) != "lost":
                doubtful = middle

    def _settle(self, move_count: int, nodes: int) -> Steps[Verdict]:
        if not self._left:
            return "undecided"
        position = self._game.after(move_count).position
        outcome = yield from search_steps(position, min(nodes, self._left))
        self._left -= outcome.nodes
        if outcome.verdict == "winnable":
            self._winnable, self._moves = move_count, outcome.moves
        elif outcome.verdict == "lost":
            self._lost = move_count
        yield None
        return outcome.verdict

    def _findings(self) -> Steps[LastWinnable]:
        lost_from = self._lost if self._lost <= self._game.move_count else None
        exact = self._lost - self._winnable == 1
        if self._winnable < 0:
            return LastWinnable(None, [], lost_from, exact)
        position = self._game.after(self._winnable).position
        moves = yield from shorten_steps(
            position, line_from_search(position, self._moves), self._budget
        )
        return LastWinnable(self._winnable, moves, lost_from, exact)
