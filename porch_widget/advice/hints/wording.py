"""An option in words: the move, what it is for, and what made it worth playing now."""

from ...klondike import ACE, Card, Move, View
from ...klondike.cards import HOLDERS, RIDERS, twin
from ...text import capitalised, listed, sentences, spelled, tr, tr_plural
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
    steps = plan.steps()
    opening, (table, last) = _order(*steps[0]), steps[-1]
    assert last.card is not None
    if merit.reason is Reason.LONG_WAY:
        line = tr_plural(
            "That starts a line of {count} move.",
            "That starts a line of {count} moves.",
            len(steps),
        )
        return sentences(opening, line, _end(table, last.card, bool(plan.dug)))
    sequel = _sequel(plan) if len(steps) > 1 else None
    if plan.dug:
        safe = _why_safe(last.card) if merit.reason is Reason.SAFE_HOME else None
        return sentences(opening, sequel, phrases.turns_up(table, last.card), safe)
    return sentences(
        opening, sequel, _aside(plan, merit, last.card) or _effect(plan, merit, last.card)
    )


def _order(table: Plan, move: Move) -> str:
    """Owns up to sending home a card that the third habit would keep."""
    card = move.card
    if card and move.is_home and may_be_needed(table, card):
        return tr(
            "Send {card} home, though {kind} might need it.", card=card, kind=phrases.rider(card)
        )
    return phrases.order(table, move)


def _end(table: Plan, card: Card, digs: bool) -> str:
    """What a long line does with its last move."""
    if not digs:
        # Translators: "It" is a line of moves.
        return tr("It gets {card} out of the waste.", card=card)
    hidden, column = table.hidden_under(card), table.column_of(card)
    if hidden == 1:
        # Translators: "It" is a line of moves.
        return tr("It turns up the last face-down card in column {column}.", column=column)
    # Translators: "It" is a line of moves.
    return tr_plural(
        "It turns up one of {count} face-down card in column {column}.",
        "It turns up one of {count} face-down cards in column {column}.",
        hidden,
        count=spelled(hidden),
        column=column,
    )


def _sequel(plan: Plan) -> str:
    """What the first move of several opens the way to."""
    (table, first), *later = plan.steps()
    if gap := plan.column_for_king:
        king, column = later[0][1].card, later[0][1].column
        if len(later) == 1 and column == gap and king and not table.is_home(king):
            return tr(
                "That empties column {column}, and then {card} can fill it.", column=gap, card=king
            )
        return sentences(tr("That empties column {column}.", column=gap), phrases.then(later))
    if first.card in table.waste and any(move.card in table.waste[:-1] for move in plan.moves):
        return sentences(tr("That frees the waste card beneath."), phrases.then(later))
    return phrases.then(later)


def _aside(plan: Plan, merit: Merit, card: Card) -> str | None:
    """The purpose of a plan that ends with `card`, where that lies in the other cards."""
    match merit.reason:
        case Reason.SAFE_HOME:
            return _why_safe(card)
        case Reason.NOT_NEEDED:
            one, other = RIDERS[card.index]
            return tr(
                "Both {one} and {other} have places already, so neither needs {card}.",
                one=one,
                other=other,
                card=card,
            )
        case Reason.USE_BEFORE_HOME:
            first = plan.moves[0].card
            assert first is not None
            return tr(
                "{holder} could go home, but is more use here, holding {card}.",
                holder=plan.card_under(first),
                card=first,
            )
        case Reason.SPARE_PLACE:
            return _why_spare(plan, card)
        case _ if merit.target and merit.missing:
            hidden = plan.hidden_under(merit.target)
            # Translators: The kinds are one or two cards: "a red 8 and a black 7".
            return tr_plural(
                "{other}, which covers {count} face-down card, needs only {kinds} to join {card}.",
                "{other}, which covers {count} face-down cards, needs only {kinds} to join {card}.",
                hidden,
                count=spelled(hidden),
                other=merit.target,
                kinds=listed(map(phrases.kind, merit.missing)),
                card=card,
            )
    return None


