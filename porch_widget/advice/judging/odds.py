"""Whether one move could be told to be better than another, from what the player had seen."""

from typing import NamedTuple

from ...klondike import Memory, Move
from ...klondike.moves import alike
from ...solver.steps import Steps
from ...text import tr
from ..coaching import Trial, trials_steps
from ..coaching.choice import coached_move_steps
from ..mistakes import spot_mistake
from ..prospects import Prospect
from ..purposes import purpose
from ..terms import can_be_undone

_WAITING_HANDICAP = 0.02
"""A turn often keeps every chance only because the right move can still be played after it."""


class Odds(NamedTuple):
    """The prospects after a move and after a rival to it, on the same guesses."""

    own: Prospect
    rival: Prospect
    gap: float = 0.0
    """How far the rival is ahead, or behind if negative; 0 where that is within noise."""
    trials: tuple[Trial, Trial] | None = None
    """The move's and the rival's, if they were just played out."""

    @classmethod
    def of(cls, memory: Memory, ours: Trial, theirs: Trial) -> "Odds":
        own, rival = ours.prospect, theirs.prospect
        gap = rival.worth_as_shown - own.worth_as_shown
        ahead, behind = (theirs, ours) if gap > 0 else (ours, theirs)
        is_clear = ahead.clearly_beats(behind, memory.view.rules)
        return cls(own, rival, gap if is_clear else 0.0, (ours, theirs))

    @property
    def fall(self) -> str:
        """Of the move that was just named: "It cuts the chances from 82% to 76%."."""
        best, own = self.rival, self.own
        if own.dollars is None:
            # Translators: "It" is a move, and the places are chances of winning: "82%", "under 1%".
            return tr("It cuts the chances from {best} to {own}.", best=best, own=own)
        # Translators: "It" is a move, and the places are sums of money: "+$12".
        return tr("It cuts the score to expect from {best} to {own}.", best=best, own=own)


def compare_steps(memory: Memory, move: Move, rival: Move, guesses: int) -> Steps[Odds]:
    trials = yield from trials_steps(memory, (move, rival), guesses)
    odds = Odds.of(memory, trials[move], trials[rival])
    # The rival can still be played afterwards, whatever the playouts make of it.
    if odds.rival.worth > odds.own.worth and can_be_undone(memory.view, move):
        return Odds(odds.rival, odds.rival)
    return odds


def rivals_steps(memory: Memory, move: Move, guesses: int) -> Steps[list[Move]]:
    """The other moves that have a purpose and make no mistake, the most promising first."""
    others = [
        other
        for other in memory.view.legal_moves()
        if not alike(other, move) and not spot_mistake(memory, other) and purpose(memory, other)
    ]
    trials = yield from trials_steps(memory, others, guesses)

    def promise(other: Move) -> float:
        waits = other.card is None or memory.view.is_home(other.card)
        return trials[other].prospect.worth - _WAITING_HANDICAP * waits

    return sorted(others, key=promise, reverse=True)


def coach_plays_steps(memory: Memory, move: Move) -> Steps[bool]:
    """The coach looks further than one move, and a player who follows it is never to blame."""
    return alike(move, (yield from coached_move_steps(memory)))
