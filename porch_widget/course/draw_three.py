"""A player made of the eighth lesson's rules for Draw 3, and the same player with one lapse each.

It knows what the strip of seen cards shows and no more. It chooses a card and turns the stock to
it, so its choices are plans. A needed card is what the habit of the stock's order says it is.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ..advice import terms
from ..advice.deductions import Deductions
from ..advice.habits.worth import stock_match
from ..klondike import KING, Card, Deal, Game, Memory, Move, Position, Rules, View
from ..klondike.position import STOCK_SIZE
from ..klondike.reach import turned, turns_to_reach
from . import habits
from .worth import CostTable, chosen_lapses

DRAW_3 = Rules(draw=3)
Plan = list[Move]


@dataclass(frozen=True)
class Take:
    """One card of the stock that is in reach and fits, and what would follow from playing it."""

    card: Card
    turns: int
    """Until the card is on top of the waste."""
    before: Deductions
    needed: frozenset[Card]
    """The needed cards that are in reach now."""

    @cached_property
    def ready(self) -> Position:
        return turned(self.before.position, self.turns)

    @property
    def place(self) -> int:
        """In the order of a fresh pass."""
        return len(self.ready.waste)

    @property
    def in_this_pass(self) -> bool:
        return self.ready.pass_number == self.before.position.pass_number

    @cached_property
    def move(self) -> Move:
        """Home if that keeps the foundations level and no covering card waits, else a column."""
        moves = [move for move in self.ready.legal_moves() if move.card is self.card]
        level = terms.keeps_level(self.ready, self.card)
        if level and not self.before.waiting_for(self.card):
            return moves[0]
        return next((move for move in moves if move.column), moves[0])

    @property
    def plan(self) -> Plan:
        return [Move.TURN] * self.turns + [self.move]

    @cached_property
    def after(self) -> Deductions:
        return Deductions(self.ready.play(self.move), self.before.unseen)

    @cached_property
    def in_hand(self) -> list[Card]:
        """The cards that would then be in reach, and fit."""
        return [card for card in self.after.in_reach if self.after.has_a_place(card)]

    @cached_property
    def brought_out(self) -> list[Card]:
        """The needed cards that it would bring into reach."""
        old = self.before.in_reach
        return [card for card in self.in_hand if card not in old and self.after.use_for(card)]


Preference = Callable[[Take], int]
"""Of the cards still in question, keep those that score the most."""


def keeps_one_in_hand(take: Take) -> int:
    return bool(take.in_hand)


def is_no_wrong_king(take: Take) -> int:
    before, card = take.before, take.card
    fills_last_gap = card.rank == KING and before.gaps == 1 and not before.queen_for(card)
    return not (fills_last_gap and terms.queen_left_out(before.position, card))


def uncovers(take: Take) -> int:
    """A covering card waits to land on it."""
    awaited = take.card in take.needed and take.before.waiting_for(take.card)
    return bool(awaited and take.move.column)


def buries_nothing(take: Take) -> int:
    """It puts no needed card out of reach, unless it brings out another."""
    return take.needed <= {take.card, *take.after.in_reach} or bool(take.brought_out)


def brings_out(take: Take) -> int:
    """With no needed card in reach, it is the last chance in a pass to shift one into reach."""
    later = take.after.position.stock
    if take.needed or not any(card in later for card in take.brought_out):
        return 0
    return take.place + STOCK_SIZE * take.in_this_pass


def keeps_two_in_hand(take: Take) -> int:
    return min(2, len(take.in_hand))


def lies_last(take: Take) -> int:
    return take.place


@dataclass(frozen=True)
class Player:
    """The lesson's list. Its fields are the rules that a lapse can change."""

    key: str = "keeper"
    """What its measurement is filed under."""
    looks_first: bool = True
    preferences: tuple[Preference, ...] = (
        keeps_one_in_hand,
        is_no_wrong_king,
        uncovers,
        buries_nothing,
        brings_out,
        keeps_two_in_hand,
        lies_last,
    )
    goes_home: habits.Rule = habits.goes_home_evenly
    frees_cards: bool = True

    def play(self, deal: Deal) -> Game:
        game = Game(deal, DRAW_3)
        while plan := self.plan(game.memory):
            for move in plan:
                game.play(move)
        return game

    def plan(self, memory: Memory) -> Plan:
        """What to do next. Nothing, once the game is won or the rules have no more to offer."""
        view = memory.view
        moves = [move for move in view.legal_moves() if move.card and view.column_of(move.card)]
        moves.sort(key=lambda move: -view.hidden_under(move.card))
        for rule in (self.goes_home, habits.uncovers):
            if move := next((move for move in moves if rule(view, move)), None):
                return [move]
        deductions = Deductions.of(memory)
        if room := _room_for_a_king(deductions, moves):
            return room
        if not (self.looks_first and not memory.has_seen_stock) and (
            take := self.choice(deductions)
        ):
            return take.plan
        if not memory.has_seen_stock:
            return [Move.TURN]
        last_resorts = [[move] for move in moves if move.is_home]
        return next(iter(last_resorts + list(_freeing(view, moves)) * self.frees_cards), [])

    def choice(self, deductions: Deductions) -> Take | None:
        """The card to take from the stock. Of equals, the first that turning comes to."""
        takes = takes_in(deductions)
        for preference in self.preferences:
            if len(takes) > 1:
                scores = list(map(preference, takes))
                takes = [take for take, n in zip(takes, scores, strict=True) if n == max(scores)]
        return next(iter(takes), None)


