"""A position as 64-bit masks of cards, the form in which the kernels take it.

Each suit has a lane of 16 bits, Ace lowest: ♣, ♦, ♠, ♥. So lanes side by side differ in colour,
and *twins*, the two cards of one rank and colour, lie 32 bits apart.

A *foot* is the first face-up card of a column, until it moves. The *talon* is the waste and the
stock together. With Draw 1 and no limit on passes any of its cards can be had at any time, which
makes it a *reserve*.
"""

from array import array
from collections.abc import Iterable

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


def has_reserve(rules: Rules) -> bool:
    return rules.draw == 1 and rules.passes is None


class Layout:
    """A position as masks, and tables by card of what no move can change."""

    def __init__(self, position: Position) -> None:
        rules = position.rules
        self.draw = rules.draw
        self.reserve = has_reserve(rules)
        self.passes_left = rules.passes - position.pass_number if rules.passes else UNLIMITED
        lanes = zip(position.foundations, _LANES, strict=True)
        self.home = sum([((1 << height) - 1) << lane for height, lane in lanes])
        self.place_of_bit = PLACE_OF_BIT
        self.beneath = array("Q", [0]) * 64
        """For a card of the talon, the one before it; in a column, the face-down one under it."""
        self.depth = array("Q", [0]) * 64
        """How many cards lie face down under a card."""
        self.later = array("Q", [0]) * 64
        """The cards that follow a card in the talon."""
        self.weight = array("Q", [0]) * 64
        """What a position's key gains when a card leaves the place where it was dealt."""
        # A key is a number with a digit for each foundation, column and card of the talon, and one
        # for the pass. No two positions share one, and the largest takes 58 bits.
        self.home_weight = array("Q", [(KING + 1) ** lane for lane in range(4)])
        self.pass_weight = self._read_talon(position, self._read_columns(position, (KING + 1) ** 4))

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

    def _read_talon(self, position: Position, weight: int) -> int:
        cards = position.waste + position.stock
        self.talon = later = mask_of(cards)
        self.last = 0
        for card in cards:
            place = PLACES[card.index]
            later ^= 1 << place
            self.beneath[place], self.later[place] = self.last, later
            self.weight[place] = 0 if self.reserve else weight
            self.last = 1 << place
            weight *= 2
        self.firsts, self.seconds = mask_of(cards[0::3]), mask_of(cards[1::3])
        """The cards that are first and second in their groups of three, in a fresh pass."""
        self.waste_top = mask_of(position.waste[-1:])
        self.near = self.waste_top | mask_of(position.stock[self.draw - 1 :: self.draw]) | self.last
        """The cards that turning can bring to the top in this pass."""
        return weight
