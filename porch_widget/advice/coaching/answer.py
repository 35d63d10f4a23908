"""The coach's answer: a move, its reason, and the chances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from ...klondike import Game, Memory, Move, Position
from ...klondike.errors import quoted
from ...klondike.moves import alike
from ...klondike.scoring import vegas_score
from ...solver.steps import Steps, run_to_end
from ..costs import cost_sentence
from ..deductions import Deductions
from ..drawbacks import drawback
from ..habits import Theme
from ..hints import hinted_move
from ..mistakes import Mistake, spot_mistake
from ..prospects import Prospect, money, noticeable_gap
from . import wording
from .chances import Trial, checked_guesses, steps_open_after, trial_steps, trials_steps
from .choice import Decision, choice_steps
from .effects import sequel_steps
from .partings import parting_steps
from .plans import Candidate, Errand, safe_run
from .playouts import ALL_HOME, is_reduced
from .wording import Choice, CoachReason

GUESSES, REDUCED_GUESSES = 768, 48
"""The most guesses that one plan is played on, compiled and uncompiled."""

_PLANS_SHOWN = 4


@dataclass(frozen=True, slots=True)
class Coaching:
    """The coach's advice. It prints as its `text`.

    Attributes:
        move, reason, text: The move is None if the game is won or nothing helps.
        plan: The move and those that go with it, such as the turns up to a stock card.
        choices: The `move`, `plan`, `label`, `chance` and `dollars` of up to four plans, best
            first, and of the hint's move. `dollars` is the score to expect under Vegas, else None.
        chances: Their chances by move. A turn has the chance of its best plan.
        breaks: The theme of the habit that the move goes against, or None.
        guesses, reduced: How many it made, and whether that was fewer for want of a compiler.
    """

    move: Move | None
    """None when the game is won, or nothing helps."""
    reason: CoachReason
    text: str
    choices: tuple[Choice, ...] = ()
    """The plans that were weighed, best first."""
    guesses: int = 0
    """How many guesses at the unseen cards stand behind each chance."""
    reduced: bool = False
    """Whether the coach made fewer guesses than usual, as its kernel is not compiled."""
    breaks: Theme | None = None
    """The habit that the move goes against, if any. The text then says why."""
    plan: tuple[Move, ...] = ()
    """`move`, and the moves that the text says should follow it. A lone turn is a look."""

    @property
    def chances(self) -> dict[Move, float]:
        """Each candidate move's chance of winning, best first. A turn has that of its best plan."""
        chances: dict[Move, float] = {}
        for choice in self.choices:
            chances.setdefault(choice.move, choice.chance)
        return chances

    def __str__(self) -> str:
        return self.text


def coach(game: Game | Memory, guesses: int | None = None) -> Coaching:
    """A move, why, and the odds, from nothing but what the player has seen.

    Under Vegas it plays for the highest score on average, and otherwise to win.

    Args:
        game: A `Game`.
        guesses: At the unseen cards, from 1 to 100,000. By default 768, or 48 uncompiled.
    """
    return run_to_end(coach_steps(game.memory if isinstance(game, Game) else game, guesses))


def coach_steps(memory: Memory, guesses: int | None = None) -> Steps[Coaching]:
    """`coach`, in steps. One memory and one number of guesses always give one answer."""
    most = most_guesses(memory, guesses)
    position, rules = Deductions.of(memory).position, memory.view.rules
    if position.won:
        return Coaching(None, CoachReason.WON, "Every card is home: you have won.")
    decision = yield from choice_steps(memory, most)
    if not decision.moves:
        text = "I see no move that helps, on the table or in the stock. Undo, or try a new deal."
        if rules.for_money:
            score = money(vegas_score(position.cards_home))
            text = f"I see nothing more to cash: the game ends at {score}."
        return Coaching(None, CoachReason.NOTHING_HELPS, text)
    mistake = None if decision.finishes else spot_mistake(memory, decision.moves[0])
    if decision.plans:
        advice, why = yield from _weighed_steps(memory, list(decision.plans), mistake, most)
    else:
        advice, why = (yield from _line_steps(memory, position, decision, most)), None
    choices = yield from _with_the_hints_steps(memory, advice.choices, decision, most)
    is_errand = advice.reason in (CoachReason.SAFE_HOME, CoachReason.LOOK_FIRST)
    remarks = [why, None if is_errand or not decision.plans else wording.equals(choices)]
    if mistake:
        by_habit = yield from trial_of_steps(memory, (mistake.better,), decision, most)
        own = yield from trial_of_steps(memory, choices[0].plan, decision, most)
        exception = wording.exception(mistake, own, by_habit, rules)
        remarks = [exception, why] if _is_by_habit(choices[1:2], mistake) else [why, exception]
    return replace(
        advice,
        text=_joined(advice.text, *remarks, cost_sentence(memory.view, advice.plan)),
        choices=choices,
        guesses=0 if decision.finishes else most,
        reduced=guesses is None and is_reduced() and not decision.finishes,
        breaks=mistake.kind if mistake else None,
    )


