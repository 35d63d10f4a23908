"""Short plans among the cards that are showing.

The search works backwards from a wish, as a player does: 7♥ needs a black 8; 8♠ is under 7♦;
7♦ can go home once 6♦ has. It stops at the first card that is not showing, so it is quick.
"""

from __future__ import annotations

from ...klondike import DECK, KING, Card, Move, Pile, View
from ...klondike.cards import HOLDERS
from ...klondike.legality import Showing

LONGEST = 6
"""The most moves in a plan."""

_HOLDER_BITS = [sum(1 << holder.index for holder in holders) for holders in HOLDERS]


class Plan(Showing):
    """Some moves, and what would be showing after them. A card that they turn up stays unknown."""

    __slots__ = (
        "before",
        "columns",
        "dug",
        "face_down",
        "face_up",
        "foundations",
        "moves",
        "showing",
        "waste",
    )

    before: Plan | None
    """This plan without its last move."""
    moves: tuple[Move, ...]
    face_down: tuple[int, ...]
    showing: int
    """One bit, by `Card.index`, for each card in a run, at home, or readable on the waste."""
    columns: list[int | None]
    """By `Card.index`, the column in which each card lies face up."""
    dug: int | None
    """The column in which the last move turns up a card. No plan goes on after that."""

    def __init__(
        self,
        face_up: tuple[Pile, ...],
        face_down: tuple[int, ...],
        foundations: tuple[int, ...],
        waste: Pile,
        showing: int,
        columns: list[int | None],
    ) -> None:
        self.face_up, self.face_down, self.foundations = face_up, face_down, foundations
        self.waste, self.showing, self.columns = waste, showing, columns
        self.before, self.moves, self.dug = None, (), None

    def _hidden_counts(self) -> tuple[int, ...]:
        return self.face_down

    @staticmethod
    def empty(
        face_up: tuple[Pile, ...], face_down: tuple[int, ...], foundations: tuple[int, ...]
    ) -> Plan:
        """The plan of no moves, on a table with no waste."""
        showing = 0
        columns: list[int | None] = [None] * len(DECK)
        for column, run in enumerate(face_up, 1):
            for card in run:
                showing |= 1 << card.index
                columns[card.index] = column
        for suit, height in enumerate(foundations):
            showing |= (1 << height) - 1 << KING * suit
        return Plan(face_up, face_down, foundations, (), showing, columns)

    @staticmethod
    def on(view: View) -> Plan:
        """The plan of no moves, on the table that `view` shows."""
        return Plan.empty(view.face_up, view.face_down, view.foundations).with_waste(view.waste)

    def with_waste(self, waste: Pile) -> Plan:
        """The plan of no moves, on this table with these cards readable on the waste."""
        showing = self.showing
        for card in waste:
            showing |= 1 << card.index
        return Plan(self.face_up, self.face_down, self.foundations, waste, showing, self.columns)

    def then(self, move: Move) -> Plan:
        """This plan with one more legal move of a card."""
        card = move.card
        assert card is not None
        waste, dug = self.waste, None
        runs, heights = list(self.face_up), list(self.foundations)
        lifted: Pile = (card,)
        if source := self.columns[card.index]:
            run = runs[source - 1]
            depth = run.index(card)
            runs[source - 1], lifted = run[:depth], run[depth:]
            if not depth and self.face_down[source - 1]:
                dug = source
        elif self.is_home(card):
            heights[card.suit] -= 1
        else:
            waste = waste[:-1]
        if move.column:
            runs[move.column - 1] += lifted
        else:
            heights[card.suit] += 1
        columns = self.columns.copy()
        for moved in lifted:
            columns[moved.index] = move.column
        plan = Plan(tuple(runs), self.face_down, tuple(heights), waste, self.showing, columns)
        plan.before, plan.moves, plan.dug = self, (*self.moves, move), dug
        return plan

    def steps(self) -> list[tuple[Plan, Move]]:
        """Each move, with the table on which it is made."""
        return [*self.before.steps(), (self.before, self.moves[-1])] if self.before else []

    @property
    def brings_back(self) -> bool:
        """Whether any of the moves takes a card from a foundation."""
        return any(move.card and table.is_home(move.card) for table, move in self.steps())

    @property
    def column_emptied(self) -> int | None:
        """The column that the first move leaves empty, if it does."""
        table, move = self.steps()[0]
        return table.column_of(move.card) if move.card and table.stands_alone(move.card) else None

    @property
    def column_for_king(self) -> int | None:
        """The column that the first move empties, if a later one puts a King there."""
        column = self.column_emptied
        return column if column and self.face_up[column - 1] else None

    @property
    def gaps(self) -> list[int]:
        """The empty columns."""
        return [n for n, run in enumerate(self.face_up, 1) if not run and n != self.dug]

    def column_of(self, card: Card | str) -> int | None:
        return self.columns[(Card(card) if isinstance(card, str) else card).index]

    def card_on(self, card: Card) -> Card | None:
        """The card that lies on `card`, in a column, on the waste or at home."""
        column = self.columns[card.index]
        pile = self.face_up[column - 1] if column else self.waste
        if column or card in pile:
            return None if pile[-1] is card else pile[pile.index(card) + 1]
        return DECK[card.index + 1] if card.rank < self.foundations[card.suit] else None


