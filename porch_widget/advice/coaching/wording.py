"""The coach's words: what to do, what that does, and why it came first."""

from dataclasses import dataclass
from enum import StrEnum
from functools import reduce

from ...english import counted
from ...klondike import Card, Memory, Move, Position, Rules
from ...klondike.reach import turns_to_reach
from ...klondike.scoring import cost_of_a_pass
from .. import phrases
from ..costs import cost_sentence, passes_are_free
from ..mistakes import Mistake
from ..phrases import listed, turns_up
from .plans import Candidate, Errand
from .stock_order import order_sentence

_WORTH_SAYING = 0.03
_AS_GOOD_AS_WON = 0.985
_MOST_LISTED = 4


class CoachReason(StrEnum):
    """What decided the coach's move."""

    BEST_ODDS = "best-odds"
    """It won clearly more playouts than the next best plan."""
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

    move: Move
    label: str
    chance: float
    card: Card | None = None
    """The card that the plan is about; None if it only looks at the stock."""


def label(position: Position, plan: Candidate) -> str:
    """A plan in a few words: "7♥ onto 8♠, 2 turns on"."""
    *first, last = plan.moves
    words = plan.ready.describe(last)
    if not first:
        return words
    if first[0].is_turn:
        return f"{words}, {_how_far(position, len(first), plan.ready)}"
    return f"{words}, after moving {first[0].card}"


def advice_text(
    memory: Memory, position: Position, plan: Candidate, reason: CoachReason, choices: list[Choice]
) -> str:
    sentences = (
        _instruction(position, plan),
        _effect(memory, plan),
        order_sentence(memory, position, plan),
        _grounds(plan, reason, choices),
        cost_sentence(memory.view, plan.moves),
    )
    return " ".join(filter(None, sentences))


def safe_run_text(memory: Memory, run: list[Candidate]) -> str:
    """Words for several safe cards that go home in a row."""
    cards = [str(plan.card) for plan in run]
    if len(cards) > _MOST_LISTED:
        order = f"Send {len(cards)} cards home, from {cards[0]} to {cards[-1]}."
    else:
        order = f"Send {listed(cards)} home."
    return " ".join(filter(None, (order, _effect(memory, run[-1]), "No card needs them.")))


def line_text(
    memory: Memory, position: Position, moves: tuple[Move, ...], reason: CoachReason
) -> str:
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
    return " ".join(filter(None, (order, end, cost_sentence(memory.view, moves))))


def exception(mistake: Mistake, chance: float, chance_by_habit: float) -> str:
    """Why the advice goes against a habit."""
    usual = f"The usual habit says {mistake.remedy}"
    if chance - chance_by_habit >= _WORTH_SAYING:
        return f"{usual}, but here that wins only {_percent(chance_by_habit)}."
    return f"{usual}, and that is fine too: here it wins about as often."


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


def _effect(memory: Memory, plan: Candidate) -> str | None:
    ready, move, card = plan.ready, plan.moves[-1], plan.card
    if card is None:
        return None
    after = ready.play(move)
    if column := ready.column_of(card):
        if card in ready.covering:
            return f"That {turns_up(ready, card)}."
        return None if after.face_up[column - 1] else f"That empties column {column}."
    if move.is_home:
        return None
    at_hand = [other for other in turns_to_reach(after) if other not in memory.unseen]
    return _what_it_holds(card, after, at_hand)


def _what_it_holds(card: Card, position: Position, at_hand: list[Card]) -> str | None:
    covering = position.covering
    for base in covering:
        if base.fits_on(card):
            return f"Then {base} can go on it, which turns up a card."
    for link in at_hand:
        for base in covering:
            if link.fits_on(card) and base.fits_on(link):
                return f"Then {link} from the stock can go on it, and {base} on that."
    return None


def _grounds(plan: Candidate, reason: CoachReason, choices: list[Choice]) -> str | None:
    """A rival is named only where it is clearly worse."""
    chance = _percent(choices[0].chance)
    if reason is CoachReason.BEST_ODDS and choices[0].chance - choices[1].chance >= _WORTH_SAYING:
        return f"It wins {chance} of the time, against {_rival(choices[1])}."
    if reason is CoachReason.LONG_SHOT:
        return "None of my playouts won, but this keeps the game going."
    if reason is CoachReason.SAFE_HOME and plan.card:
        return f"No card needs {plan.card} to build on." if plan.card.rank > 2 else None
    if reason is CoachReason.LOOK_FIRST or choices[0].chance > _AS_GOOD_AS_WON:
        return None
    return f"You have {chance} to win."


def _rival(choice: Choice) -> str:
    rival = choice.label if choice.card else "turning the stock"
    return f"{_percent(choice.chance)} for {rival}"


def _percent(chance: float) -> str:
    """Playouts prove nothing, so neither end of the scale is promised."""
    percent = round(100 * chance)
    return "under 1%" if percent < 1 else "over 99%" if percent > 99 else f"about {percent}%"
