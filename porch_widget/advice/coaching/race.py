"""A race between plans: all play the same guesses, and those that fall behind drop out."""

from math import sqrt
from statistics import fmean
from typing import NamedTuple

from ...klondike import Memory, Rules
from ...solver.steps import Steps
from ..deductions import Deductions
from ..habits import lapse_in
from .chances import Worths, paired_noise, worths_of
from .plans import Candidate
from .playouts import endings_steps


class _Margins(NamedTuple):
    """The gains that are too small to chase, as shares of a win."""

    move: float
    """What is worth giving up to save one move."""
    doubt: float = 0.003
    """What a plan must gain to be worth breaking a habit."""
    putting_off: float = 0.005
    """The same, for putting off a move that the habits ask for."""
    not_worth_knowing: float = 0.007
    """The race ends early when luck could put no plan this far ahead of the leader."""


_TO_WIN = {1: _Margins(move=0.00025), 3: _Margins(move=0.0035)}
_FOR_MONEY = _Margins(move=0.00002, doubt=0.0005, putting_off=0.0005, not_worth_knowing=0.003)
# What is worth giving up to save one point of a Windows score: half a game in 100 for 100 of them.
_PRICE_OF_A_POINT = 0.00005
_FIRST_ROUND = 48
# A plan drops out when even this many standard errors of luck would leave it behind.
_BENEFIT_OF_DOUBT = 1.5
# In the end, a plan that looks worse must win by so many standard errors a point, up to a limit.
_HANDICAP, _GREATEST_HANDICAP = 0.2, 0.8


def race_steps(plans: list[Candidate], memory: Memory, most_guesses: int) -> Steps[list[Candidate]]:
    """The plans, best first. Their order settles ties.

    Only the plans that stay to the end pay for their moves. So in Draw 1 with unlimited passes,
    turning towards a card only makes that plan cheaper, and the advice holds all the way there.
    """
    margins, guesses = _margins(memory.view.rules), min(_FIRST_ROUND, most_guesses)
    dropped: list[Candidate] = []
    while len(plans) > 1:
        worths = yield from worths_of_each_steps(plans, memory.view.rules, guesses)
        to_final_noise = sqrt(guesses / most_guesses)
        shares = [
            fmean(own)
            - _handicap(plan, plans[0]) * paired_noise(own, worths[0]) * to_final_noise
            - margins.putting_off * plan.puts_off_habit
            for plan, own in zip(plans, worths, strict=True)
        ]
        places = sorted(range(len(plans)), key=lambda place: -shares[place])
        leader = places[0]
        upsides = [
            share - shares[leader] + _BENEFIT_OF_DOUBT * paired_noise(own, worths[leader])
            for share, own in zip(shares, worths, strict=True)
        ]
        if guesses == most_guesses or max(upsides) < margins.not_worth_knowing:
            return _priced(plans, shares, memory) + dropped
        dropped[:0] = (plans[place] for place in places if upsides[place] <= 0)
        plans = [plan for plan, upside in zip(plans, upsides, strict=True) if upside > 0]
        guesses = min(2 * guesses, most_guesses)
    return plans + dropped


def _margins(rules: Rules) -> _Margins:
    return _FOR_MONEY if rules.for_money else _TO_WIN[rules.draw]


def _priced(plans: list[Candidate], shares: list[float], memory: Memory) -> list[Candidate]:
    """The plans by their shares less the price of their moves, and of their points.

    Nearness alone must not pick a plan that breaks a habit, or that may send straight home a card
    just brought back. Such a plan has to win more than the best sound one, whatever that costs.
    """
    margins, unseen = _margins(memory.view.rules), frozenset(memory.unseen)

    def price(plan: Candidate) -> float:
        return margins.move * plan.length + _PRICE_OF_A_POINT * plan.points_lost

    def is_sound(plan: Candidate) -> bool:
        breaks_habit = plan.card and lapse_in(Deductions(plan.ready, unseen), plan.moves[-1])
        return plan.lasts and not breaks_habit

    places = sorted(range(len(plans)), key=lambda n: price(plans[n]) - shares[n])
    sound = next((place for place in places if is_sound(plans[place])), None)
    if sound is not None:
        ahead = places[: places.index(sound)]
        behind = [place for place in ahead if shares[place] < shares[sound] + margins.doubt]
        places.sort(key=lambda place: place in behind)
    return [plans[place] for place in places]


def _handicap(plan: Candidate, favourite: Candidate) -> float:
    """In standard errors."""
    return min(_HANDICAP * max(favourite.liking - plan.liking, 0), _GREATEST_HANDICAP)


def worths_of_each_steps(plans: list[Candidate], rules: Rules, guesses: int) -> Steps[list[Worths]]:
    worths = []
    for plan in plans:
        worths.append(worths_of((yield from endings_steps(plan.table, rules, plan.step, guesses))))
    return worths
