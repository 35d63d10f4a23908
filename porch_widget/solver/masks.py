"""A position as 64-bit masks of cards, the form in which the kernels take it.

Each suit has a lane of 16 bits, Ace lowest: ♣, ♦, ♠, ♥. So lanes side by side differ in colour,
and *twins*, the two cards of one rank and colour, lie 32 bits apart.

A *foot* is the first face-up card of a column, until it moves. The *talon* is the waste and the
stock together. A *reserve* is cards that can be had at any time: in Draw 1 with no limit on
passes, the whole talon. Under other rules, making a reserve of its end gives an easier game.
"""

from array import array
from collections.abc import Iterable
from itertools import pairwise

from ..klondike import DECK, KING, Card, Position, Rules

_LANES = (0, 16, 48, 32)
PLACES = tuple(_LANES[card.suit] + card.rank - 1 for card in DECK)
"""The place of each card's bit, by `Card.index`."""
CARD_AT = dict(zip(PLACES, DECK, strict=True))

_BY_REMAINDER = {(1 << place) % 67: place for place in range(64)}
PLACE_OF_BIT = array("Q", [_BY_REMAINDER.get(remainder, 0) for remainder in range(67)])
"""Indexed by `bit % 67`, which differs for all 64 bits, and is quick compiled or not."""

UNLIMITED = 3
"""Stands for no limit in a count of the passes still to come."""


def mask_of(cards: Iterable[Card]) -> int:
    return sum([1 << PLACES[card.index] for card in cards])


def table_by_card() -> "array[int]":
    return array("Q", [0]) * 64


def has_reserve(rules: Rules) -> bool:
    return rules.draw == 1 and rules.passes is None


class Layout:
    """A position as masks, and tables by card of what no move can change.

    Given `kept`, only that many cards from the start of the talon stay in it, in their order. The
    rest are a reserve.
    """

    def __init__(self, position: Position, kept: int = len(DECK)) -> None:
        rules = position.rules
        self.draw = rules.draw
        self.passes_left = rules.passes - position.pass_number if rules.passes else UNLIMITED
        lanes = zip(position.foundations, _LANES, strict=True)
        self.home = sum([((1 << height) - 1) << lane for height, lane in lanes])
        self.place_of_bit = PLACE_OF_BIT
        self.beneath = table_by_card()
        """For a card of the talon, the one before it; in a column, the face-down one under it."""
        self.depth = table_by_card()
        """How many cards lie face down under a card."""
        self.later = table_by_card()
        """The cards that follow a card in the talon."""
        self.weight = table_by_card()
        """What a position's key gains when a card leaves the place where it was dealt."""
        # A key is a number with a digit for each foundation, column and card of the talon, and one
        # for the pass. No two positions share one, and the largest takes 58 bits.
        self.home_weight = array("Q", [(KING + 1) ** lane for lane in range(4)])
        heights = zip(position.foundations, _LANES, strict=True)
        # From 1, since 0 marks an empty slot in the table.
        self.key = 1 + sum([height * self.home_weight[lane // 16] for height, lane in heights])
        weight = self._read_columns(position, (KING + 1) ** 4)
        self.pass_weight = self._read_talon(position, kept, weight)

    def _read_columns(self, position: Position, weight: int) -> int:
        self.shown = self.feet = self.covering = self.spaces = 0
        for hidden, run in zip(position.face_down, position.face_up, strict=True):
            if not run:
                self.spaces += 1
                continue
            self.shown |= mask_of(run)
            bit = 0
            for depth, card in enumerate((*hidden, run[0])):
                place = PLACES[card.index]
                self.beneath[place], self.depth[place], self.weight[place] = bit, depth, weight
                bit = 1 << place
                self.covering |= bit if depth else 0
            self.feet |= bit
            weight *= len(hidden) + 2
        return weight

    def _read_talon(self, position: Position, kept: int, weight: int) -> int:
        cards = position.waste + position.stock
        cards, self.reserve = cards[:kept], mask_of(cards[kept:])
        self.talon = later = mask_of(cards)
        self.last = 0
        for card in cards:
            place = PLACES[card.index]
            later ^= 1 << place
            self.beneath[place], self.later[place] = self.last, later
            self.weight[place] = weight
            self.last = 1 << place
            weight *= 2
        self.firsts, self.seconds = mask_of(cards[0::3]), mask_of(cards[1::3])
        """The cards that are first and second in their groups of three, in a fresh pass."""
        self.waste_top = mask_of(position.waste[-1:])
        to_come = mask_of(position.stock[self.draw - 1 :: self.draw])
        self.near = (self.waste_top | to_come | self.last) & self.talon
        """The cards that turning can bring to the top in this pass."""
        return weight


class ExactLayout(Layout):
    """The same, with what it takes to count moves: which card lies on which, and every turn."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        talon = position.waste + position.stock
        self.first, self.waste_size = mask_of(talon[:1]), len(position.waste)
        self.following = table_by_card()
        for before, after in pairwise(talon):
            self.following[PLACES[before.index]] = mask_of([after])

        pairs = [pair for run in position.face_up for pair in pairwise(run)]
        self.covered = mask_of(under for under, _ in pairs)
        self.crossed = mask_of(
            card for under, card in pairs if (PLACES[under.index] ^ PLACES[card.index]) & 32
        )
        self.unmoved = self.talon | self.feet | mask_of(sum(position.face_down, ()))

        self.work = table_by_card()
        """The work that is saved when a card leaves its place, guessed in quarters of a move."""
        for card in talon:
            self.work[PLACES[card.index]] = 8
        for hidden, run in zip(position.face_down, position.face_up, strict=True):
            for depth, card in enumerate(hidden + run[:1]):
                blocks = any(
                    low.suit == card.suit and low.rank < card.rank for low in hidden[:depth]
                )
                self.work[PLACES[card.index]] = 2 + 4 * (depth > 0) + 4 * blocks
