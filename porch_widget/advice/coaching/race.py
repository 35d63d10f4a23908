"""A race between plans: all play the same guesses, and those that fall behind drop out."""

from math import sqrt

from ...klondike import Rules
from ...solver.steps import Steps
from .chances import paired_noise
from .plans import Candidate
from .playouts import wins_steps

_FIRST_ROUND = 48
# A plan drops out when even this many standard errors of luck would put it fewer than this many
# wins ahead after all the guesses.
_BENEFIT_OF_DOUBT, _NOT_WORTH_KNOWING = 1.5, 4
# In the end, a plan that looks worse must win by so many standard errors a point, up to a limit.
_HANDICAP, _GREATEST_HANDICAP = 0.2, 0.8
# By draw, what a plan must gain to be worth breaking the first habit that a player is taught.
_WORTH_PUTTING_OFF = {1: 0.025, 3: 0.04}


def race_steps(plans: list[Candidate], rules: Rules, most_guesses: int) -> Steps[Candidate | None]:
    """The best of the plans, if there are any. Their order settles ties."""
    guesses = min(_FIRST_ROUND, most_guesses)
    while len(plans) > 1:
        wins = yield from wins_of_each_steps(plans, rules, guesses)
        to_final_noise = sqrt(guesses / most_guesses)
        shares = [
            won.bit_count() / guesses
            - _handicap(plan, plans[0]) * paired_noise(won, wins[0], guesses) * to_final_noise
            - _WORTH_PUTTING_OFF[rules.draw] * plan.puts_off_uncovering
            for plan, won in zip(plans, wins, strict=True)
        ]
        leader = shares.index(max(shares))
        if guesses == most_guesses:
            return plans[leader]
        plans = [
            plan
            for place, plan in enumerate(plans)
            if shares[place] + _BENEFIT_OF_DOUBT * paired_noise(wins[place], wins[leader], guesses)
            > shares[leader] + _NOT_WORTH_KNOWING / most_guesses * (place > leader)
        ]
        guesses = min(2 * guesses, most_guesses)
    return plans[0] if plans else None


def _handicap(plan: Candidate, favourite: Candidate) -> float:
    """In standard errors."""
    return min(_HANDICAP * max(favourite.liking - plan.liking, 0), _GREATEST_HANDICAP)


def wins_of_each_steps(plans: list[Candidate], rules: Rules, guesses: int) -> Steps[list[int]]:
    """For each plan, a bit for each guess that it wins."""
    wins = []
    for plan in plans:
        wins.append((yield from wins_steps(plan.table, rules, plan.step, guesses)))
    return wins
