"""The plans on offer in a position, best first, and which of them are worth playing now."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple

from ...klondike import DECK, KING, Card, Move, Pile, View
from ...klondike.cards import RIDERS
from ..known_cards import way_on, way_to_uncover
from ..terms import is_done_with
from .delays import (
    DELAYS,
    FLEETING,
    NO_WAIT,
    Delays,
    Pressure,
    has_seen_enough,
    may_give_up,
    pressures,
    shows_nothing_new,
)
from .merits import Merit, details_of, merits_of_building, merits_of_going_home
from .plans import LONGEST, Plan, ways_home, ways_off
from .reasons import Reason

_SIDE_PLAN = 3
"""The most moves in a plan that turns up no card."""


class Option(NamedTuple):
    """A plan, the merit that speaks for it soonest, and how long the hint waits to play it."""

    plan: Plan
    merit: Merit
    wait: int = 0

    @property
    def move(self) -> Move:
        return self.plan.moves[0]


class Choices(NamedTuple):
    """The options worth playing now, best first, and those for which it is too soon."""

    ready: list[Option]
    too_soon: list[Option]


def best_move(view: View, delays: Delays | None = None) -> Move | None:
    """The first move of the best plan; else a turn, while that may still show something."""
    for option, ready in options_in(view, delays):
        if ready:
            return option.move
    return None if has_seen_enough(view) else Move.TURN


def choices(view: View, delays: Delays | None = None) -> Choices:
    """Every option in `view`."""
    found = Choices([], [])
    for option, ready in options_in(view, delays):
        (found.ready if ready else found.too_soon).append(option)
    return found


def options_in(view: View, delays: Delays | None = None) -> Iterator[tuple[Option, bool]]:
    """Each option, best first, and whether it is ready. None is sought before it is asked for.

    Following the first that is ready can never loop. A plan that is begun stays ready and grows
    shorter, and only a shorter plan, or one of a more pressing kind, comes before it. So a card
    that is shifted or brought back always leads on to a move that cannot be undone.
    """
    delays = delays or DELAYS[view.rules.draw]
    table, safe = _in_the_columns(view.face_up, view.face_down, view.foundations)
    if view.waste and _goes_straight_home(view, top := view.waste[-1]):
        safe = [*safe, _safely_home(table.with_waste(view.waste), top)]
    # A long way may bring back a safe card, which must not go straight home again.
    held = [one for one in safe if may_give_up(view) and not _never_comes_back(view, one.move)]
    first = [one for one in safe if one not in held]
    yield from zip(first, repeat(True))

    start, off_the_waste = _from_the_waste(table, view.waste)
    uncovering = _uncovering(start)
    yield from zip(uncovering, repeat(True))

    has_a_move = bool(first or uncovering)
    for option in _weighed(((plan, _waste_merits(plan)) for plan in off_the_waste), delays):
        ready = _is_ready(view, option, delays)
        has_a_move |= ready
        yield option, ready
    if not has_a_move and may_give_up(view):
        yield from zip(_long_way(view), repeat(True))

    yield from zip(held, repeat(True))
    for option in _weighed(_going_home(table), delays):
        yield option, _is_ready(view, option, delays)


def pressures_on(view: View, option: Option, delays: Delays | None = None) -> dict[Pressure, int]:
    """What counts towards this option's wait."""
    plan, reason = option.plan, option.merit.reason
    delays = delays or DELAYS[view.rules.draw]
    found = pressures(view, delays, from_waste=plan.moves[-1].card in view.waste)
    ends_without_waiting = (
        len(plan.moves) == 1
        or reason is Reason.BRING_BACK
        or (reason is Reason.COLUMN_FOR_KING and len(plan.moves) == 2)
    )
    # The hint begins no plan that it would drop when its first move had eased the pressure.
    return found if ends_without_waiting else {k: n for k, n in found.items() if k not in FLEETING}


def _is_ready(view: View, option: Option, delays: Delays) -> bool:
    return not option.wait or option.wait <= sum(pressures_on(view, option, delays).values())


def _goes_straight_home(view: View, top: Card) -> bool:
    """In Draw 3 a waste card shifts the stock's order, so even a safe one waits its turn."""
    return view.is_next_home(top) and view.is_safe(top) and (view.rules.draw == 1 or top.rank < 3)


def _safely_home(table: Plan, card: Card) -> Option:
    return Option(table.then(Move.home(card)), Merit(Reason.SAFE_HOME))


def _never_comes_back(view: View, move: Move) -> bool:
    assert move.card is not None
    return move.card in view.waste or is_done_with(view.foundations, move.card)


def _long_way(view: View) -> list[Option]:
    """What the full search finds. Only when the stock is spent is the waste card worth one."""
    line = way_on(view) if view.waste and shows_nothing_new(view) else way_to_uncover(view)
    return [Option(reduce(Plan.then, line, Plan.on(view)), Merit(Reason.LONG_WAY))] if line else []


