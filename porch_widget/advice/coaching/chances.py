"""Chances of winning: of a position, and after given moves, from what the player has seen."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, sqrt

from ...klondike import IllegalMove, Memory, Move, Rules, View
from ...klondike.errors import quoted
from ...solver.steps import Steps
from . import playouts
from .weights import calibration_for, rules_name

MOST_GUESSES = 100_000


@dataclass(frozen=True, slots=True)
class Trial:
    """How the playouts of one move went. Trials of one memory share their guesses."""

    chance: float
    """The calibrated chance that the coach would win from there."""
    guesses: int
    wins: int
    """Bit n says whether guess n was won."""

    @property
    def noise(self) -> float:
        """The standard error of the share of guesses won."""
        share = (self.wins.bit_count() + 0.5) / (self.guesses + 1)
        return sqrt(share * (1 - share) / self.guesses)

    def noise_against(self, other: "Trial") -> float:
        """The standard error of the difference from another trial of the same memory and size."""
        return paired_noise(self.wins, other.wins, self.guesses)


def chance_steps(memory: Memory, guesses: int | None = None) -> Steps[float]:
    """The chance of winning from this position. By default 256 guesses, or 4 uncompiled."""
    trial = yield from _trial_steps(memory, playouts.STAY, guesses)
    return trial.chance


def trials_steps(
    memory: Memory, moves: Iterable[Move | str], guesses: int | None = None
) -> Steps[dict[Move, Trial]]:
    """A trial of each of these legal moves, with `guesses` as for `chance_steps`."""
    steps = {move: _legal_step(memory.view, move) for move in map(Move, moves)}
    trials = {}
    for move, step in steps.items():
        trials[move] = yield from _trial_steps(memory, step, guesses)
        if move.card and memory.view.is_home(move.card):
            # A playout must build on a card that came back, but a player may send it home again.
            undone = yield from _trial_steps(memory, playouts.STAY, guesses)
            trials[move] = max(trials[move], undone, key=lambda trial: trial.chance)
    return trials


def _legal_step(view: View, move: Move) -> int:
    if reason := view.why_illegal(move):
        raise IllegalMove(reason)
    return playouts.step_of(view, move)


def _trial_steps(memory: Memory, step: int, guesses: int | None) -> Steps[Trial]:
    guesses = checked_guesses(guesses, compiled=256, reduced=4)
    rules = memory.view.rules
    table = playouts.table_of(memory)
    if step != playouts.STAY:
        table = playouts.turned_to(table, memory.view)
    wins = yield from playouts.wins_steps(table, rules, step, guesses)
    return Trial(calibrated(wins.bit_count() / guesses, rules), guesses, wins)


def checked_guesses(guesses: int | None, compiled: int, reduced: int) -> int:
    """The number of guesses asked for, or else the default that suits this install."""
    if guesses is None:
        return reduced if playouts.is_reduced() else compiled
    if type(guesses) is not int or not 1 <= guesses <= MOST_GUESSES:
        raise ValueError(
            f"guesses must be a whole number from 1 to {MOST_GUESSES}, not {quoted(guesses)}."
        )
    return guesses


def paired_noise(wins: int, other_wins: int, guesses: int) -> float:
    """The standard error of a difference. Only the guesses on which two moves part add to it."""
    return sqrt((wins ^ other_wins).bit_count() + 0.5) / guesses


def calibrated(share: float, rules: Rules) -> float:
    """The coach's chance, given the share of playouts won: it plays better than they do."""
    return bent(share, *calibration_for(rules_name(rules)))


def bent(share: float, slope: float, shift: float) -> float:
    """A share, with its log odds multiplied by `slope` and raised by `shift`."""
    if not 0 < share < 1:
        return float(share >= 1)
    odds: float = (share / (1 - share)) ** slope * exp(shift)
    return odds / (1 + odds)