# Most of these find nothing, and an empty list costs less than a generator.


def ways_off(plan: Plan, card: Card, room: int = LONGEST) -> list[Plan]:
    """The ways to go on from `plan`, to at most `room` moves in all, that end by moving `card`."""
    return ways_to_a_column(plan, card, room) + ways_home(plan, card, room)


def ways_home(plan: Plan, card: Card, room: int = LONGEST) -> list[Plan]:
    """Those of `ways_off` that send `card` home."""
    to_go = card.rank - plan.foundations[card.suit]
    if not 0 < to_go <= room - len(plan.moves):
        return []
    needed = (1 << to_go) - 1 << card.index + 1 - to_go
    if needed & ~plan.showing:
        return []
    return [
        ready.then(Move.home(card))
        for start in ([plan] if to_go == 1 else ways_home(plan, DECK[card.index - 1], room - 1))
        for ready in _baring(start, card, room - 1)
        if ready.is_next_home(card)
    ]


def ways_to_a_column(plan: Plan, card: Card, room: int = LONGEST) -> list[Plan]:
    """Those of `ways_off` that put `card` on a column."""
    if len(plan.moves) >= room or not plan.showing >> card.index & 1:
        return []
    if card.rank != KING and not plan.showing & _HOLDER_BITS[card.index]:
        return []
    in_a_column = plan.columns[card.index]
    # A safe card stays at home: the hint would only send it straight back.
    if not in_a_column and plan.is_home(card) and plan.is_safe(card):
        return []
    return [
        ready.then(Move.to_column(card, column))
        for start in ([plan] if in_a_column else _baring(plan, card, room - 1))
        for ready, column in _places(start, card, room - 1)
        if ready.columns[card.index] or not ready.card_on(card)
    ]


def _baring(plan: Plan, card: Card, room: int) -> list[Plan]:
    """The ways to leave nothing on `card`."""
    if plan.dug:
        return []
    if (rider := plan.card_on(card)) is None:
        return [plan]
    return [
        after for after in ways_off(plan, rider, room) if not (after.dug or after.card_on(card))
    ]


def _places(plan: Plan, card: Card, room: int) -> list[tuple[Plan, int]]:
    """The ways to have a column ready for `card`, each with that column."""
    if card.rank == KING:
        return _gaps(plan, room) if plan.hidden_under(card) or not plan.column_of(card) else []
    places = []
    for holder in HOLDERS[card.index]:
        if not plan.columns[holder.index]:
            ways = ways_to_a_column(plan, holder, room)
        elif (rider := plan.card_on(holder)) is None:
            ways = [plan]
        elif rider is not card:
            # The rider's only other place is one that `card` could take itself.
            ways = ways_home(plan, rider, room)
        else:
            continue
        for ready in ways:
            column = ready.columns[holder.index]
            if column and not ready.dug and ready.face_up[column - 1][-1] is holder:
                places.append((ready, column))
    return places


def _gaps(plan: Plan, room: int) -> list[tuple[Plan, int]]:
    if gaps := plan.gaps:
        return [(plan, gap) for gap in gaps]
    return [
        (ready, column)
        for column, (run, hidden) in enumerate(zip(plan.face_up, plan.face_down, strict=True), 1)
        if not hidden and run[0].rank != KING
        for ready in ways_off(plan, run[0], room)
        if not ready.face_up[column - 1]
    ]