# Most moves are turns of the stock, which leave the columns as they are. They then give the very
# same `Plan`, by which the next three functions remember their answers.
@lru_cache(maxsize=16)
def _in_the_columns(
    face_up: tuple[Pile, ...], face_down: tuple[int, ...], foundations: tuple[int, ...]
) -> tuple[Plan, list[Option]]:
    """The table with no waste, and the safe moves home from it."""
    table = Plan.empty(face_up, face_down, foundations)
    safe = [card for card in _next_home(table) if table.is_bare(card) and table.is_safe(card)]
    return table, [_safely_home(table, card) for card in safe]


@lru_cache(maxsize=32)
def _from_the_waste(table: Plan, waste: Pile) -> tuple[Plan, list[Plan]]:
    """The table, with the waste if its top card can be moved, and the short ways to move it."""
    if not waste:
        return table, []
    start = table.with_waste(waste)
    plans = ways_off(start, waste[-1], LONGEST - 1)
    return start if plans else table, [plan for plan in plans if len(plan.moves) <= _SIDE_PLAN]


@lru_cache(maxsize=16)
def _going_home(table: Plan) -> list[tuple[Plan, list[Merit]]]:
    """The plans that send a column's card home, other than those that are safe or uncover."""
    return [
        (plan, [*merits_of_going_home(plan, card, "column")])
        for card in _next_home(table)
        for plan in ways_home(table, card, _SIDE_PLAN)
        if not (plan.dug or plan.brings_back or (len(plan.moves) == 1 and plan.is_safe(card)))
    ]


@lru_cache(maxsize=32)
def _uncovering(start: Plan) -> list[Option]:
    """The quickest first; then where most cards lie; then one that sends no needed card home."""
    plans = [(plan, card) for card in start.covering for plan in ways_off(start, card)]
    plans.sort(
        key=lambda p: (len(p[0].moves), -_depth(start, p[1]), _strands(start, p[0].moves[0]))
    )
    return [Option(plan, Merit(_why_uncover(plan), "", card)) for plan, card in plans]


def _next_home(table: Plan) -> list[Card]:
    """The cards in the columns that are next for their foundations, the lowest first."""
    heights = enumerate(table.foundations)
    cards = [DECK[KING * suit + height] for suit, height in heights if height < KING]
    return sorted(filter(table.column_of, cards), key=attrgetter("rank"))


def _strands(table: Plan, move: Move) -> bool:
    """Whether `move` sends home a card on which a covering card could land."""
    card = move.card
    if card is None or not move.is_home or table.is_safe(card):
        return False
    return any(map(table.hidden_under, RIDERS[card.index]))


def _depth(start: Plan, card: Card) -> int:
    queen = queen_waiting_for(start, card)
    return start.hidden_under(card) + (start.hidden_under(queen) if queen else 0)


def queen_waiting_for(table: Plan, card: Card) -> Card | None:
    """If `card` is a King with nothing on it, a Queen that it would lift off face-down cards."""
    if card.rank != KING or table.card_on(card):
        return None
    queen = max(RIDERS[card.index], key=table.hidden_under)
    return queen if table.hidden_under(queen) else None


def _why_uncover(plan: Plan) -> Reason:
    if len(plan.moves) == 1:
        return Reason.UNCOVER
    return Reason.COLUMN_FOR_KING if plan.column_for_king else Reason.LEAD_TO_UNCOVER


def _waste_merits(plan: Plan) -> Iterator[Merit]:
    card = plan.moves[-1].card
    assert card is not None
    if not plan.moves[-1].is_home:
        yield from merits_of_building(plan, card)
    elif not plan.brings_back:
        yield from merits_of_going_home(plan, card, "waste")


def _weighed(plans: Iterable[tuple[Plan, Iterable[Merit]]], delays: Delays) -> list[Option]:
    """Each plan under its strongest merit: the shortest first, then the most pressing."""
    options = []
    for plan, merits in plans:
        if merit := min(merits, key=lambda merit: delays[merit[:2]], default=None):
            options.append(Option(plan, merit, _wait(plan, merit, delays)))
    return sorted(options, key=_order)


def _wait(plan: Plan, merit: Merit, delays: Delays) -> int:
    wait = delays[merit[:2]]
    if merit.reason in NO_WAIT:
        return wait
    # A last resort goes against a habit, so it is never played without some pressure to name.
    least = int(merit.reason is Reason.LAST_RESORT)
    return max(least, wait + sum(delays[detail] for detail in details_of(plan, merit)))


def _order(option: Option) -> tuple[int, int, bool]:
    needed_by_none = option.merit.reason in (Reason.SAFE_HOME, Reason.NOT_NEEDED)
    return len(option.plan.moves), option.wait, not needed_by_none
