"""The coach's words: what to do, what that does, and why it came first."""

from dataclasses import dataclass
from enum import StrEnum
from functools import reduce

from ...english import counted
from ...klondike import Card, Memory, Move, Position, Rules
from ...klondike.scoring import cost_of_a_pass
from .. import phrases
from ..costs import passes_are_free
from ..habits import Theme
from ..mistakes import Mistake
from ..phrases import listed
from ..prospects import Prospect
from .chances import Trial
from .effects import effect
from .plans import Candidate, Errand
from .stock_order import order_sentence

_AS_GOOD_AS_WON = 0.985
_MOST_LISTED = 4


class CoachReason(StrEnum):
    """What decided the coach's move."""

    BEST_ODDS = "best-odds"
    """It did clearly better in the playouts than the next best plan."""
    CLOSE_CALL = "close-call"
    """It came first, but the playouts could not tell it from the next best."""
    UNCOVER_FIRST = "uncover-first"
    """Going to the stock first won more playouts, but not enough more."""
    ONLY_PLAN = "only-plan"
    SAFE_HOME = "safe-home"
    LOOK_FIRST = "look-first"
    LONG_SHOT = "long-shot"
    """No playout won."""
    WAY_ON = "way-on"
    """No playout won, but a search of the known cards found a way to a new card, or to a win."""
    FINISH = "finish"
    NOTHING_HELPS = "nothing-helps"
    WON = "won"


@dataclass(frozen=True, slots=True)
class Choice:
    """A plan that the coach weighed. Several may begin with one move, a turn of the stock."""

    plan: tuple[Move, ...]
    label: str
    prospect: Prospect
    level: bool = False
    """Whether it is not the coach's own, but is as good."""
    breaks: Theme | None = None
    """The habit that its move breaks, unless it is the coach's own."""
    hinted: bool = False
    """Whether it begins with the hint's move."""

    @property
    def move(self) -> Move:
        return self.plan[0]

    @property
    def card(self) -> Card | None:
        """The card that the plan is about; None if it only looks at the stock."""
        return self.plan[-1].card

    @property
    def figure(self) -> str:
        """For a list. A column of figures that differ by noise would seem to rank the plans."""
        if not self.level:
            return str(self.prospect)
        return "bad habit" if self.breaks else "as good"

    @property
    def chance(self) -> float:
        return self.prospect.chance

    @property
    def dollars(self) -> float | None:
        return self.prospect.dollars


def label(position: Position, moves: tuple[Move, ...]) -> str:
    """A plan in a few words: "7♥ onto 8♠, 2 turns on"."""
    *first, last = moves
    ready = reduce(Position.play, first, position)
    words = ready.describe(last)
    if not first:
        return words
    if first[0].is_turn:
        return f"{words}, {_how_far(position, len(first), ready)}"
    return f"{words}, after moving {first[0].card}"


def plan_text(memory: Memory, position: Position, plan: Candidate, sequel: list[Candidate]) -> str:
    """What to do, and what that does."""
    order = order_sentence(memory, position, plan, bool(sequel))
    sentences = _instruction(position, plan), effect(memory, plan, sequel), order, _why_safe(plan)
    return " ".join(filter(None, sentences))


def safe_run_text(memory: Memory, run: list[Candidate]) -> str:
    """Words for several safe cards that go home in a row."""
    cards = [str(plan.card) for plan in run]
    if len(cards) > _MOST_LISTED:
        order = f"Send {len(cards)} cards home, from {cards[0]} to {cards[-1]}."
    else:
        order = f"Send {listed(cards)} home."
    return " ".join(filter(None, (order, effect(memory, run[-1], []), "No card needs them.")))


def line_text(position: Position, moves: tuple[Move, ...], reason: CoachReason) -> str:
    """Words for a line that a search found. They give its first card move, and where it ends."""
    turns = next((n for n, move in enumerate(moves) if move.card), None)
    if turns is None:
        order = "Turn to the cards that you have not seen."
    else:
        ready = reduce(Position.play, moves[:turns], position)
        order = _order(position, moves[:turns], ready, moves[turns])
    way = counted(len(moves), "move")
    if reason is CoachReason.FINISH:
        end = f"You can finish from here, in {way}."
    elif reduce(Position.play, moves, position).won:
        end = f"That starts a way to win in {way}."
    else:
        end = f"There is still a way to a new card, in {way}."
    return f"{order} {end}"


