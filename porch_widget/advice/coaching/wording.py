"""The coach's words: what to do, what that does, and why it came first."""

from dataclasses import dataclass
from enum import StrEnum
from functools import reduce

from ...klondike import Card, Memory, Move, Position, Rules
from ...klondike.scoring import cost_of_a_pass
from ...text import listed, sentences, tr, tr_plural
from .. import phrases
from ..costs import passes_are_free
from ..habits import Theme
from ..mistakes import Mistake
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
        # Translators: In place of a move's chance of winning, in the coach's list. Keep it short.
        return tr("bad habit") if self.breaks else tr("as good")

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
    if not first[0].is_turn:
        # Translators: The move is a name such as "7♥ home".
        return tr("{move}, after moving {card}", move=words, card=first[0].card)
    far = _how_far(position, len(first), ready)
    if position.rules.draw > 1:
        # Translators: The move, such as "7♥ onto 8♠", comes after so many turns of the stock.
        return tr_plural("{move}, {count} turn on", "{move}, {count} turns on", far, move=words)
    # Translators: The move, such as "7♥ onto 8♠", is of a card so far ahead in the stock.
    return tr_plural("{move}, {count} card on", "{move}, {count} cards on", far, move=words)


def plan_text(memory: Memory, position: Position, plan: Candidate, sequel: list[Candidate]) -> str:
    """What to do, and what that does."""
    order = order_sentence(memory, position, plan, bool(sequel))
    return sentences(
        _instruction(position, plan), effect(memory, plan, sequel), order, _why_safe(plan)
    )


def safe_run_text(memory: Memory, run: list[Candidate]) -> str:
    """Words for several safe cards that go home in a row."""
    cards = [plan.card for plan in run]
    if len(cards) > _MOST_LISTED:
        order = tr_plural(
            "Send {count} card home, from {first} to {last}.",
            "Send {count} cards home, from {first} to {last}.",
            len(cards),
            first=cards[0],
            last=cards[-1],
        )
    else:
        order = tr("Send {cards} home.", cards=listed(cards))
    return sentences(order, effect(memory, run[-1], []), tr("No card needs them."))


def line_text(position: Position, moves: tuple[Move, ...], reason: CoachReason) -> str:
    """Words for a line that a search found. They give its first card move, and where it ends."""
    turns = next((n for n, move in enumerate(moves) if move.card), None)
    if turns is None:
        order: str = tr("Turn to the cards that you have not seen.")
    else:
        ready = reduce(Position.play, moves[:turns], position)
        order = _order(position, moves[:turns], ready, moves[turns])
    if reason is CoachReason.FINISH:
        end = tr_plural(
            "You can finish from here, in {count} move.",
            "You can finish from here, in {count} moves.",
            len(moves),
        )
    elif reduce(Position.play, moves, position).won:
        end = tr_plural(
            "That starts a way to win in {count} move.",
            "That starts a way to win in {count} moves.",
            len(moves),
        )
    else:
        end = tr_plural(
            "There is still a way to a new card, in {count} move.",
            "There is still a way to a new card, in {count} moves.",
            len(moves),
        )
    return sentences(order, end)


def exception(mistake: Mistake, own: Trial, by_habit: Trial, rules: Rules) -> str:
    """Why the advice goes against a habit."""
    usual, figure = mistake.remedy, _about(by_habit.prospect)
    if not own.clearly_beats(by_habit, rules):
        # Translators: The move is a name such as "7♥ onto 8♠" or "turn the stock".
        return tr("The usual habit says {move}, but this once that is no better.", move=usual)
    if rules.for_money:
        return tr(
            "The usual habit says {move}, but here that ends at only {score}.",
            move=usual,
            score=figure,
        )
    return tr(
        "The usual habit says {move}, but here that wins only {chance}.", move=usual, chance=figure
    )


def _instruction(position: Position, plan: Candidate) -> str:
    *first, last = plan.moves
    if plan.errand is Errand.LOOK:
        return _look(position.rules)
    if first and not first[0].is_turn:
        return tr(
            "Move {card} onto {holder}, so that {freed} can go home.",
            card=first[0].card,
            holder=position.holder_for(first[0]),
            freed=last.card,
        )
    return _order(position, tuple(first), plan.ready, last)


def _look(rules: Rules) -> str:
    order = tr("Turn the stock, and see the rest of it before you choose.")
    if passes_are_free(rules):
        # Translators: Going through the stock again costs nothing.
        return sentences(order, tr("Passes are free."))
    cost = tr_plural(
        "That helps you win, though a new pass costs up to {count} point.",
        "That helps you win, though a new pass costs up to {count} points.",
        cost_of_a_pass(rules),
    )
    return sentences(order, cost)


