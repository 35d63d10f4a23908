"""What the coach's plans are worth once it has chosen, and the list in which it shows them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from ...klondike import Memory, Move, Position
from ...klondike.moves import alike, begins
from ...solver.steps import Steps
from ..deductions import Deductions
from ..hints import hinted_move
from ..mistakes import spot_mistake
from ..prospects import Prospect, noticeable_gap
from .chances import Trial, best_trial_steps, steps_open_after, trials_steps
from .choice import Decision
from .plans import Candidate, Errand
from .playouts import ALL_HOME
from .wording import Choice, CoachReason, label

_PLANS_SHOWN = 4


def shortlist_steps(
    memory: Memory, plans: Sequence[Candidate], guesses: int
) -> Steps[tuple[dict[Candidate, Trial], CoachReason]]:
    """The coach's plan and then its best rivals, and what put that plan first."""
    position, best = Deductions.of(memory).position, plans[0]
    # A card back from home can go straight home again, so that plan's playouts mislead.
    rivals = [plan for plan in plans[1:] if not (plan.card and position.is_home(plan.card))]
    # The race leaves a plan that dropped out early with few guesses, and unlucky ones at that.
    ours, trials, passed_over = (yield from _plan_trial_steps(memory, best, guesses)), {}, False
    for plan in rivals[: _PLANS_SHOWN - 1]:
        theirs = yield from _plan_trial_steps(memory, plan, guesses)
        puts_off = plan.puts_off_habit and not best.puts_off_habit
        # It won more, but too little more to be worth putting off a habit's move.
        if puts_off and theirs.lead_over(ours) > theirs.noise_against(ours):
            passed_over = True
        else:
            trials[plan] = theirs
    ranked = sorted(trials.items(), key=lambda pair: -pair[1].prospect.worth)
    reason = CoachReason.UNCOVER_FIRST if passed_over else _reason(best, ours, [*trials.values()])
    return {best: ours, **dict(ranked)}, reason


def _reason(best: Candidate, ours: Trial, others: list[Trial]) -> CoachReason:
    if best.errand:
        return CoachReason.SAFE_HOME if best.errand is Errand.SAFE_HOME else CoachReason.LOOK_FIRST
    if not others:
        return CoachReason.ONLY_PLAN
    if not any(ours.endings):
        return CoachReason.LONG_SHOT
    clear = all(map(ours.surely_leads, others))
    return CoachReason.BEST_ODDS if clear else CoachReason.CLOSE_CALL


def rival_choice(
    memory: Memory, moves: tuple[Move, ...], prospect: Prospect, best: Prospect
) -> Choice:
    """A plan that lost the race, but did a little better on these guesses, is shown as level."""
    position = Deductions.of(memory).position
    prospect = min(best, prospect, key=lambda one: one.worth)
    level = best.worth_as_shown - prospect.worth_as_shown < noticeable_gap(position.rules)
    mistake = spot_mistake(memory, moves[0])
    return Choice(moves, label(position, moves), prospect, level, mistake.kind if mistake else None)


def with_the_hints_steps(
    memory: Memory, choices: tuple[Choice, ...], decision: Decision, guesses: int
) -> Steps[tuple[Choice, ...]]:
    """A player who has just had a hint wants to know what became of it."""
    if (hinted := hinted_move(memory.view)) is None:
        return choices
    if not any(alike(choice.move, hinted) for choice in choices):
        trial = yield from trial_of_steps(memory, (hinted,), decision, guesses)
        added = rival_choice(memory, (hinted,), trial.prospect, choices[0].prospect)
        others = sorted([*choices[1:], added], key=lambda choice: -choice.prospect.worth)
        choices = (choices[0], *others)
    first = next(choice for choice in choices if alike(choice.move, hinted))
    return tuple(replace(choice, hinted=choice is first) for choice in choices)


def line_prospect_steps(memory: Memory, moves: tuple[Move, ...], guesses: int) -> Steps[Prospect]:
    """After a line that a search found, which ends with a win or a new card."""
    position = Deductions.of(memory).position
    before = reduce(Position.play, moves[:-1], position)
    if before.play(moves[-1]).won:
        return Prospect(1.0, ALL_HOME if position.rules.for_money else None)
    # The line may show another card than the stand-in, so its last move is left to playouts.
    known = replace(Deductions(before, frozenset(memory.unseen)).memory, origin=memory.origin)
    return (yield from trials_steps(known, moves[-1:], guesses))[moves[-1]].prospect


def trial_of_steps(
    memory: Memory, moves: tuple[Move, ...], decision: Decision, guesses: int
) -> Steps[Trial]:
    """Of the best of the coach's plans that begins with these moves, or else of the first alone."""
    for plan in decision.plans:
        if begins(plan.moves, moves):
            return (yield from _plan_trial_steps(memory, plan, guesses))
    return (yield from trials_steps(memory, moves[:1], guesses))[moves[0]]


def _plan_trial_steps(memory: Memory, plan: Candidate, guesses: int) -> Steps[Trial]:
    """As for any one move, a card sent home is worth what it would be if fetched straight back."""
    last = plan.moves[-1]
    second_thoughts = steps_open_after(plan.ready.view, last)[1:] if last.is_home else []
    starts = [(plan.table, step) for step in (plan.step, *second_thoughts)]
    return best_trial_steps(memory, starts, guesses)