def exception(mistake: Mistake, own: Trial, by_habit: Trial, rules: Rules) -> str:
    """Why the advice goes against a habit."""
    usual = f"The usual habit says {mistake.remedy}"
    if not own.clearly_beats(by_habit, rules):
        return f"{usual}, but this once that is no better."
    if rules.for_money:
        return f"{usual}, but here that ends at only {_about(by_habit.prospect)}."
    return f"{usual}, but here that wins only {_about(by_habit.prospect)}."


def _instruction(position: Position, plan: Candidate) -> str:
    *first, last = plan.moves
    if plan.errand is Errand.LOOK:
        return _look(position.rules)
    if first and not first[0].is_turn:
        return f"{phrases.order(position, first[0])}, so that {last.card} can go home."
    return _order(position, tuple(first), plan.ready, last)


def _look(rules: Rules) -> str:
    order = "Turn the stock, and see the rest of it before you choose."
    if passes_are_free(rules):
        return f"{order} Passes are free."
    return (
        f"{order} That helps you win, though a new pass costs up to {cost_of_a_pass(rules)} points."
    )


def _order(position: Position, turns: tuple[Move, ...], ready: Position, move: Move) -> str:
    """A move and the turns before it: "Turn to 2♠, 17 cards on, and send it home."."""
    if not turns:
        return f"{phrases.order(position, move)}."
    deed = f"{'send' if move.is_home else 'move'} it {ready.describe_place(move)}"
    if len(turns) == 1:
        return f"Turn once, to {move.card}, and {deed}."
    return f"Turn to {move.card}, {_how_far(position, len(turns), ready)}, and {deed}."


def _how_far(position: Position, turns: int, ready: Position) -> str:
    if position.rules.draw > 1:
        return f"{counted(turns, 'turn')} on"
    return f"{counted(turns - (ready.pass_number - position.pass_number), 'card')} on"


def _why_safe(plan: Candidate) -> str | None:
    if plan.errand is not Errand.SAFE_HOME or plan.card is None:
        return None
    if plan.card.rank > 2:
        return f"No card needs {plan.card} to build on."
    return None if plan.card in plan.ready.covering else f"{plan.card} is no use in the columns."


def outlook(prospect: Prospect, is_errand: bool = False) -> str | None:
    """What to expect. On an errand, only a game that looks lost is news."""
    if prospect.dollars is not None:
        lost = "I see no win from here, so cash what you can. " * (not prospect.chance)
        return f"{lost}Expect to end at {_about(prospect)}." if lost or not is_errand else None
    if not prospect.chance:
        return "I see no win from here, but this keeps the game going."
    if is_errand or prospect.chance > _AS_GOOD_AS_WON:
        return None
    return f"You have {_about(prospect)} to win."


def lead(own: Choice, rival: Choice) -> str:
    """The plan beside one that is clearly worse."""
    other = f"{_about(rival.prospect)} for {rival.label if rival.card else 'turning the stock'}"
    if own.dollars is None:
        return f"This plan wins {_about(own.prospect)} of the time, against {other}."
    return f"Expect to end at {_about(own.prospect)}, against {other}."


def equals(choices: tuple[Choice, ...]) -> str | None:
    """Where the choice does not matter."""
    others = choices[1:]
    if (
        not others
        or not all(choice.level and not choice.breaks for choice in others)
        or not choices[0].prospect.worth
    ):
        return None
    if len(others) > 1:
        return "The moves in the list are all as good."
    other = others[0].label if others[0].card else "turning the stock"
    return f"Just as good: {other}."


def _about(prospect: Prospect) -> str:
    is_bound = prospect.dollars is None and not 1 <= round(100 * prospect.chance) <= 99
    return f"{prospect}" if is_bound else f"about {prospect}"
