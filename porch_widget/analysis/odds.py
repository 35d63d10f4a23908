"""Whether one move could be told to be better than another, from what the player had seen."""

from typing import NamedTuple

from ..advice.coaching import trials_steps
from ..advice.coaching.answer import coached_move_steps
from ..advice.mistakes import spot_mistake
from ..advice.terms import can_be_undone
from ..klondike import Memory, Move
from ..klondike.moves import alike
from ..solver.steps import Steps
from .effort import Effort
from .reasons import fault_of, purpose

_STANDARD_ERRORS = 3
_LEAST_GAP = 0.03
"""Smaller gaps, however sure, say more about the playouts' own habits than about the moves."""
_WAITING_HANDICAP = 0.02
"""A turn often keeps every chance only because the right move can still be played after it."""


class Odds(NamedTuple):
    """The chances after a move and after a rival to it, on the same guesses."""

    chance: float
    rival_chance: float
    gap: float
    """How far the rival is ahead, or behind if negative; 0 where that is within noise."""

    def __str__(self) -> str:
        return f"from {self.rival_chance:.0%} to {self.chance:.0%}"


def compare_steps(memory: Memory, move: Move, rival: Move, effort: Effort) -> Steps[Odds]:
    trials = yield from trials_steps(memory, (move, rival), effort.scrutiny)
    ours, theirs = trials[move], trials[rival]
    # Calibration stretches the chances, so the test of noise is made on the raw wins.
    lead = (theirs.wins.bit_count() - ours.wins.bit_count()) / effort.scrutiny
    gap = theirs.chance - ours.chance
    clear = abs(lead) >= _STANDARD_ERRORS * ours.noise_against(theirs) and abs(gap) >= _LEAST_GAP
    # The rival can still be played afterwards, whatever the playouts make of it.
    if gap > 0 and can_be_undone(memory.view, move):
        return Odds(theirs.chance, theirs.chance, 0.0)
    # As the two chances are shown, so that the cost that is told is the difference between them.
    gap = round(theirs.chance, 2) - round(ours.chance, 2)
    return Odds(ours.chance, theirs.chance, gap if clear and lead * gap > 0 else 0.0)


def rivals_steps(memory: Memory, move: Move, effort: Effort) -> Steps[list[Move]]:
    """The other moves that have a purpose and make no mistake, the most promising first."""
    others = [
        other
        for other in memory.view.legal_moves()
        if not alike(other, move) and not spot_mistake(memory, other) and purpose(memory, other)
    ]
    trials = yield from trials_steps(memory, others, effort.glance)

    def promise(other: Move) -> float:
        waits = other.card is None or memory.view.is_home(other.card)
        return trials[other].chance - _WAITING_HANDICAP * waits

    return sorted(others, key=promise, reverse=True)


def why_worse(memory: Memory, move: Move, best: Move, odds: Odds) -> str:
    """Words for a try that the playouts show to be clearly worse than `best`."""
    return f"{fault_of(memory, move, best)} Beside the best move, it cuts the chances {odds}."


def is_aimless(memory: Memory, move: Move) -> bool:
    """Whether a card comes back from home with nothing to do."""
    return move.card is not None and memory.view.is_home(move.card) and not purpose(memory, move)


def coach_plays_steps(memory: Memory, move: Move) -> Steps[bool]:
    """The coach looks further than one move, and a player who follows it is never to blame."""
    return alike(move, (yield from coached_move_steps(memory)))
