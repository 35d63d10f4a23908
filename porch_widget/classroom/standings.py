"""Where each try stands, found by replaying its record.

A live class sends its records again after every few moves. So a standing keeps the position, and
the next is found by playing only the moves that were added.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ..klondike import Game, Position, Unreadable
from ..klondike.record import CODES
from ..klondike.record_finder import FoundRecord
from ..klondike.record_reader import read_record, replay
from ..klondike.stuck import is_stuck
from .assignment import Task
from .work import MOST_MOVES, Work

_TURN = next(code for move, code in CODES.items() if move.is_turn)
_IDLE_PASSES = 2
_LONGEST_RECORD = 3 * MOST_MOVES


class Standing(NamedTuple):
    record: str
    position: Position
    moves: int
    replayed: int
    """How many of the moves had to be played to find this."""

    @classmethod
    def of(cls, record: str, game: Game) -> "Standing":
        return cls(record, game.position, game.move_count, game.move_count)

    @property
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

    @property
    def trouble(self) -> str:
        return "no moves left" if self.stuck else "only turning the stock" if self.circling else ""


Standings = Mapping[Task, tuple[Standing, ...]]


def standings_of(work: Work, before: Standings | None = None) -> Standings:
    """A standing for each try. Raises `Unreadable` unless each is a legal game of its deal."""
    found = {}
    for task, tries in work.tries.items():
        known = (before or {}).get(task, ())
        try:
            found[task] = tuple(_standing(work, task, one.record, known) for one in tries)
        except Unreadable as error:
            raise type(error)(f"Deal {task.name}: {error}") from None
    return found


def _standing(work: Work, task: Task, record: str, known: tuple[Standing, ...]) -> Standing:
    for earlier in known:
        if earlier.record == record:
            return earlier._replace(replayed=0)
    too_long = Unreadable(f"A try may have at most {MOST_MOVES:,} moves.")
    if len(record) > _LONGEST_RECORD:
        raise too_long
    standing = (known and _played_on(known[-1], record)) or _from_the_start(work, task, record)
    if standing.moves > MOST_MOVES:
        raise too_long
    return standing


def _from_the_start(work: Work, task: Task, record: str) -> Standing:
    game = read_record(record)
    if not _is_only_a_record(record):
        raise Unreadable("There is more here than a record.")
    if not game.deal or str(game.deal.number) != task.name or game.rules != work.assignment.rules:
        raise Unreadable(f"This is a game of something else: {game.summary}.")
    return Standing.of(record, game)


def _played_on(earlier: Standing, record: str) -> Standing | None:
    """None if the record is anything but the earlier one with legal moves added."""
    if not _is_only_a_record(record):
        return None
    _, *start, _, moves, _ = record.split("-")
    _, *old_start, _, old_moves, _ = earlier.record.split("-")
    if start == old_start and moves.startswith(old_moves):
        with suppress(Unreadable):
            game = Game.from_position(earlier.position)
            replay(game, moves.removeprefix(old_moves))
            return Standing(record, game.position, earlier.moves + game.move_count, game.move_count)
    return None


def _is_only_a_record(record: str) -> bool:
    found = FoundRecord(0, len(record), record)
    return found.sound and record.count("-") == 5 and record[-9] == "-"
