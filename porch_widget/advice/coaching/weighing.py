"""A race between plans: all play the same guesses, and those that fall behind drop out."""

from typing import NamedTuple

from porch_widget.klondike import Rules
from porch_widget.solver.steps import Steps

from .chances import paired_noise
from .plans import Plan
from .playouts import wins_steps

_FIRST_ROUND = 48
# A plan drops out when even this many standard errors of luck would gain it less than this.
_BENEFIT_OF_DOUBT, _NOT_WORTH_KNOWING = 1.7, 0.008
# A plan that looks worse must win by some standard errors: so many a point, up to a limit.
_HANDICAP, _GREATEST_HANDICAP = 0.25, 1.2


class Standing(NamedTuple):
    """How a plan did beside the one that led the race when it ended, or dropped out."""

    plan: Plan
    ratio: float
    """Its share of wins, less its handicap, over the leader's."""
    clearly_behind: bool


def race_steps(plans: list[Plan], rules: Rules, most_guesses: int) -> Steps[list[Standing]]:
    """The plans in order of merit. They come in order of liking, which settles ties."""
    running, out = plans, []
    guesses = min(_FIRST_ROUND, most_guesses)
    while len(running) > 1:
        wins = []
        for plan in running:
            wins.append((yield from wins_steps(plan.table, rules, plan.step, guesses)))
        shares = [
            max(0.0, won.bit_count() / guesses - _handicap(plan, running[0], won, wins[0], guesses))
            for plan, won in zip(running, wins, strict=True)
        ]
        best = max(shares)
        leader = shares.index(best)
        staying = []
        for plan, won, share in zip(running, wins, shares, strict=True):
            noise = paired_noise(won, wins[leader], guesses)
            hopeful = share + _BENEFIT_OF_DOUBT * noise > best + _NOT_WORTH_KNOWING
            if plan is running[leader] or (hopeful and guesses < most_guesses):
                staying.append(plan)
            else:
                lag = (wins[leader].bit_count() - won.bit_count()) / guesses
                out.append(Standing(plan, share / best if best else 1.0, lag > 2 * noise))
        running, guesses = staying, min(2 * guesses, most_guesses)
    out.sort(key=lambda standing: (-standing.ratio, -standing.plan.liking))
    return [*(Standing(plan, 1.0, False) for plan in running), *out]


def _handicap(plan: Plan, favourite: Plan, wins: int, favourite_wins: int, guesses: int) -> float:
    errors = min(_HANDICAP * (favourite.liking - plan.liking), _GREATEST_HANDICAP)
    return errors * paired_noise(wins, favourite_wins, guesses)