def _is_by_habit(rivals: Sequence[Choice], mistake: Mistake | None) -> bool:
    """Whether the rival is the move that the coach passes up in breaking a habit."""
    return any(mistake and rival.plan == (mistake.better,) for rival in rivals)


def _weighed_steps(
    memory: Memory, plans: list[Candidate], mistake: Mistake | None, guesses: int
) -> Steps[tuple[Coaching, str | None]]:
    """The advice, and why the next best plan is worse if it clearly is."""
    position, best = Deductions.of(memory).position, plans[0]
    # A card back from home can go straight home again, so that plan's playouts mislead.
    rivals = [plan for plan in plans[1:] if not (plan.card and position.is_home(plan.card))]
    # The race leaves a plan that dropped out early with few guesses, and unlucky ones at that.
    trials = {}
    for plan in (shown := [best, *rivals][:_PLANS_SHOWN]):
        trials[plan] = yield from _plan_trial_steps(memory, plan, guesses)
    kept = [plan for plan in shown if not _passed_over(plan, best, trials)]
    kept[1:] = sorted(kept[1:], key=lambda plan: -trials[plan].prospect.worth)
    own = trials[best].prospect
    choices = [Choice(best.moves, wording.label(position, best.moves), own)]
    choices += [_beside(own, memory, plan.moves, trials[plan].prospect) for plan in kept[1:]]
    reason = _reason(best, [trials[plan] for plan in kept])
    reason = reason if len(kept) == len(shown) else CoachReason.UNCOVER_FIRST

    if reason is CoachReason.SAFE_HOME and len(run := safe_run(memory, position)) > 1:
        text, moves = wording.safe_run_text(memory, run), tuple(plan.moves[0] for plan in run)
    else:
        sequel = [] if best.errand else (yield from sequel_steps(memory, best, guesses))
        text, moves = wording.plan_text(memory, position, best, sequel), best.moves
    grounds = wording.outlook(own, is_errand=bool(best.errand))
    why = None
    if reason is CoachReason.BEST_ODDS and not choices[1].level:
        if not _is_by_habit(choices[1:2], mistake):
            grounds = wording.lead(choices[0], choices[1])
        why = yield from _why_worse_steps(memory, kept[1], trials[kept[1]], best, trials[best])
    elif best.card is None and not best.errand and (left := _at_hand(kept[1:])):
        text = _joined(text, drawback(memory, left, Move.TURN))
    return Coaching(moves[0], reason, _joined(text, grounds), tuple(choices), plan=moves), why


def _why_worse_steps(
    memory: Memory, rival: Candidate, theirs: Trial, best: Candidate, ours: Trial
) -> Steps[str | None]:
    """In a habit's words if it breaks one, or else by what its playouts get stuck on."""
    move = rival.moves[0]
    if len(rival.moves) == 1 and (mistake := spot_mistake(memory, move, beside=best.moves[0])):
        # What a turn passes up is the plan itself, which has been told.
        return None if move.is_turn else mistake.fault
    if parting := (yield from parting_steps(memory, ours, theirs)):
        return f"That move {parting.harm}."
    return drawback(memory, move, best.moves[0]) if len(rival.moves) == 1 else None


def _at_hand(plans: list[Candidate]) -> Move | None:
    return next((plan.moves[0] for plan in plans if plan.moves[0].card), None)


def _line_steps(
    memory: Memory, position: Position, decision: Decision, guesses: int
) -> Steps[Coaching]:
    moves = tuple(decision.moves)
    reason = CoachReason.FINISH if decision.finishes else CoachReason.WAY_ON
    prospect = yield from line_prospect_steps(memory, moves, guesses)
    text = wording.line_text(position, moves, reason)
    text = _joined(text, None if prospect.chance == 1 else wording.outlook(prospect))
    opening = moves[: next((n + 1 for n, move in enumerate(moves) if move.card), 1)]
    choice = Choice(opening, wording.label(position, opening), prospect)
    return Coaching(moves[0], reason, text, (choice,), plan=moves)


