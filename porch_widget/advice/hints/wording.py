"""An option in words: the move, what it is for, and what made it worth playing now."""

from ...klondike import ACE, Card, Move, View
from ...klondike.cards import HOLDERS, RIDERS, twin
from .. import phrases
from ..terms import may_be_needed
from .delays import Pressure
from .merits import Merit
from .options import Option, pressures_on
from .plans import Plan
from .reasons import Reason


def advice(option: Option) -> str:
    """The first move, anything against it, and what it is for."""
    plan, merit = option.plan, option.merit
    table, move = plan.steps()[0]
    opening = phrases.order(table, move) + _concession(table, move)
    if merit.reason is Reason.LONG_WAY:
        return f"{opening}: that starts a line of {len(plan.moves)} moves, which {_end(plan)}."
    if plan.dug:
        table, move = plan.steps()[-1]
        assert move.card is not None
        lead_in = f"{_sequel(plan)}, which" if len(plan.moves) > 1 else "that"
        if merit.reason is Reason.SAFE_HOME:
            lead_in = f"{_why_safe(move.card)}. It also"
        return f"{opening}: {lead_in} {phrases.turns_up(table, move.card)}."
    aside = _aside(plan, merit)
    if len(plan.moves) == 1:
        return f"{opening}: {aside}." if aside else f"{opening}: that {_effect(plan, merit)}."
    ending = f"; {aside}" if aside else f", which {_effect(plan, merit)}"
    return f"{opening}: {_sequel(plan)}{ending}."


def _end(plan: Plan) -> str:
    table, move = plan.steps()[-1]
    assert move.card is not None
    return phrases.turns_up(table, move.card) if plan.dug else f"gets {move.card} out of the waste"


def _sequel(plan: Plan) -> str:
    """What the first move of several opens the way to."""
    gap = plan.column_for_king
    then = phrases.listed(
        [phrases.prospect(table, move, named=gap) for table, move in plan.steps()[1:]]
    )
    if gap:
        return f"that empties column {gap}, and then {then}"
    table, first = plan.steps()[0]
    if first.card in table.waste and any(move.card in table.waste[:-1] for move in plan.moves):
        return f"that frees the waste card beneath, and then {then}"
    return f"then {then}"


def _concession(table: Plan, move: Move) -> str:
    """Owns up to sending home a card that the third habit would keep."""
    card = move.card
    if card and move.is_home and may_be_needed(table, card):
        return f", though a {phrases.rider(card)} might need it"
    return ""


def _aside(plan: Plan, merit: Merit) -> str | None:
    """The purpose of a plan, where that is a clause with a subject of its own."""
    card = plan.moves[-1].card
    assert card is not None
    match merit.reason:
        case Reason.SAFE_HOME:
            return _why_safe(card)
        case Reason.NOT_NEEDED:
            return f"both {phrases.rider(card)}s have places already, so neither needs {card}"
        case Reason.USE_BEFORE_HOME:
            first = plan.moves[0].card
            assert first is not None
            return f"{plan.card_under(first)} could go home, but is more use here, holding {first}"
        case Reason.SPARE_PLACE:
            return _why_spare(plan, card)
        case _ if merit.target and merit.missing:
            lacks = phrases.listed([f"a {phrases.kind(link)}" for link in merit.missing])
            return f"{phrases.covering(plan, merit.target)}, needs only {lacks} to join {card}"
    return None


def _effect(plan: Plan, merit: Merit) -> str:
    """The purpose of any other plan, as what its last move does."""
    card = plan.moves[-1].card
    assert card is not None
    match merit.reason:
        case Reason.EVEN_FOUNDATIONS:
            other = phrases.colour(RIDERS[card.index][0])
            return f"keeps the foundations even, with both {other} suits within two ranks"
        case Reason.HOME_TOWARDS:
            hidden = phrases.face_down(plan.hidden_under(merit.target))
            return f"is a step towards sending {merit.target} home, off {hidden}"
        case Reason.LAST_RESORT if merit.target:
            return f"gets {card} out of the waste, though {phrases.needs_king(plan, merit.target)}"
        case Reason.FILL_COLUMN | Reason.COLUMN_FOR_KING:
            return f"starts a new run, with room for a {phrases.rider(card)}"
    return "is one more card home" if plan.moves[-1].is_home else f"gets {card} out of the waste"


def _why_safe(card: Card) -> str:
    if card.rank == ACE:
        return "an Ace is no use in the columns"
    if card.rank == 2:
        return "only an Ace could go on it, and Aces go straight home"
    return f"both {phrases.rider(card)}s are home, so no card can need {card}"


def _why_spare(plan: Plan, card: Card) -> str:
    rival = twin(card)
    if plan.is_settled(rival):
        return f"the place is spare, since the other {phrases.kind(card)} has one already"
    other = next(filter(plan.is_bare, HOLDERS[card.index]))
    return f"the place is spare, since {other} is still open for {rival}"


def why_now(view: View, option: Option) -> str | None:
    """What has ended the wait for an option that the hint would at first pass over."""
    named = pressures_on(view, option)
    # Only what the wait needs is named, and idle passes only if the rest would not do.
    for pressure in sorted(named, key=lambda key: (key is not Pressure.IDLE_PASSES, named[key])):
        if sum(named.values()) - named[pressure] >= option.wait:
            del named[pressure]
    if Pressure.IDLE_PASSES in named:
        named.pop(Pressure.QUIET_PASS, None)
    clauses = [_pressing(view, pressure) for pressure in named]
    return f"Be less choosy now: {phrases.listed(clauses)}." if clauses else None


def _pressing(view: View, pressure: Pressure) -> str:
    match pressure:
        case Pressure.NOTHING_NEW:
            return "the stock has nothing more to show"
        case Pressure.LAST_PASS:
            return "there is no pass after this one"
        case Pressure.IDLE_PASSES:
            return idle(view.idle_passes)
        case Pressure.QUIET_PASS:
            return "this pass has brought nothing yet"
        case Pressure.MANY_PASSES:
            return f"this is pass {view.pass_number} already"
        case Pressure.FEW_LEFT:
            hidden = sum(view.face_down)
            return f"the columns hold {'only ' * (hidden > 0)}{phrases.face_down(hidden)}"
        case Pressure.FEW_PASSES:
            return f"this is pass {view.pass_number} of only {view.rules.passes}"
        case Pressure.OUT_OF_STEP:
            return f"as the stock lies, {view.waste[-1]} will be covered on the next pass"
        case Pressure.LATE:
            return "at least half of the stock has been turned"


def idle(passes: int) -> str:
    count = phrases.number(passes) if passes < 7 else passes
    gone = "a whole pass has" if passes == 1 else f"{count} whole passes have"
    return f"{gone} gone by with nothing played"
