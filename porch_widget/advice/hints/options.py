"""The plans on offer in a position, best first, and which of them are worth playing now."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

from ...klondike import DECK, KING, Card, Move, Pile, View
from ...klondike.cards import RIDERS
from ..known_cards import way_on, way_to_uncover
from ..terms import is_done_with
from .merits import Merit, details_of, merits_of_building, merits_of_going_home
from .patience import (
    FLEETING,
    NO_WAIT,
    PATIENCE,
    Patience,
    Pressure,
    has_seen_enough,
    may_give_up,
    pressures,
    shows_nothing_new,
)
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


class _Columns(NamedTuple):
    """What the columns offer with no help from the waste."""

    table: Plan
    safe: list[Option]
    uncovering: list[Option]
    going_home: list[tuple[Plan, list[Merit]]]


def best_move(view: View, patience: Patience | None = None) -> Move | None:
    """The first move of the best plan; else a turn, while that may still show something."""
    if ready := choices(view, patience).ready:
        return ready[0].move
    return None if has_seen_enough(view) else Move.TURN


def choices(view: View, patience: Patience | None = None) -> Choices:
    """Every option in `view`.

    Following the first can never loop. A plan that is begun stays ready and grows shorter, and
    only a shorter plan, or one of a more pressing kind, comes before it. So a card that is
    shifted or brought back always leads on to a move that cannot be undone.
    """
    patience = patience or PATIENCE[view.rules.draw]
    columns = _in_the_columns(view.face_up, view.face_down, view.foundations)
    table, safe, uncovering, going_home = columns
    from_waste: list[Option] = []
    if view.waste:
        top, start = view.waste[-1], table.with_waste(view.waste)
        if plans := list(ways_off(start, top, LONGEST - 1)):
            uncovering = _uncovering(start)
            plans = [plan for plan in plans if len(plan.moves) <= _SIDE_PLAN]
            from_waste = _weighed(((plan, _waste_merits(plan, top)) for plan in plans), patience)
        # In Draw 3 a waste card shifts the stock's order, so even a safe one waits its turn.
        if (
            start.is_next_home(top)
            and start.is_safe(top)
            and (view.rules.draw == 1 or top.rank < 3)
        ):
            safe = [*safe, Option(start.then(Move.home(top)), Merit(Reason.SAFE_HOME))]

    due, too_soon = _split(view, from_waste, patience)
    home_now, home_later = _split(view, _weighed(going_home, patience), patience)
    if not may_give_up(view):
        return Choices(safe + uncovering + due + home_now, too_soon + home_later)
    # A long way may bring back a safe card, which must not go straight home again.
    first = [option for option in safe if _never_comes_back(view, option.move)]
    held = [option for option in safe if option not in first]
    onward = uncovering + due if first or uncovering or due else _long_way(view)
    return Choices(first + onward + held + home_now, too_soon + home_later)


def pressures_on(
    view: View, option: Option, patience: Patience | None = None
) -> dict[Pressure, int]:
    """What counts towards this option's wait."""
    plan, reason = option.plan, option.merit.reason
    patience = patience or PATIENCE[view.rules.draw]
    found = pressures(view, patience, from_waste=plan.moves[-1].card in view.waste)
    ends_without_waiting = (
        len(plan.moves) == 1
        or reason is Reason.BRING_BACK
        or (reason is Reason.COLUMN_FOR_KING and len(plan.moves) == 2)
    )
    # The hint begins no plan that it would drop when its first move had eased the pressure.
    return found if ends_without_waiting else {k: n for k, n in found.items() if k not in FLEETING}


def _split(view: View, options: list[Option], patience: Patience) -> Choices:
    found = Choices([], [])
    for option in options:
        ready = not option.wait or option.wait <= sum(pressures_on(view, option, patience).values())
        (found.ready if ready else found.too_soon).append(option)
    return found


def _never_comes_back(view: View, move: Move) -> bool:
    assert move.card is not None
    return move.card in view.waste or is_done_with(view.foundations, move.card)


def _long_way(view: View) -> list[Option]:
    """What the full search finds. Only when the stock is spent is the waste card worth one."""
    line = way_on(view) if view.waste and shows_nothing_new(view) else way_to_uncover(view)
    return [Option(reduce(Plan.then, line, Plan.on(view)), Merit(Reason.LONG_WAY))] if line else []


@lru_cache(maxsize=16)  # Most moves are turns of the stock, which leave the columns as they are.
def _in_the_columns(
    face_up: tuple[Pile, ...], face_down: tuple[int, ...], foundations: tuple[int, ...]
) -> _Columns:
    start = Plan.empty(face_up, face_down, foundations)
    found = _Columns(start, [], _uncovering(start), [])
    next_home = [DECK[KING * suit + rank] for suit, rank in enumerate(foundations) if rank < KING]
    for card in sorted(next_home, key=lambda card: card.rank):
        for plan in ways_home(start, card, _SIDE_PLAN):
            if len(plan.moves) == 1 and plan.is_safe(card):
                found.safe.append(Option(plan, Merit(Reason.SAFE_HOME)))
            elif not plan.dug and not plan.brings_back:
                found.going_home.append((plan, [*merits_of_going_home(plan, card, "column")]))
    return found


def _uncovering(start: Plan) -> list[Option]:
    """The quickest first; then where most cards lie; then one that sends no needed card home."""
    plans = [(plan, card) for card in start.covering for plan in ways_off(start, card)]
    plans.sort(
        key=lambda p: (len(p[0].moves), -_depth(start, p[1]), _strands(start, p[0].moves[0]))
    )
    return [Option(plan, Merit(_why_uncover(plan), "", card)) for plan, card in plans]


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


def _waste_merits(plan: Plan, card: Card) -> Iterator[Merit]:
    if not plan.moves[-1].is_home:
        yield from merits_of_building(plan, card)
    elif not plan.brings_back:
        yield from merits_of_going_home(plan, card, "waste")


def _weighed(plans: Iterable[tuple[Plan, Iterable[Merit]]], patience: Patience) -> list[Option]:
    """Each plan under its strongest merit: the shortest first, then the most pressing."""
    options = []
    for plan, merits in plans:
        if merit := min(merits, key=lambda merit: patience[merit[:2]], default=None):
            options.append(Option(plan, merit, _wait(plan, merit, patience)))
    return sorted(options, key=_order)


def _wait(plan: Plan, merit: Merit, patience: Patience) -> int:
    wait = patience[merit[:2]]
    if merit.reason in NO_WAIT:
        return wait
    # A last resort goes against a habit, so it is never played without some pressure to name.
    least = int(merit.reason is Reason.LAST_RESORT)
    return max(least, wait + sum(patience[detail] for detail in details_of(plan, merit)))


def _order(option: Option) -> tuple[int, int, bool]:
    needed_by_none = option.merit.reason in (Reason.SAFE_HOME, Reason.NOT_NEEDED)
    return len(option.plan.moves), option.wait, not needed_by_none