def _order(position: Position, turns: tuple[Move, ...], ready: Position, move: Move) -> str:
    """A move and the turns before it: "Turn to 2♠, 17 cards on, and send it home."."""
    if not turns:
        return phrases.order(position, move)
    holder = ready.holder_for(move)
    if len(turns) == 1:
        return _after_one_turn(move, holder)
    after = _after_turns if position.rules.draw > 1 else _after_cards
    return after(move, holder, _how_far(position, len(turns), ready))


def _after_one_turn(move: Move, holder: Card | None) -> str:
    card = move.card
    if move.is_home:
        # Translators: To turn to a card is to turn the stock until that card is on the waste.
        return tr("Turn once, to {card}, and send it home.", card=card)
    if holder:
        return tr("Turn once, to {card}, and move it onto {holder}.", card=card, holder=holder)
    return tr(
        "Turn once, to {card}, and move it to empty column {column}.", card=card, column=move.column
    )


def _after_turns(move: Move, holder: Card | None, far: int) -> str:
    card = move.card
    if move.is_home:
        return tr_plural(
            "Turn to {card}, {count} turn on, and send it home.",
            "Turn to {card}, {count} turns on, and send it home.",
            far,
            card=card,
        )
    if holder:
        return tr_plural(
            "Turn to {card}, {count} turn on, and move it onto {holder}.",
            "Turn to {card}, {count} turns on, and move it onto {holder}.",
            far,
            card=card,
            holder=holder,
        )
    return tr_plural(
        "Turn to {card}, {count} turn on, and move it to empty column {column}.",
        "Turn to {card}, {count} turns on, and move it to empty column {column}.",
        far,
        card=card,
        column=move.column,
    )


def _after_cards(move: Move, holder: Card | None, far: int) -> str:
    card = move.card
    if move.is_home:
        return tr_plural(
            "Turn to {card}, {count} card on, and send it home.",
            "Turn to {card}, {count} cards on, and send it home.",
            far,
            card=card,
        )
    if holder:
        return tr_plural(
            "Turn to {card}, {count} card on, and move it onto {holder}.",
            "Turn to {card}, {count} cards on, and move it onto {holder}.",
            far,
            card=card,
            holder=holder,
        )
    return tr_plural(
        "Turn to {card}, {count} card on, and move it to empty column {column}.",
        "Turn to {card}, {count} cards on, and move it to empty column {column}.",
        far,
        card=card,
        column=move.column,
    )


def _how_far(position: Position, turns: int, ready: Position) -> int:
    """In turns, or in Draw 1 in cards."""
    return turns if position.rules.draw > 1 else turns - (ready.pass_number - position.pass_number)


def _why_safe(plan: Candidate) -> str | None:
    card = plan.card
    if plan.errand is not Errand.SAFE_HOME or card is None:
        return None
    if card.rank > 2:
        return tr("No card needs {card} to build on.", card=card)
    return (
        None if card in plan.ready.covering else tr("{card} is no use in the columns.", card=card)
    )


def outlook(prospect: Prospect, is_errand: bool = False) -> str | None:
    """What to expect. On an errand, only a game that looks lost is news."""
    if prospect.dollars is not None:
        # Translators: The score is a sum such as "about +$12".
        expected = tr("Expect to end at {score}.", score=_about(prospect))
        if not prospect.chance:
            return sentences(tr("I see no win from here, so cash what you can."), expected)
        return None if is_errand else expected
    if not prospect.chance:
        return tr("I see no win from here, but this keeps the game going.")
    if is_errand or prospect.chance > _AS_GOOD_AS_WON:
        return None
    # Translators: The chance is "about 40%", "under 1%" or "over 99%".
    return tr("You have {chance} to win.", chance=_about(prospect))


def lead(own: Choice, rival: Choice) -> str:
    """The plan beside one that is clearly worse."""
    places = {"own": _about(own.prospect), "other": _about(rival.prospect)}
    if own.dollars is None and rival.card:
        # Translators: The figures are such as "about 40%", and the move such as "7♥ onto 8♠".
        return tr(
            "This plan wins {own} of the time, against {other} for {move}.",
            move=rival.label,
            **places,
        )
    if own.dollars is None:
        return tr(
            "This plan wins {own} of the time, against {other} for turning the stock.", **places
        )
    if rival.card:
        # Translators: The figures are such as "about +$12", and the move such as "7♥ onto 8♠".
        return tr("Expect to end at {own}, against {other} for {move}.", move=rival.label, **places)
    return tr("Expect to end at {own}, against {other} for turning the stock.", **places)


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
        return tr("The moves in the list are all as good.")
    if others[0].card:
        return tr("Just as good: {move}.", move=others[0].label)
    return tr("Just as good: turning the stock.")


def _about(prospect: Prospect) -> str:
    is_bound = prospect.dollars is None and not 1 <= round(100 * prospect.chance) <= 99
    # Translators: The figure is a chance or a sum of money: "about 40%", "about +$12".
    return str(prospect) if is_bound else tr("about {figure}", figure=prospect)
