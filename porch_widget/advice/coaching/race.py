"""A race between plans: all play the same guesses, and those that fall behind drop out."""

from math import sqrt

from ...klondike import Memory, Rules
from ...solver.steps import Steps
from ..deductions import Deductions
from ..habits import lapse_in
from .chances import paired_noise
from .plans import Candidate
from .playouts import wins_steps

# By draw, the chance of winning that is worth giving up to save one move.
_PRICE_OF_A_MOVE = {1: 0.00025, 3: 0.0035}
_WORTH_A_DOUBT = 0.003
_FIRST_ROUND = 48
# A plan drops out when even this many standard errors of luck would leave it behind.
_BENEFIT_OF_DOUBT = 1.5
# The race ends early when luck could put no plan this far ahead of the leader.
_NOT_WORTH_KNOWING = 0.007
# In the end, a plan that looks worse must win by so many standard errors a point, up to a limit.
_HANDICAP, _GREATEST_HANDICAP = 0.2, 0.8
# What a plan must gain to be worth putting off a move that the habits ask for.
_WORTH_PUTTING_OFF = 0.005


def race_steps(plans: list[Candidate], memory: Memory, most_guesses: int) -> Steps[list[Candidate]]:
    """The plans, best first. Their order settles ties.

    Only the plans that stay to the end pay for their moves. So in Draw 1 with unlimited passes,
    turning towards a card only makes that plan cheaper, and the advice holds all the way there.
    """
    rules, guesses = memory.view.rules, min(_FIRST_ROUND, most_guesses)
    dropped: list[Candidate] = []
    while len(plans) > 1:
        wins = yield from wins_of_each_steps(plans, rules, guesses)
        to_final_noise = sqrt(guesses / most_guesses)
        shares = [
            won.bit_count() / guesses
            - _handicap(plan, plans[0]) * paired_noise(won, wins[0], guesses) * to_final_noise
            - _WORTH_PUTTING_OFF * plan.puts_off_habit
            for plan, won in zip(plans, wins, strict=True)
        ]
        places = sorted(range(len(plans)), key=lambda place: -shares[place])
        leader = places[0]
        upsides = [
            share - shares[leader] + _BENEFIT_OF_DOUBT * paired_noise(won, wins[leader], guesses)
            for share, won in zip(shares, wins, strict=True)
        ]
        if guesses == most_guesses or max(upsides) < _NOT_WORTH_KNOWING:
            return _priced(plans, shares, memory) + dropped
        dropped[:0] = (plans[place] for place in places if upsides[place] <= 0)
        plans = [plan for plan, upside in zip(plans, upsides, strict=True) if upside > 0]
        guesses = min(2 * guesses, most_guesses)
    return plans + dropped


def _priced(plans: list[Candidate], shares: list[float], memory: Memory) -> list[Candidate]:
    """The plans by their shares less the price of their moves.

    Nearness alone must not pick a plan that breaks a habit, or that may send straight home a card
    just brought back. Such a plan has to win more than the best sound one, whatever that costs.
    """
    price, unseen = _PRICE_OF_A_MOVE[memory.view.rules.draw], frozenset(memory.unseen)

    def is_sound(plan: Candidate) -> bool:
        breaks_habit = plan.card and lapse_in(Deductions(plan.ready, unseen), plan.moves[-1])
        return plan.lasts and not breaks_habit

    places = sorted(range(len(plans)), key=lambda n: price * plans[n].length - shares[n])
    sound = next((place for place in places if is_sound(plans[place])), None)
    if sound is not None:
        ahead = places[: places.index(sound)]
        behind = [place for place in ahead if shares[place] < shares[sound] + _WORTH_A_DOUBT]
        places.sort(key=lambda place: place in behind)
    return [plans[place] for place in places]


def _handicap(plan: Candidate, favourite: Candidate) -> float:
    """In standard errors."""
    return min(_HANDICAP * max(favourite.liking - plan.liking, 0), _GREATEST_HANDICAP)


def wins_of_each_steps(plans: list[Candidate], rules: Rules, guesses: int) -> Steps[list[int]]:
    """For each plan, a bit for each guess that it wins."""
    wins = []
    for plan in plans:
        wins.append((yield from wins_steps(plan.table, rules, plan.step, guesses)))
    return wins
