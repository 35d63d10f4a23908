"""The coach's words: what to do, what that does, and why it came first."""

from dataclasses import dataclass
from enum import StrEnum

from ...english import counted
from ...klondike import Card, Memory, Move, Position
from ...klondike.position import surfacing
from ..mistakes import Mistake
from .plans import Candidate
from .stock_order import order_sentence

_WORTH_SAYING = 0.03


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


def label(plan: Candidate) -> str:
    """A plan in a few words: "7♥ onto 8♠, after 2 turns"."""
    *first, last = plan.moves
    words = plan.ready.describe(last)
    if not first:
        return words
    before = counted(len(first), "turn") if first[0].is_turn else f"moving {first[0].card}"
    return f"{words}, after {before}"


def advice_text(
    memory: Memory, position: Position, plan: Candidate, reason: CoachReason, choices: list[Choice]
) -> str:
    sentences = (
        _instruction(position, plan),
        _effect(memory, plan),
        order_sentence(memory, position, plan),
        _grounds(plan, reason, choices),
    )
    return " ".join(filter(None, sentences))


def exception(mistake: Mistake, chance: float, chance_by_habit: float) -> str:
    """Why the advice goes against a habit."""
    usual = f"The usual habit says {mistake.remedy}"
    if chance - chance_by_habit >= _WORTH_SAYING:
        return f"{usual}, but here that wins only {_percent(chance_by_habit)}."
    return f"{usual}, and that is fine too: here it wins about as often."


def command(position: Position, move: Move) -> str:
    """A move as an order, with no full stop: "Move 7♥ onto 8♠"."""
    words = position.describe(move)
    return words.capitalize() if move.is_turn else f"{'Send' if move.is_home else 'Move'} {words}"


def _instruction(position: Position, plan: Candidate) -> str:
    *first, last = plan.moves
    order = command(position, plan.moves[0])
    if not first:
        return f"{order}."
    if not first[0].is_turn:
        return f"{order}, so that {last.card} can go home."
    place = plan.ready.describe_place(last)
    turns = counted(len(first), "turn")
    return f"{order}: {last.card} comes to the top in {turns}, to go {place}."


def _effect(memory: Memory, plan: Candidate) -> str | None:
    ready, move, card = plan.ready, plan.moves[-1], plan.card
    if card is None:
        return None
    after = ready.play(move)
    if column := ready.column_of(card):
        if card in ready.covering:
            hidden = len(ready.face_down[column - 1])
            which = "the last face-down card" if hidden == 1 else f"one of {hidden} face-down cards"
            return f"That turns up {which} in column {column}."
        return None if after.face_up[column - 1] else f"That empties column {column}."
    if move.is_home:
        return None
    at_hand = [other for other in surfacing(after) if other not in memory.unseen]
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


def _grounds(plan: Candidate, reason: CoachReason, choices: list[Choice]) -> str:
    chance = _percent(choices[0].chance)
    if reason is CoachReason.BEST_ODDS:
        return f"It wins {chance} of the time, against {_rival(choices[1])}."
    if reason is CoachReason.CLOSE_CALL:
        return f"It is a close call: {chance} to win, against {_rival(choices[1])}."
    if reason is CoachReason.LONG_SHOT:
        return "None of my playouts won, but this keeps the game going."
    if reason is CoachReason.UNCOVER_FIRST:
        return f"You have {chance} to win. Going to the stock first would gain only a little."
    if reason is CoachReason.SAFE_HOME:
        grounds = f"No card needs {plan.card} to build on."
    elif reason is CoachReason.LOOK_FIRST:
        grounds = "Passes are free, so see the whole stock before you choose from it."
    else:
        grounds = "I see nothing else that helps."
    if len(choices) > 1:
        return f"{grounds} You have {chance} to win, against {_rival(choices[1])} now."
    return f"{grounds} You have {chance} to win."


def _rival(choice: Choice) -> str:
    rival = choice.label if choice.card else "turning the stock"
    return f"{_percent(choice.chance)} for {rival}"


def _percent(chance: float) -> str:
    """Playouts prove nothing, so neither end of the scale is promised."""
    percent = round(100 * chance)
    return "under 1%" if percent < 1 else "over 99%" if percent > 99 else f"about {percent}%"
