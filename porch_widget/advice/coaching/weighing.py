"""A race between plans: all play the same guesses, and those that fall behind drop out."""

from porch_widget.klondike import Rules
from porch_widget.solver.steps import Steps

from .chances import paired_noise
from .plans import Plan
from .playouts import wins_steps

_FIRST_ROUND = 48
# A plan drops out when even this many standard errors of luck would gain it less than this.
_BENEFIT_OF_DOUBT, _NOT_WORTH_KNOWING = 1.8, 0.005
# A plan that looks worse must win by some standard errors: so many a point, up to a limit.
_HANDICAP, _GREATEST_HANDICAP = 0.25, 1.2


def race_steps(plans: list[Plan], rules: Rules, most_guesses: int) -> Steps[Plan | None]:
    """The best of the plans, if there are any. They come in order of liking, which settles ties."""
    guesses = min(_FIRST_ROUND, most_guesses)
    while len(plans) > 1:
        wins = yield from wins_of_each_steps(plans, rules, guesses)
        shares = [
            won.bit_count() / guesses
            - min(_HANDICAP * (plans[0].liking - plan.liking), _GREATEST_HANDICAP)
            * paired_noise(won, wins[0], guesses)
            for plan, won in zip(plans, wins, strict=True)
        ]
        leader = shares.index(max(shares))
        if guesses == most_guesses:
            return plans[leader]
        bar = shares[leader] + _NOT_WORTH_KNOWING
        plans = [
            plan
            for plan, won, share in zip(plans, wins, shares, strict=True)
            if plan is plans[leader]
            or share + _BENEFIT_OF_DOUBT * paired_noise(won, wins[leader], guesses) > bar
        ]
        guesses = min(2 * guesses, most_guesses)
    return plans[0] if plans else None


def wins_of_each_steps(plans: list[Plan], rules: Rules, guesses: int) -> Steps[list[int]]:
    """For each plan, a bit for each guess that it wins."""
    wins = []
    for plan in plans:
        wins.append((yield from wins_steps(plan.table, rules, plan.step, guesses)))
    return wins
