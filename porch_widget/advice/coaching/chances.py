"""Chances of winning: of a position, and after given moves, from what the player has seen."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, sqrt

from ...klondike import COLUMNS, DECK, IllegalMove, Memory, Move, View
from ...klondike.errors import quoted
from ...solver.steps import Steps
from ..terms import can_be_undone
from . import playouts
from .selected_deals import screened_steps
from .weights import calibration_for

MOST_GUESSES = 100_000


@dataclass(frozen=True, slots=True)
class Trial:
    """How the playouts of one move went. Trials of one memory share their guesses.

    Attributes:
        chance, noise, noise_against(other): The last two are standard errors.
    """

    chance: float
    """The calibrated chance that the coach would win from there."""
    guesses: int
    wins: int
    """Bit n says whether guess n was won, whether or not it could have been dealt."""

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
    steps = {move: steps_open_after(memory.view, move) for move in map(Move, moves)}
    trials = {}
    for move, own in steps.items():
        tried = []
        for step in own:
            tried.append((yield from _trial_steps(memory, step, guesses)))
        trials[move] = max(tried, key=lambda trial: trial.chance)
    return trials


def steps_open_after(view: View, move: Move) -> list[int]:
    """The step of a legal move, and those that it comes to if its card is moved straight back.

    A playout seldom thinks better of a move, but a player may. So a move is as good as any of them.
    """
    if reason := view.why_illegal(move):
        raise IllegalMove(reason)
    steps = [playouts.step_of(view, move)]
    if move.card and can_be_undone(view, move):
        steps.append(playouts.STAY)
    elif move.is_home:
        to_columns = (other for other in view.legal_moves() if other.card is move.card)
        steps += [playouts.step_of(view, other) for other in to_columns]
    return list(dict.fromkeys(steps))


def _trial_steps(memory: Memory, step: int, guesses: int | None) -> Steps[Trial]:
    guesses = checked_guesses(guesses, compiled=256, reduced=4)
    rules = memory.view.rules
    table = playouts.table_of(memory)
    if step != playouts.STAY:
        table = playouts.turned_to(table, memory.view)
    wins = yield from playouts.wins_steps(table, rules, step, guesses)
    share = yield from share_steps(memory, table, step, guesses)
    return Trial(calibrated(share, memory), guesses, wins)


def share_steps(
    memory: Memory, table: playouts.KernelTable, step: int, guesses: int
) -> Steps[float]:
    """The share of playouts won after `step`, of those that could be the deal on the table."""
    rules = memory.view.rules
    if memory.origin is None:
        return (yield from playouts.wins_steps(table, rules, step, guesses)).bit_count() / guesses
    screened = yield from screened_steps(memory.origin, table, guesses)
    guesses = screened.playouts_needed(guesses)
    wins = yield from playouts.wins_steps(table, rules, step, guesses)
    return screened.share_won(wins, guesses)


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


def calibrated(share: float, memory: Memory) -> float:
    """The coach's chance, given the share of playouts won: it plays better than they do."""
    selection = memory.origin.selection if memory.origin else None
    slope, shift, lift = calibration_for(memory.view.rules, selection)
    return bent(share, slope, shift + lift * share_unseen(memory))


def share_unseen(memory: Memory) -> float:
    """What a grade says of a deal matters less as its cards come to light."""
    return len(memory.unseen) / (len(DECK) - COLUMNS)


def bent(share: float, slope: float, shift: float) -> float:
    """A share, with its log odds multiplied by `slope` and raised by `shift`."""
    if not 0 < share < 1:
        return float(share >= 1)
    odds: float = (share / (1 - share)) ** slope * exp(shift)
    return odds / (1 + odds)
