"""The coach's answer: a move, its reason, and the chances."""

from dataclasses import dataclass

from porch_widget.klondike import Game, Memory, Move
from porch_widget.klondike.errors import quoted
from porch_widget.solver.steps import Steps, run_to_end

from .chances import calibrated, checked_guesses
from .choosing import finish_for, standings_steps
from .imagining import imagined
from .plans import Errand
from .playouts import is_reduced, wins_steps
from .weighing import Standing
from .wording import Choice, CoachReason, advice_text, command, label

GUESSES, REDUCED_GUESSES = 768, 24
"""The most guesses that one plan is played on, compiled and uncompiled."""


@dataclass(frozen=True, slots=True)
class Coaching:
    """The coach's advice. It prints as its `text`."""

    move: Move | None
    """None when the game is won, or nothing helps."""
    reason: CoachReason
    text: str
    choices: tuple[Choice, ...] = ()
    """The plans that were weighed, best first."""
    guesses: int = 0
    """How many guesses at the unseen cards stand behind the best plan's chance."""
    reduced: bool = False
    """Whether the coach made fewer guesses than usual, as its kernel is not compiled."""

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
    """A move, why, and the odds, from nothing but what the player has seen."""
    return run_to_end(coach_steps(game.memory if isinstance(game, Game) else game, guesses))


def coach_steps(memory: Memory, guesses: int | None = None) -> Steps[Coaching]:
    """`coach`, in steps. One memory and one number of guesses always give one answer."""
    most = _most_guesses(memory, guesses)
    position = imagined(memory)
    if position.won:
        return Coaching(None, CoachReason.WON, "Every card is home: you have won.")
    if finish := finish_for(memory, position):
        move = finish[0]
        text = f"{command(position, move)}. Moves home and turns of the stock win from here."
        return Coaching(
            move, CoachReason.FINISH, text, (Choice(move, position.describe(move), 1.0),)
        )
    standings = yield from standings_steps(memory, position, most)
    if not standings:
        text = "I see no move that helps, on the table or in the stock. Undo, or try a new deal."
        return Coaching(None, CoachReason.NOTHING_HELPS, text)
    best = standings[0].plan
    share = (yield from wins_steps(best.table, position.rules, best.step, most)).bit_count() / most
    choices = [
        Choice(plan.moves[0], label(plan), calibrated(share * ratio, position.rules))
        for plan, ratio, _ in standings
    ]
    reason = _reason(standings, share)
    text = advice_text(memory, position, best, reason, choices)
    reduced = guesses is None and is_reduced()
    return Coaching(best.moves[0], reason, text, tuple(choices), most, reduced)


def coached_move(memory: Memory, guesses: int | None = None) -> Move | None:
    """The move that `coach` gives, sooner: with no words, and no playouts for a forced move."""
    most = _most_guesses(memory, guesses)
    position = imagined(memory)
    if finish := finish_for(memory, position):
        return finish[0]
    standings = [] if position.won else run_to_end(standings_steps(memory, position, most))
    return standings[0].plan.moves[0] if standings else None


def _most_guesses(memory: Memory, guesses: int | None) -> int:
    if not isinstance(memory, Memory):
        raise TypeError(f"The coach needs a Game or its .memory, not {quoted(memory, 60)}.")
    return checked_guesses(guesses, GUESSES, REDUCED_GUESSES)


def _reason(standings: list[Standing], share: float) -> CoachReason:
    if errand := standings[0].plan.errand:
        return CoachReason.SAFE_HOME if errand is Errand.SAFE_HOME else CoachReason.LOOK_FIRST
    if len(standings) == 1:
        return CoachReason.ONLY_PLAN
    if not share:
        return CoachReason.LONG_SHOT
    return CoachReason.BEST_ODDS if standings[1].clearly_behind else CoachReason.CLOSE_CALL
