"""The odds on a deal that was picked for being winnable.

Playouts guess at the unseen cards as if they came from any shuffle. So each guess is wound back to
the deal that it would have been, and put to the dealer's own test. Only the guesses that could have
been dealt count. That uses nothing but the cards seen, and what the player was told of the deal.
"""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from ...klondike import Card
from ...klondike.origin import Origin
from ...solver.dealing import dealing_steps
from ...solver.steps import Steps
from . import playouts


class Screened(NamedTuple):
    """Which of the first guesses could have been dealt."""

    guesses: int
    passed: int
    """Bit n says whether guess n could."""

    def playouts_needed(self, playing: int) -> int:
        """At least `playing`, and more where the screening ran out before enough had passed.

        Where few shuffles can be won, so few playouts are that a fair chance may show as none.
        """
        shortfall = _passes_wanted(playing) // max(self.passed.bit_count(), 1)
        return max(playing, self.guesses * min(shortfall, 1 if playouts.is_reduced() else 4))

    def share_won(self, wins: int, played: int) -> float:
        """Of the guesses that could have been dealt, from the `wins` of as many or more playouts.

        The playouts say how many guesses are won, and the screened ones among them how many of the
        won and of the lost count. Each rate leans to its likely value while it has few cases.
        """
        won = (wins & (1 << self.guesses) - 1).bit_count()
        passed_won = (wins & self.passed).bit_count()
        passed_lost = self.passed.bit_count() - passed_won
        winning = wins.bit_count() * (passed_won + 1) / (won + 1)
        losing = (played - wins.bit_count()) * (passed_lost + 0.5) / (self.guesses - won + 1)
        return winning / (winning + losing)


def _passes_wanted(playing: int) -> int:
    """A search costs several playouts, and its verdict matters less."""
    return min(playing, 6 * isqrt(playing))


def screened_steps(origin: Origin, table: playouts.KernelTable, playing: int) -> Steps[Screened]:
    """Screen guesses until enough have passed to go with so many playouts, or too few do."""
    wanted = _passes_wanted(playing)
    most = wanted * (2 if playouts.is_reduced() else 8)
    verdicts = _verdicts(origin)
    guess = passed = 0
    while guess < most and passed.bit_count() < wanted:
        unseen = playouts.guessed_cards(table, origin.rules, guess)
        if unseen not in verdicts:
            verdicts[unseen] = yield from _could_be_dealt_steps(origin, unseen)
            yield None
        passed |= verdicts[unseen] << guess
        guess += 1
    return Screened(guess, passed)


def _could_be_dealt_steps(origin: Origin, unseen: tuple[Card, ...]) -> Steps[bool]:
    """Grades need a whole game by the hint, which is too slow here. Their curves allow for that."""
    verdict = (yield from dealing_steps(origin.start_with(unseen))).verdict
    # A day's deal had a full search, which wins most of those that a short one leaves open.
    return verdict != "lost" if origin.selection == "daily" else verdict == "winnable"


@lru_cache(maxsize=64)
def _verdicts(origin: Origin) -> dict[tuple[Card, ...], bool]:
    """They hold until another card is seen, and a review comes back to each position."""
    return {}


def forget_verdicts() -> None:
    _verdicts.cache_clear()
