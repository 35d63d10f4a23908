"""The coach's answer: a move, its reason, and the chances."""

from dataclasses import dataclass, replace
from functools import reduce

from ...klondike import Game, Memory, Move, Position
from ...klondike.errors import quoted
from ...solver.steps import Steps, run_to_end
from ..deductions import Deductions
from ..habits import Theme
from ..mistakes import spot_mistake
from .chances import calibrated, checked_guesses, paired_noise, share_steps, trials_steps
from .choice import choice_steps
from .plans import Candidate, Errand, safe_run
from .playouts import is_reduced
from .race import wins_of_each_steps
from .wording import Choice, CoachReason, advice_text, exception, label, line_text, safe_run_text

GUESSES, REDUCED_GUESSES = 768, 48
"""The most guesses that one plan is played on, compiled and uncompiled."""

_PLANS_SHOWN = 4


@dataclass(frozen=True, slots=True)
class Coaching:
    """The coach's advice. It prints as its `text`.

    Attributes:
        move, reason, text: The move is None if the game is won or nothing helps.
        plan: The move and those that go with it, such as the turns up to a stock card.
        choices: The `move`, `label` and `chance` of up to four plans, best first.
        chances: The same by move. A turn has the chance of its best plan.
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

    Args:
        game: A `Game`.
        guesses: At the unseen cards, from 1 to 100,000. By default 768, or 48 uncompiled.
    """
    return run_to_end(coach_steps(game.memory if isinstance(game, Game) else game, guesses))


def coach_steps(memory: Memory, guesses: int | None = None) -> Steps[Coaching]:
    """`coach`, in steps. One memory and one number of guesses always give one answer."""
    most = _most_guesses(memory, guesses)
    position = Deductions.of(memory).position
    if position.won:
        return Coaching(None, CoachReason.WON, "Every card is home: you have won.")
    moves, plans, finishes = yield from choice_steps(memory, most)
    if not moves:
        text = "I see no move that helps, on the table or in the stock. Undo, or try a new deal."
        return Coaching(None, CoachReason.NOTHING_HELPS, text)
    if finishes:
        return _line(memory, position, tuple(moves), CoachReason.FINISH, 1.0)
    if plans:
        # A card back from home can go straight home again, so that plan's playouts mislead.
        rivals = [plan for plan in plans[1:] if not (plan.card and position.is_home(plan.card))]
        shown = [plans[0], *rivals][:_PLANS_SHOWN]
        advice = yield from _weighed_steps(memory, position, shown, most)
    else:
        advice = yield from _way_on_steps(memory, position, tuple(moves), most)
    advice = replace(advice, guesses=most, reduced=guesses is None and is_reduced())
    if mistake := spot_mistake(memory, moves[0]):
        by_habit = (yield from trials_steps(memory, [mistake.better], most))[mistake.better]
        words = exception(mistake, advice.choices[0].chance, by_habit.chance)
        return replace(advice, text=f"{advice.text} {words}", breaks=mistake.kind)
    return advice


def _weighed_steps(
    memory: Memory, position: Position, plans: list[Candidate], guesses: int
) -> Steps[Coaching]:
    best = plans[0]
    # The race leaves a plan that dropped out early with few guesses, and unlucky ones at that.
    wins = yield from wins_of_each_steps(plans, position.rules, guesses)
    kept = [n for n, plan in enumerate(plans) if not _passed_over(plan, best, wins[n], wins[0])]
    shares = []
    for n in kept:
        shares.append((yield from share_steps(memory, plans[n].table, plans[n].step, guesses)))
    choices = _choices([plans[n] for n in kept], shares, memory, position)
    reason = _reason(best, wins, guesses) if len(kept) == len(plans) else CoachReason.UNCOVER_FIRST
    if reason is CoachReason.SAFE_HOME and len(run := safe_run(memory, position)) > 1:
        text, moves = safe_run_text(memory, run), tuple(plan.moves[0] for plan in run)
    else:
        text, moves = advice_text(memory, position, best, reason, choices), best.moves
    return Coaching(moves[0], reason, text, tuple(choices), plan=moves)


def _way_on_steps(
    memory: Memory, position: Position, moves: tuple[Move, ...], guesses: int
) -> Steps[Coaching]:
    end = reduce(Position.play, moves, position)
    chance = 1.0
    if not end.won:
        # The line may show another card than the stand-in, so its last move is left to playouts.
        before = Deductions(reduce(Position.play, moves[:-1], position), frozenset(memory.unseen))
        known = replace(before.memory, origin=memory.origin)
        chance = (yield from trials_steps(known, moves[-1:], guesses))[moves[-1]].chance
    return _line(memory, position, moves, CoachReason.WAY_ON, chance)


def _line(
    memory: Memory, position: Position, moves: tuple[Move, ...], reason: CoachReason, chance: float
) -> Coaching:
    move = moves[0]
    choice = Choice(move, position.describe(move), chance, move.card)
    return Coaching(move, reason, line_text(memory, position, moves, reason), (choice,), plan=moves)


def coached_move(memory: Memory, guesses: int | None = None) -> Move | None:
    """The move that `coach` gives, sooner: with no words, and no playouts for a forced move."""
    return run_to_end(coached_move_steps(memory, guesses))


def coached_move_steps(memory: Memory, guesses: int | None = None) -> Steps[Move | None]:
    decision = yield from choice_steps(memory, _most_guesses(memory, guesses))
    return decision.moves[0] if decision.moves else None


def _most_guesses(memory: Memory, guesses: int | None) -> int:
    if not isinstance(memory, Memory):
        raise TypeError(f"The coach needs a Game or its .memory, not {quoted(memory, 60)}.")
    return checked_guesses(guesses, GUESSES, REDUCED_GUESSES)


def _passed_over(plan: Candidate, best: Candidate, wins: int, best_wins: int) -> bool:
    """Whether the plan won more, but too little more to be worth putting off a habit's move."""
    puts_off = plan.puts_off_habit and not best.puts_off_habit
    return puts_off and wins.bit_count() - best_wins.bit_count() > paired_noise(wins, best_wins, 1)


def _choices(
    plans: list[Candidate], shares: list[float], memory: Memory, position: Position
) -> list[Choice]:
    """A plan that lost the race, but won a few more of these guesses, is shown as level."""
    chances = [calibrated(min(share, shares[0]), memory) for share in shares]
    choices = [
        Choice(plan.moves[0], label(position, plan), chance, plan.card)
        for plan, chance in zip(plans, chances, strict=True)
    ]
    return sorted(choices, key=lambda choice: -choice.chance)


def _reason(best: Candidate, wins: list[int], guesses: int) -> CoachReason:
    if best.errand:
        return CoachReason.SAFE_HOME if best.errand is Errand.SAFE_HOME else CoachReason.LOOK_FIRST
    if len(wins) == 1:
        return CoachReason.ONLY_PLAN
    if not wins[0]:
        return CoachReason.LONG_SHOT
    rival = max(wins[1:], key=int.bit_count)
    lead = (wins[0].bit_count() - rival.bit_count()) / guesses
    clear = lead > 2 * paired_noise(wins[0], rival, guesses)
    return CoachReason.BEST_ODDS if clear else CoachReason.CLOSE_CALL