def takes_in(deductions: Deductions) -> list[Take]:
    ways = turns_to_reach(deductions.position)
    cards = [
        card for card in ways if card not in deductions.unseen and deductions.has_a_place(card)
    ]
    needed = frozenset(filter(deductions.use_for, cards))
    return [Take(card, ways[card], deductions, needed) for card in cards]


def _room_for_a_king(deductions: Deductions, moves: list[Move]) -> Plan:
    table = deductions.position
    ways = [move for move in moves if terms.empties_a_column(table, move)]
    if deductions.gaps or not ways:
        return []
    ready = any(card.rank == KING for card in (*deductions.covering, *deductions.in_reach))
    return [min(ways, key=lambda move: move.is_home)] * ready


def _freeing(view: View, moves: list[Move]) -> Iterator[Plan]:
    """Part of a run shifted, and the card beneath it sent home."""
    for move in moves:
        freed = move.card and view.card_under(move.card)
        if freed and view.is_next_home(freed):
            yield [move, Move.home(freed)]


KEEPER = Player()


def _without(key: str, *rules: Preference) -> Player:
    return Player(key, preferences=tuple(one for one in KEEPER.preferences if one not in rules))


LAPSES = {
    "plays in the first pass": Player("first-pass", looks_first=False),
    "takes the nearest card": _without("nearest", lies_last),
    "keeps nothing in hand": _without("nothing-in-hand", keeps_one_in_hand, keeps_two_in_hand),
    "ignores what the table needs": _without("needs-ignored", uncovers, buries_nothing, brings_out),
    "sends every column card home": Player("all-home", goes_home=habits.goes_home),
    "never frees a card": Player("never-frees", frees_cards=False),
    "takes the cards as they come": Player("any-order", looks_first=False, preferences=()),
}
"""Players that keep every rule but one, by what they do instead. The last ignores the order."""


def play_draw_3(deal: int | Deal, lapse: str | None = None) -> Game:
    """The game that lesson 8's rules make of a deal, or the same rules with one broken.

    Args:
        deal: A `Deal`, or its number.
        lapse: What the player does instead, as `cost_in_draw_3()` lists it.
    """
    chosen_lapses([] if lapse is None else [lapse], LAPSES)
    player = KEEPER if lapse is None else LAPSES[lapse]
    return player.play(deal if isinstance(deal, Deal) else Deal.numbered(deal))


def cost_in_draw_3(*lapses: str) -> CostTable:
    """What breaking each of lesson 8's rules was measured to cost.

    Args:
        lapses: Those to show, such as "keeps nothing in hand". With none, all are shown.
    """
    keys = {name: LAPSES[name].key for name in chosen_lapses(lapses, LAPSES)}
    return CostTable.of(stock_match(), DRAW_3, keys, "keeps every rule")
