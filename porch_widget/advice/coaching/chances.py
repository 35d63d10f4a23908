"""Chances of winning: of a position, and after given moves, from what the player has seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import dist, exp, sqrt

from ...klondike import COLUMNS, DECK, IllegalMove, Memory, Move, Rules, View
from ...klondike.errors import quoted
from ...solver.steps import Steps
from ..prospects import Prospect, noticeable_gap
from ..terms import can_be_undone
from . import playouts
from .playouts import ALL_HOME, KernelTable
from .selected_deals import screened_steps
from .weights import calibration_for

GUESSES, REDUCED_GUESSES = 768, 48
"""The most guesses that one of the coach's plans is played on, compiled and uncompiled."""

MOST_GUESSES = 100_000
_STANDARD_ERRORS = 3

Worths = Sequence[float]
"""For each guess, from 0 for nothing to 1 for a win."""


@dataclass(frozen=True, slots=True)
class Trial:
    """How the playouts of one move went. Trials of one memory share their guesses.

    Attributes:
        chance, noise, noise_against(other): The last two are standard errors.
        dollars: Under Vegas, the score to expect; else None.
    """

    prospect: Prospect
    """What the coach could expect from there."""
    endings: bytes = field(repr=False)
    """The cards home in each guess, whether or not it could have been dealt."""
    start: tuple[KernelTable, int] = field(repr=False, compare=False)
    """The table and the step that the playouts began with."""

    @property
    def chance(self) -> float:
        return self.prospect.chance

    @property
    def dollars(self) -> float | None:
        return self.prospect.dollars

    @property
    def guesses(self) -> int:
        return len(self.endings)

    @property
    def wins(self) -> int:
        """Bit n says whether guess n was won."""
        return playouts.wins_in(self.endings)

    @property
    def noise(self) -> float:
        """The standard error of the share of guesses won."""
        share = (self.endings.count(ALL_HOME) + 0.5) / (self.guesses + 1)
        return sqrt(share * (1 - share) / self.guesses)

    def noise_against(self, other: "Trial") -> float:
        """The standard error of the lead over another trial of the same memory and size."""
        return paired_noise(worths_of(self.endings), worths_of(other.endings))

    def surely_leads(self, other: "Trial") -> bool:
        return self.lead_over(other) >= _STANDARD_ERRORS * self.noise_against(other)

    def clearly_beats(self, other: "Trial", rules: Rules) -> bool:
        """Surely, and by enough to be worth a word."""
        gap = self.prospect.worth - other.prospect.worth
        return gap >= noticeable_gap(rules) and self.surely_leads(other)

    def lead_over(self, other: "Trial") -> float:
        """In the playouts themselves. Calibration stretches a lead, so noise is judged on this."""
        return (sum(self.endings) - sum(other.endings)) / (ALL_HOME * self.guesses)


def chance_steps(memory: Memory, guesses: int | None = None) -> Steps[float]:
    """The chance of winning from this position. By default 256 guesses, or 4 uncompiled."""
    return (yield from prospect_steps(memory, guesses)).chance


def prospect_steps(memory: Memory, guesses: int | None = None) -> Steps[Prospect]:
    """The same, with the score to expect."""
    table, guesses = playouts.table_of(memory), _usual_guesses(guesses)
    return (yield from trial_steps(memory, table, playouts.STAY, guesses)).prospect


def trials_steps(
    memory: Memory, moves: Iterable[Move | str], guesses: int | None = None
) -> Steps[dict[Move, Trial]]:
    """A trial of each of these legal moves, with `guesses` as for `chance_steps`."""
    steps = {move: steps_open_after(memory.view, move) for move in map(Move, moves)}
    table, guesses = playouts.table_of(memory), _usual_guesses(guesses)
    turned = playouts.turned_to(table, memory.view)
    trials = {}
    for move, own in steps.items():
        starts = [(table if step == playouts.STAY else turned, step) for step in own]
        trials[move] = yield from best_trial_steps(memory, starts, guesses)
    return trials


def best_trial_steps(
    memory: Memory, starts: Iterable[tuple[KernelTable, int]], guesses: int
) -> Steps[Trial]:
    tried = []
    for table, step in starts:
        tried.append((yield from trial_steps(memory, table, step, guesses)))
    return max(tried, key=lambda trial: trial.prospect.worth)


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


def trial_steps(memory: Memory, table: KernelTable, step: int, guesses: int) -> Steps[Trial]:
    rules = memory.view.rules
    endings = yield from playouts.endings_steps(table, rules, step, guesses)
    chance = calibrated((yield from share_steps(memory, table, step, guesses)), memory)
    home = None
    if rules.for_money:
        home_if_lost = yield from _home_if_lost_steps(memory, table, endings)
        home = chance * ALL_HOME + (1 - chance) * home_if_lost
    return Trial(Prospect(chance, home), endings, (table, step))


def share_steps(memory: Memory, table: KernelTable, step: int, guesses: int) -> Steps[float]:
    """The share of playouts won after `step`, of those that could be the deal on the table."""
    rules = memory.view.rules
    if memory.origin is None:
        endings = yield from playouts.endings_steps(table, rules, step, guesses)
        return endings.count(ALL_HOME) / guesses
    screened = yield from screened_steps(memory.origin, table, guesses)
    guesses = screened.playouts_needed(guesses)
    endings = yield from playouts.endings_steps(table, rules, step, guesses)
    return screened.share_won(playouts.wins_in(endings), guesses)


def _home_if_lost_steps(memory: Memory, table: KernelTable, endings: bytes) -> Steps[float]:
    lost = {guess: home for guess, home in enumerate(endings) if home < ALL_HOME}
    if not lost:
        return ALL_HOME
    usual = sum(lost.values()) / len(lost)
    if memory.origin is None:
        return usual
    # A deal that can be won pays more even when it is lost. Few such losses lean to the usual one.
    screened = yield from screened_steps(memory.origin, table, len(endings))
    dealt = [home for guess, home in lost.items() if screened.passed >> guess & 1]
    return (sum(dealt) + 8 * usual) / (len(dealt) + 8)


def most_guesses(memory: Memory, guesses: int | None) -> int:
    if not isinstance(memory, Memory):
        raise TypeError(f"The coach needs a Game or its .memory, not {quoted(memory, 60)}.")
    return checked_guesses(guesses, GUESSES, REDUCED_GUESSES)


def _usual_guesses(guesses: int | None) -> int:
    return checked_guesses(guesses, compiled=256, reduced=4)


def checked_guesses(guesses: int | None, compiled: int, reduced: int) -> int:
    """The number of guesses asked for, or else the default that suits this install."""
    if guesses is None:
        return reduced if playouts.is_reduced() else compiled
    if type(guesses) is not int or not 1 <= guesses <= MOST_GUESSES:
        raise ValueError(
            f"guesses must be a whole number from 1 to {MOST_GUESSES}, not {quoted(guesses)}."
        )
    return guesses


def worths_of(endings: bytes) -> Worths:
    return [home / ALL_HOME for home in endings]


def paired_noise(worths: Worths, others: Worths) -> float:
    """The standard error of a difference. Only the guesses on which two moves part add to it."""
    return sqrt(round(dist(worths, others) ** 2, 6) + 0.5) / len(worths)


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