def _effect(plan: Plan, merit: Merit, card: Card) -> str:
    """The purpose of any other plan, as what its last move does."""
    target = merit.target
    hidden = plan.hidden_under(target)
    match merit.reason:
        case Reason.EVEN_FOUNDATIONS if card.red:
            return tr("That keeps the foundations even, with both black suits within two ranks.")
        case Reason.EVEN_FOUNDATIONS:
            return tr("That keeps the foundations even, with both red suits within two ranks.")
        case Reason.HOME_TOWARDS:
            return tr_plural(
                "That is a step towards sending {card} home, off {count} face-down card.",
                "That is a step towards sending {card} home, off {count} face-down cards.",
                hidden,
                count=spelled(hidden),
                card=target,
            )
        case Reason.LAST_RESORT if target:
            return tr_plural(
                "That gets {king} out of the waste, though {queen}, which covers {count} "
                "face-down card, needs {kind}.",
                "That gets {king} out of the waste, though {queen}, which covers {count} "
                "face-down cards, needs {kind}.",
                hidden,
                count=spelled(hidden),
                king=card,
                queen=target,
                kind=phrases.kind(HOLDERS[target.index][0]),
            )
        case Reason.FILL_COLUMN | Reason.COLUMN_FOR_KING:
            return tr("That starts a new run, with room for {kind}.", kind=phrases.rider(card))
    if plan.moves[-1].is_home:
        return tr("That is one more card home.")
    return tr("That gets {card} out of the waste.", card=card)


def _why_safe(card: Card) -> str:
    if card.rank == ACE:
        return tr("An Ace is no use in the columns.")
    if card.rank == 2:
        return tr("Only an Ace could go on {card}, and Aces go straight home.", card=card)
    one, other = RIDERS[card.index]
    return tr(
        "Both {one} and {other} are home, so no card can need {card}.",
        one=one,
        other=other,
        card=card,
    )


def _why_spare(plan: Plan, card: Card) -> str:
    rival = twin(card)
    if plan.is_settled(rival):
        return tr("The place is spare, since {card} has one already.", card=rival)
    holder = next(filter(plan.is_bare, HOLDERS[card.index]))
    return tr(
        "The place is spare, since {holder} is still open for {card}.", holder=holder, card=rival
    )


def why_now(view: View, option: Option) -> str | None:
    """What has ended the wait for an option that the hint would at first pass over."""
    named = pressures_on(view, option)
    # Only what the wait needs is named, and idle passes only if the rest would not do.
    for pressure in sorted(named, key=lambda key: (key is not Pressure.IDLE_PASSES, named[key])):
        if sum(named.values()) - named[pressure] >= option.wait:
            del named[pressure]
    if Pressure.IDLE_PASSES in named:
        named.pop(Pressure.QUIET_PASS, None)
    if not named:
        return None
    return sentences(tr("Be less choosy now."), *(_pressing(view, pressure) for pressure in named))


def _pressing(view: View, pressure: Pressure) -> str:
    match pressure:
        case Pressure.NOTHING_NEW:
            return tr("The stock has nothing more to show.")
        case Pressure.LAST_PASS:
            return tr("There is no pass after this one.")
        case Pressure.IDLE_PASSES:
            return tr_plural(
                "{count} whole pass has gone by with nothing played.",
                "{count} whole passes have gone by with nothing played.",
                view.idle_passes,
                count=capitalised(spelled(view.idle_passes)),
            )
        case Pressure.QUIET_PASS:
            return tr("This pass has brought nothing yet.")
        case Pressure.MANY_PASSES:
            return tr("This is pass {number} already.", number=view.pass_number)
        case Pressure.FEW_LEFT:
            if not (hidden := sum(view.face_down)):
                return tr("The columns hold no face-down cards.")
            return tr_plural(
                "The columns hold only {count} face-down card.",
                "The columns hold only {count} face-down cards.",
                hidden,
                count=spelled(hidden),
            )
        case Pressure.FEW_PASSES:
            return tr(
                "This is pass {number} of only {last}.",
                number=view.pass_number,
                last=view.rules.passes,
            )
        case Pressure.OUT_OF_STEP:
            return tr(
                "As the stock lies, {card} will be covered on the next pass.", card=view.waste[-1]
            )
        case Pressure.LATE:
            return tr("At least half of the stock has been turned.")