def line_prospect_steps(memory: Memory, moves: tuple[Move, ...], guesses: int) -> Steps[Prospect]:
    """After a line that a search found, which ends with a win or a new card."""
    position = Deductions.of(memory).position
    before = reduce(Position.play, moves[:-1], position)
    if before.play(moves[-1]).won:
        return Prospect(1.0, ALL_HOME if position.rules.for_money else None)
    # The line may show another card than the stand-in, so its last move is left to playouts.
    known = replace(Deductions(before, frozenset(memory.unseen)).memory, origin=memory.origin)
    return (yield from trials_steps(known, moves[-1:], guesses))[moves[-1]].prospect


def _with_the_hints_steps(
    memory: Memory, choices: tuple[Choice, ...], decision: Decision, guesses: int
) -> Steps[tuple[Choice, ...]]:
    """A player who has just had a hint wants to know what became of it."""
    if (hinted := hinted_move(memory.view)) is None:
        return choices
    if not any(alike(choice.move, hinted) for choice in choices):
        trial = yield from trial_of_steps(memory, (hinted,), decision, guesses)
        added = _beside(choices[0].prospect, memory, (hinted,), trial.prospect)
        others = sorted([*choices[1:], added], key=lambda choice: -choice.prospect.worth)
        choices = (choices[0], *others)
    first = next(choice for choice in choices if alike(choice.move, hinted))
    return tuple(replace(choice, hinted=choice is first) for choice in choices)


def trial_of_steps(
    memory: Memory, moves: tuple[Move, ...], decision: Decision, guesses: int
) -> Steps[Trial]:
    """Of the best of the coach's plans that begins with these moves, or else of the first alone."""
    for plan in decision.plans:
        if len(moves) <= len(plan.moves) and all(map(alike, moves, plan.moves)):
            return (yield from _plan_trial_steps(memory, plan, guesses))
    return (yield from trials_steps(memory, moves[:1], guesses))[moves[0]]


def _plan_trial_steps(memory: Memory, plan: Candidate, guesses: int) -> Steps[Trial]:
    """As for any one move, a card sent home is worth what it would be if fetched straight back."""
    last = plan.moves[-1]
    second_thoughts = steps_open_after(plan.ready.view, last)[1:] if last.is_home else []
    trials = []
    for step in (plan.step, *second_thoughts):
        trials.append((yield from trial_steps(memory, plan.table, step, guesses)))
    return max(trials, key=lambda trial: trial.prospect.worth)


def _beside(best: Prospect, memory: Memory, moves: tuple[Move, ...], prospect: Prospect) -> Choice:
    """A plan that lost the race, but did a little better on these guesses, is shown as level."""
    position, prospect = (
        Deductions.of(memory).position,
        min(best, prospect, key=lambda one: one.worth),
    )
    level = best.worth_as_shown - prospect.worth_as_shown < noticeable_gap(position.rules)
    mistake = spot_mistake(memory, moves[0])
    return Choice(
        moves, wording.label(position, moves), prospect, level, mistake.kind if mistake else None
    )


def _joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def coached_move(memory: Memory, guesses: int | None = None) -> Move | None:
    """The move that `coach` gives, sooner: with no words, and no playouts for a forced move."""
    return run_to_end(coached_move_steps(memory, guesses))


def coached_move_steps(memory: Memory, guesses: int | None = None) -> Steps[Move | None]:
    decision = yield from choice_steps(memory, most_guesses(memory, guesses))
    return decision.moves[0] if decision.moves else None


def most_guesses(memory: Memory, guesses: int | None) -> int:
    if not isinstance(memory, Memory):
        raise TypeError(f"The coach needs a Game or its .memory, not {quoted(memory, 60)}.")
    return checked_guesses(guesses, GUESSES, REDUCED_GUESSES)


def _passed_over(plan: Candidate, best: Candidate, trials: dict[Candidate, Trial]) -> bool:
    """Whether the plan won more, but too little more to be worth putting off a habit's move."""
    puts_off, theirs, ours = (
        plan.puts_off_habit and not best.puts_off_habit,
        trials[plan],
        trials[best],
    )
    return puts_off and theirs.lead_over(ours) > theirs.noise_against(ours)


def _reason(best: Candidate, trials: list[Trial]) -> CoachReason:
    if best.errand:
        return CoachReason.SAFE_HOME if best.errand is Errand.SAFE_HOME else CoachReason.LOOK_FIRST
    ours, *others = trials
    if not others:
        return CoachReason.ONLY_PLAN
    if not any(ours.endings):
        return CoachReason.LONG_SHOT
    clear = all(map(ours.surely_leads, others))
    return CoachReason.BEST_ODDS if clear else CoachReason.CLOSE_CALL
