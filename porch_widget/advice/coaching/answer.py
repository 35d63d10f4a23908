"""The coach's answer: a move, its reason, and the chances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...klondike import Game, Memory, Move, Position
from ...klondike.scoring import vegas_score
from ...solver.steps import Steps, run_to_end
from ...text import sentences, tr
from ..costs import cost_sentence
from ..deductions import Deductions
from ..drawbacks import drawback
from ..habits import Theme
from ..mistakes import Mistake, spot_mistake
from ..prospects import money
from . import wording
from .chances import Trial, most_guesses
from .choice import Decision, choice_steps
from .effects import sequel_steps
from .partings import parting_steps
from .plans import Candidate, safe_run
from .playouts import is_reduced
from .weighing import (
    line_prospect_steps,
    rival_choice,
    shortlist_steps,
    trial_of_steps,
    with_the_hints_steps,
)
from .wording import Choice, CoachReason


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
        return Coaching(None, CoachReason.WON, tr("Every card is home: you have won."))
    decision = yield from choice_steps(memory, most)
    if not decision.moves:
        text = sentences(
            tr("I see no move that helps, on the table or in the stock."),
            tr("Undo, or try a new deal."),
        )
        if rules.for_money:
            score = money(vegas_score(position.cards_home))
            text = tr("I see nothing more to cash: the game ends at {score}.", score=score)
        return Coaching(None, CoachReason.NOTHING_HELPS, text)
    mistake = None if decision.finishes else spot_mistake(memory, decision.moves[0])
    if decision.plans:
        advice, why = yield from _weighed_steps(memory, decision.plans, mistake, most)
    else:
        advice, why = (yield from _line_steps(memory, position, decision, most)), None
    choices = yield from with_the_hints_steps(memory, advice.choices, decision, most)
    is_errand = advice.reason in (CoachReason.SAFE_HOME, CoachReason.LOOK_FIRST)
    remarks = [why, None if is_errand or not decision.plans else wording.equals(choices)]
    if mistake:
        by_habit = yield from trial_of_steps(memory, (mistake.better,), decision, most)
        own = yield from trial_of_steps(memory, choices[0].plan, decision, most)
        exception = wording.exception(mistake, own, by_habit, rules)
        remarks = [exception, why] if _is_by_habit(choices[1:2], mistake) else [why, exception]
    return replace(
        advice,
        text=sentences(advice.text, *remarks, cost_sentence(memory.view, advice.plan)),
        choices=choices,
        guesses=0 if decision.finishes else most,
        reduced=guesses is None and is_reduced() and not decision.finishes,
        breaks=mistake.kind if mistake else None,
    )


def _is_by_habit(rivals: Sequence[Choice], mistake: Mistake | None) -> bool:
    """Whether the rival is the move that the coach passes up in breaking a habit."""
    return any(mistake and rival.plan == (mistake.better,) for rival in rivals)


def _weighed_steps(
    memory: Memory, plans: Sequence[Candidate], mistake: Mistake | None, guesses: int
) -> Steps[tuple[Coaching, str | None]]:
    """The advice, and why the next best plan is worse if it clearly is."""
    position, best = Deductions.of(memory).position, plans[0]
    trials, reason = yield from shortlist_steps(memory, plans, guesses)
    own, rivals = trials[best].prospect, list(trials)[1:]
    choices = [Choice(best.moves, wording.label(position, best.moves), own)]
    choices += [rival_choice(memory, plan.moves, trials[plan].prospect, own) for plan in rivals]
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
        why = yield from _why_worse_steps(memory, rivals[0], trials[rivals[0]], best, trials[best])
    elif best.card is None and not best.errand and (left := _at_hand(rivals)):
        text = sentences(text, drawback(memory, left, Move.TURN))
    return Coaching(moves[0], reason, sentences(text, grounds), tuple(choices), plan=moves), why


def _why_worse_steps(
    memory: Memory, rival: Candidate, theirs: Trial, best: Candidate, ours: Trial
) -> Steps[str | None]:
    """In a habit's words if it breaks one, or else by what its playouts get stuck on."""
    move = rival.moves[0]
    if len(rival.moves) == 1 and (mistake := spot_mistake(memory, move, beside=best.moves[0])):
        # What a turn passes up is the plan itself, which has been told.
        return None if move.is_turn else mistake.fault
    if parting := (yield from parting_steps(memory, ours, theirs)):
        return parting.harm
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
    text = sentences(text, None if prospect.chance == 1 else wording.outlook(prospect))
    opening = moves[: next((n + 1 for n, move in enumerate(moves) if move.card), 1)]
    choice = Choice(opening, wording.label(position, opening), prospect)
    return Coaching(moves[0], reason, text, (choice,), plan=moves)
