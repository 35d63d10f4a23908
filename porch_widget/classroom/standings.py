"""Where each try stands, found by replaying its record.

A live class sends its records again after every few moves. So a standing keeps the position, and
the next is found by playing only the moves that were added.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..klondike import Game, Position, Unreadable
from ..klondike.record import CODES
from ..klondike.record_parts import RecordParts
from ..klondike.record_reader import read_record, replay
from ..klondike.stuck import is_stuck
from ..solver.steps import Steps, run_to_end
from ..text import tr, tr_plural
from .assignment import AssignedTask
from .work import MOST_MOVES, Work

_TURN = next(code for move, code in CODES.items() if move.is_turn)
_IDLE_PASSES = 2
_LONGEST_RECORD = 3 * MOST_MOVES
_A_FEW_MOVES = re.compile("(?:[A-Za-z][1-7]?|.){1,50}")


@dataclass(frozen=True)
class Standing:
    record: str
    position: Position
    moves: int
    replayed: int
    """How many of the moves had to be played to find this."""

    @classmethod
    def of(cls, record: str, game: Game) -> "Standing":
        return cls(record, game.position, game.move_count, game.move_count)

    @cached_property
    def stuck(self) -> bool:
        """Not before the stock has been gone through: to say it sooner would be a peek."""
        position = self.position
        return (position.pass_number > 1 or not position.stock) and is_stuck(position)

    @property
    def circling(self) -> bool:
        """Whether the stock has gone round twice with nothing played."""
        position, codes = self.position, self.record.split("-")[-2]
        a_pass = -(-len(position.stock + position.waste) // position.rules.draw) + 1
        return len(codes) - len(codes.rstrip(_TURN)) >= _IDLE_PASSES * a_pass

    @cached_property
    def trouble(self) -> str:
        if self.stuck:
            return tr("no moves left")
        return tr("only turning the stock") if self.circling else ""


Standings = Mapping[AssignedTask, tuple[Standing, ...]]


def standings_of(work: Work, before: Standings | None = None) -> Standings:
    """A standing for each try. Raises `Unreadable` unless each is a legal game of its deal."""
    return run_to_end(standings_steps(work, before))


def standings_steps(work: Work, before: Standings | None = None) -> Steps[Standings]:
    found: dict[AssignedTask, tuple[Standing, ...]] = {}
    for task, tries in work.tries.items():
        known, found[task] = (before or {}).get(task, ()), ()
        try:
            for one in tries:
                found[task] += ((yield from _standing(work, task, one.record, known)),)
        except Unreadable as error:
            words = tr("Deal {number}: {cause}", number=task.name, cause=str(error))
            raise type(error)(words) from None
    return found


def _standing(
    work: Work, task: AssignedTask, record: str, known: tuple[Standing, ...]
) -> Steps[Standing]:
    for earlier in known:
        if earlier.record == record:
            return earlier
    if len(record) > _LONGEST_RECORD:
        raise _too_long()
    if (parts := RecordParts.of(record)) is None:
        read_record(record)
        raise Unreadable(tr("There is more here than a record."))
    moves, played = parts.moves, 0
    if known and (old := RecordParts.of(known[-1].record)) and parts.passes_through(old):
        game, played = Game.from_position(known[-1].position), known[-1].moves
        moves = moves.removeprefix(old.moves)
    else:
        game = read_record(parts._replace(moves="").record)
        deal = game.deal.number if game.deal else None
        if str(deal) != task.name or game.rules != work.assignment.rules:
            raise Unreadable(tr("This is a game of something else: {game}.", game=game.summary))
    for some in _A_FEW_MOVES.findall(moves):
        try:
            replay(game, some)
        except Unreadable as error:
            raise Unreadable(
                tr("This record is not a legal game: {cause}", cause=str(error))
            ) from None
        if played + game.move_count > MOST_MOVES:
            raise _too_long()
        yield None
    return Standing(record, game.position, played + game.move_count, game.move_count)


def _too_long() -> Unreadable:
    return Unreadable(
        tr_plural(
            "A try may have at most {count} move.",
            "A try may have at most {count} moves.",
            MOST_MOVES,
        )
    )
