# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True, cpow=True
# cython: initializedcheck=False, infer_types=True
# mypy: disable-error-code="type-arg, valid-type"
"""A very quick player that remembers the stock, and plays out guesses at the unseen cards.

It is fair. It scores each step from cards that it has seen, and tries the best first. It may
take steps back, as a person does in their head, but never one that has shown it a new card.

A set of cards is a bit mask. Card 4 * rank + s fits on cards (card + 4) and (card + 4) ^ 1, and
goes home before (card + 4) ^ 2. Twins, card and card ^ 1, share a rank and a colour. A run can
cross from one twin to the other at will, so the table records only how many of the two are
uncovered. The talon is the waste and the stock together, in the order drawn.

A step is 2 * card to a column, 2 * card + 1 home, TURN or STAY. Once the whole talon has been
seen, a step takes any card that turning can reach.

A playout ends with a number of cards home: 52 for a win. At a dead end, a player for money goes
back to where most were home. A player who only wants to win counts none.
"""

from array import array
from typing import Any

try:
    import cython
    from cython import ulonglong as Cards  # noqa: N812
except ImportError:
    from ...solver import no_cython as cython  # type: ignore[no-redef]

    globals()["Cards"] = cython.ulonglong  # The compiler allows no assignment to a C type's name.

TURN = cython.declare(cython.int, 0)
STAY = cython.declare(cython.int, 1)

# The weights form a row of 64 for each kind of step and each feature, as weights.py names them.
FEATURES = cython.declare(cython.int, 40)
# Room for the steps of one position, and for the positions between one new card and the next.
WIDEST = cython.declare(cython.int, 32)
DEEPEST = cython.declare(cython.int, 256)
# An ending is filed under the top 17 bits of its key.
ENDINGS_SHIFT = cython.declare(cython.int, 47)

ONE = cython.declare(Cards, 1)
DECK = cython.declare(Cards, 0x00FFFFFFFFFFFFF0)
ALL_HOME = cython.declare(Cards, 52)
KINGS = cython.declare(Cards, 0x00F0000000000000)
ACES_AND_TWOS = cython.declare(Cards, 0xFF0)
EVEN = cython.declare(Cards, 0x5555555555555555)
PAIRS = cython.declare(Cards, 0x3333333333333333)
NIBBLES = cython.declare(Cards, 0x0F0F0F0F0F0F0F0F)
BYTES = cython.declare(Cards, 0x0101010101010101)
WORD = cython.declare(Cards, 0xFFFFFFFFFFFFFFFF)
MIXER = cython.declare(Cards, 0xD1342543DE82EF95)


@cython.cfunc
@cython.exceptval(check=False)
def count(cards: Cards) -> cython.int:
    cards -= cards >> 1 & EVEN
    cards = (cards & PAIRS) + (cards >> 2 & PAIRS)
    return (((cards + (cards >> 4)) & NIBBLES) * BYTES & WORD) >> 56


@cython.cfunc
@cython.exceptval(check=False)
def few(cards: Cards) -> cython.int:
    """How many cards there are, counting no further than three."""
    rest: Cards = cards & (cards - 1)
    return (cards != 0) + (rest != 0) + (rest & (rest - 1) != 0)


@cython.cfunc
@cython.exceptval(check=False)
def lowest(cards: Cards) -> cython.int:
    return count(~cards & (cards - 1))


@cython.cfunc
@cython.exceptval(check=False)
def with_twins(cards: Cards) -> Cards:
    return ((cards | cards >> 1) & EVEN) * 3


@cython.cfunc
@cython.exceptval(check=False)
def next_in_suit(cards: Cards) -> Cards:
    return ((cards & PAIRS) << 6 | (cards & ~PAIRS) << 2) & DECK


@cython.cfunc
@cython.exceptval(check=False)
def last_in_suit(cards: Cards) -> Cards:
    return (cards & PAIRS) >> 2 | (cards & ~PAIRS) >> 6


@cython.cfunc
@cython.exceptval(check=False)
def several(cards: Cards) -> cython.int:
    """How many cards there are, counting no further than seven."""
    return min(count(cards), 7)


@cython.cfunc
@cython.exceptval(check=False)
def either_way(one: cython.int, other: cython.int) -> cython.int:
    """Two numbers below eight as one, whichever comes first."""
    return 8 * max(one, other) + min(one, other)


@cython.cfunc
@cython.exceptval(check=False)
def below_in_suit(card: cython.int) -> Cards:
    return (BYTES << (card & 7) | BYTES << ((card ^ 6) & 7)) & (ONE << card) - 1


@cython.cfunc
@cython.exceptval(check=False)
def mixed(bits: Cards) -> Cards:
    bits = (bits ^ bits >> 32) * MIXER & WORD
    return (bits ^ bits >> 29) * MIXER & WORD


@cython.final
@cython.cclass
class Player:
    """Plays on from one table, as `playouts.Table` describes it."""

    # The table as it stands. Bases are the deepest face-up cards; covering ones lie on others.
    up: Cards
    tops: Cards
    bases: Cards
    covering: Cards
    home: Cards
    talon: Cards
    unseen: Cards
    waste_top: cython.int
    refills: cython.int
    # The talon's first, fourth, ... cards; its second, fifth, ...; its third, sixth, ...
    firsts: Cards
    seconds: Cards
    thirds: Cards
    # Only these may move next, when a card has just come back from home for them.
    owed: Cards

    # What follows from the table, worked out by `_survey` and `_list_steps`.
    this_pass: Cards
    reach: Cards
    fits: Cards
    due: Cards
    gaps: cython.int
    outlets: Cards
    # The three features that all the steps of a position share.
    stage: cython.int
    mobility: cython.int
    room: cython.int
    # With `up`, the binary digits of each card's `_status`.
    ones: Cards
    twos: Cards

    # The guess: by card, what it lies on, how many lie under it, and the talon cards before it.
    under: cython.int[::1]
    depth: cython.int[::1]
    earlier: Cards[::1]
    order: cython.int[::1]
    shuffled: cython.int[::1]

    start: Cards[::1]
    layout: cython.int[::1]
    talon_size: cython.int
    waste_size: cython.int
    first_refills: cython.int
    draw: cython.int
    limited: cython.bint
    free_stock: cython.bint
    for_money: cython.bint

    weights: cython.double[::1]
    patience: cython.int
    effort: cython.int
    steps: cython.int[::1]
    scores: cython.double[::1]
    features: cython.int[::1]
    visited: Cards[::1]
    visit: Cards

    # Plans often differ only in their order, so their playouts meet. An ending is the key of a
    # position met before, with the cards that went home from there in its six lowest bits.
    endings: Cards[::1]
    trail: Cards[::1]
    buried: Cards
    # Since the last new card: the most cards home, and the talon cards that were never taken.
    most_home: cython.int
    untaken: Cards

    # For `practise`: steps are drawn by lot, and earn `credit` in `gradient`.
    lot: Cards
    credit: cython.double
    gradient: cython.double[::1]

    def __init__(
        self, weights: object, draw: int, limited: bool, for_money: bool, patience: int
    ) -> None:
        """`patience` is how many positions it will try after a dead end, before it gives up."""
        self.weights, self.draw, self.limited, self.patience = weights, draw, limited, patience
        self.free_stock, self.for_money = draw == 1 and not limited, for_money
        self.under, self.depth = array("i", [0]) * 64, array("i", [0]) * 64
        self.order, self.shuffled = array("i", [0]) * 64, array("i", [0]) * 64
        self.earlier = array("Q", [0]) * 64
        self.steps = array("i", [0]) * (DEEPEST * WIDEST)
        self.scores = array("d", [0]) * (DEEPEST * WIDEST)
        self.features = array("i", [0]) * (DEEPEST * WIDEST * FEATURES)
        self.visited = array("Q", [0]) * 1024
        self.endings, self.trail = array("Q", [0]) * (1 << 64 - ENDINGS_SHIFT), array("Q", [0]) * 64
        self.visit, self.lot, self.credit = 0, 0, 0.0

    def sit_at(self, table: Any) -> None:
        """Take this table as the start of every game to come."""
        masks, layout, self.talon_size, self.waste_size, self.first_refills = table
        self.start, self.layout = array("Q", masks), array("i", layout)

    def options(self) -> list[tuple[int, float]]:
        """The steps worth trying at the start, with their scores."""
        self._deal(0)
        return [(self.steps[i], self.scores[i]) for i in range(self._list_steps(0, False))]

    def cards_home(self, step: cython.int, guess: cython.int) -> int:
        """How the guess of this number ends, beginning with `step`."""
        self._deal(guess)
        self._play(step)
        return int(self._play_out(True))

    def dead_end(self, step: cython.int, guess: cython.int) -> tuple[int, int]:
        """The cards of a lost guess that could not leave their face-down cards, and the talon."""
        self._deal(guess)
        self._play(step)
        self._play_out(False)
        return self.covering, 0 if self.free_stock else self.untaken

    def guessed(self, guess: cython.int) -> list[int]:
        """The unseen cards as this guess lays them: down each column, then along the talon."""
        self._deal(guess)
        return [self.shuffled[place] for place in range(count(self.unseen) - 1, -1, -1)]

    def practise(self, guess: cython.int, tries: cython.int, gradient: object) -> int:
        """Play one guess several times by lot, add the policy gradient, and count cards home."""
        self.gradient = gradient
        ends = [self._attempt(guess, attempt, 0.0) for attempt in range(tries)]
        for attempt in range(tries if min(ends) < max(ends) else 0):
            self._attempt(guess, attempt, (ends[attempt] - sum(ends) / (1.0 * tries)) / ALL_HOME)
        return int(sum(ends))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _attempt(self, guess: cython.int, attempt: cython.int, credit: cython.double) -> cython.int:
        self._deal(guess)
        self.lot, self.credit = mixed(self.unseen + 64 * guess + attempt) | 1, credit
        home: cython.int = self._play_out(False)
        self.lot, self.credit = 0, 0.0
        return home

    @cython.cfunc
    @cython.exceptval(check=False)
    def _deal(self, guess: cython.int) -> cython.void:
        """Set the table out afresh, with the unseen cards where this guess puts them."""
        self.up, self.tops, self.home = self.start[0], self.start[1], self.start[2]
        self.unseen, self.refills = self.start[3], self.first_refills
        self.bases = self.covering = self.talon = self.owed = 0
        self.firsts = self.seconds = self.thirds = self.buried = 0
        left: Cards = self.unseen
        luck: Cards = mixed(left) ^ guess
        size: cython.int = 0
        while left:
            luck = mixed(luck ^ left)
            place: cython.int = (luck >> 32) * (size + 1) >> 32
            self.shuffled[size] = self.shuffled[place]
            self.shuffled[place] = lowest(left)
            left &= left - 1
            size += 1
        card: cython.int
        for place in range(7):
            card, hidden = self.layout[2 * place], self.layout[2 * place + 1]
            self.bases |= ONE << card & DECK
            self.covering |= ONE << card if hidden else 0
            while hidden:
                size -= 1
                self.depth[card], self.under[card] = hidden, self.shuffled[size]
                self.buried = mixed(self.buried ^ (64 * card + self.shuffled[size]))
                card, hidden = self.shuffled[size], hidden - 1
            self.depth[card] = 0
        for place in range(self.talon_size):
            card = self.layout[14 + place]
            if not card:
                size -= 1
                card = self.shuffled[size]
            self.order[place], self.earlier[card] = card, self.talon
            self.talon |= ONE << card
            self.firsts, self.seconds, self.thirds = (
                self.firsts | (ONE << card if place % 3 == 0 or self.draw == 1 else 0),
                self.seconds | (ONE << card if place % 3 == 1 or self.draw == 1 else 0),
                self.thirds | (ONE << card if place % 3 == 2 or self.draw == 1 else 0),
            )
        self.waste_top = self.waste_size - 1
        self._survey()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _still_there(self, place: cython.int) -> cython.int:
        """The nearest place of the talon, this one or before, that has its card; else -1."""
        while place >= 0 and not self.talon >> self.order[place] & 1:
            place -= 1
        return place

    @cython.cfunc
    @cython.exceptval(check=False)
    def _card_at(self, place: cython.int) -> Cards:
        return ONE << self.order[place] if place >= 0 else 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _in_step_with(self, card: cython.int) -> Cards:
        """The talon cards that come to the top later in a pass that has `card` there."""
        bit: Cards = ONE << card
        group: Cards = self.firsts if self.firsts & bit else self.seconds
        return (self.thirds if self.thirds & bit else group) & ~self.earlier[card] & ~bit

    @cython.cfunc
    @cython.exceptval(check=False)
    def _survey(self) -> cython.void:
        """Work out which talon cards a step may take."""
        self.this_pass = self.reach = self._card_at(self.waste_top)
        if not self.talon & self.unseen:
            self.this_pass |= self._card_at(self._still_there(self.talon_size - 1))
            if self.waste_top < 0:
                self.this_pass |= self.thirds
            else:
                self.this_pass |= self._in_step_with(self.order[self.waste_top])
            self.reach = self.this_pass | (self.thirds if self.refills else 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _play(self, step: cython.int) -> cython.bint:
        """Play a step, and say whether it showed a new card."""
        unseen: Cards = self.unseen
        card: cython.int = step >> 1
        bit: Cards = ONE << card
        twins: Cards = with_twins(bit)
        self.owed = 0
        if step == TURN:
            self._turn()
        if not card:
            return self.unseen != unseen
        if step & 1:
            self.home |= bit
            if self.up & bit:
                self.up ^= bit
                self.tops ^= bit if self.tops & bit else twins ^ bit
                if not self.bases & bit:
                    self.tops |= ONE << lowest(twins << 4 & self.up & ~self.tops)
        else:
            if bit & KINGS:
                self.bases ^= bit if not self.up & bit else 0
            else:
                self.tops ^= ONE << lowest(twins << 4 & self.tops)
            if not self.up & bit:
                self.up, self.tops = self.up | bit, self.tops | bit
            if self.home & bit:
                self.home ^= bit
                self.owed = twins >> 4 & (self.bases | self.reach)
        if step & 1 or not bit & KINGS:
            self.bases &= ~bit
        if self.talon & bit:
            self._take(card)
        elif self.covering & bit:
            self.covering ^= bit
            card = self.under[card]
            bit = ONE << card
            self.up, self.tops, self.bases = self.up | bit, self.tops | bit, self.bases | bit
            self.unseen ^= bit
            self.covering |= bit if self.depth[card] else 0
        return self.unseen != unseen

    @cython.cfunc
    @cython.exceptval(check=False)
    def _take(self, card: cython.int) -> cython.void:
        """Take a card out of the talon, which moves each later one a place forward."""
        if self.limited and not self.this_pass >> card & 1:
            self.refills -= 1
        self.talon ^= ONE << card
        early: Cards = self.earlier[card]
        late: Cards = self.talon & ~early
        self.firsts, self.seconds, self.thirds = (
            self.firsts & early | self.seconds & late,
            self.seconds & early | self.thirds & late,
            self.thirds & early | self.firsts & late,
        )
        self.waste_top = self._still_there(count(early) - 1)
        self._read_waste()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _can_turn(self) -> cython.bint:
        return self.refills or self.waste_top < self._still_there(self.talon_size - 1)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _turn(self) -> cython.void:
        last: cython.int = self._still_there(self.talon_size - 1)
        turned: cython.int = 0
        self.owed = 0
        if self.waste_top == last:
            self.waste_top = -1
            self.refills -= self.limited
        else:
            while turned < self.draw and self.waste_top < last:
                self.waste_top += 1
                turned += self.talon >> self.order[self.waste_top] & 1
        self._read_waste()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _read_waste(self) -> cython.void:
        place: cython.int = self.waste_top
        if self.talon & self.unseen:
            for _ in range(self.draw):
                self.unseen &= ~self._card_at(place)
                place = self._still_there(place - 1)
        self._survey()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _play_out(self, recalls: cython.bint) -> cython.int:
        """If it `recalls` endings, it may stop short of the end."""
        # With no limit on passes, a look through the whole stock costs next to nothing.
        while self.talon & self.unseen and not self.limited:
            self._turn()
        home: cython.int = ALL_HOME
        met: cython.int = 0
        while not self._as_good_as_won():
            if recalls:
                key: Cards = self._key()
                if self.endings[key >> ENDINGS_SHIFT] ^ key <= ALL_HOME:
                    home = self.endings[key >> ENDINGS_SHIFT] ^ key
                    break
                self.trail[met], met = key, met + 1
            self.effort, self.most_home, self.untaken = self.patience, 0, self.talon
            self.visit = (self.visit + MIXER) & WORD
            if not self._find_news(0):
                home = self.most_home
                break
        for i in range(met):
            self.endings[self.trail[i] >> ENDINGS_SHIFT] = self.trail[i] | home
        return home

    @cython.cfunc
    @cython.exceptval(check=False)
    def _key(self) -> Cards:
        """A multiple of 64 that stands for all on which the rest of a playout depends."""
        key: Cards = mixed(mixed(mixed(self.buried ^ self.up) ^ self.tops) ^ self.bases)
        key = mixed(mixed(mixed(key ^ self.home) ^ self.unseen) ^ self.owed ^ self.refills)
        if not self.free_stock:
            for place in range(self.talon_size):
                card: Cards = self.order[place] + 64 * (place == self.waste_top)
                if self.talon >> self.order[place] & 1:
                    key = (key ^ key >> 32 ^ card) * MIXER & WORD
        return mixed(key) >> 6 << 6

    @cython.cfunc
    @cython.exceptval(check=False)
    def _as_good_as_won(self) -> cython.bint:
        return not self.covering and (self.free_stock or not self.talon)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _find_news(self, level: cython.int) -> cython.bint:
        """Search, best step first, for a way to see a new card or to win, and stay there."""
        if self._as_good_as_won():
            return True
        self.untaken &= self.talon
        if self.for_money:
            self.most_home = max(self.most_home, self._cash())
        if level == DEEPEST or self._been_here():
            return False
        up, tops, bases, home, talon = self.up, self.tops, self.bases, self.home, self.talon
        firsts, seconds, thirds = self.firsts, self.seconds, self.thirds
        this_pass, reach, top, refills = self.this_pass, self.reach, self.waste_top, self.refills
        first: cython.int = level * WIDEST
        left: cython.int = self._list_steps(first, True)
        # The way to the first dead end is free.
        self.effort -= self.effort < self.patience
        for _ in range(left):
            chosen = self._draw_lot(first, left) if self.lot else self._best(first, left)
            self.scores[chosen] = -1e9
            if self._play(self.steps[chosen]) or self._find_news(level + 1):
                return True
            self.effort -= 1
            if self.effort <= 0:
                break
            self.up, self.tops, self.bases, self.home, self.talon = up, tops, bases, home, talon
            self.firsts, self.seconds, self.thirds = firsts, seconds, thirds
            self.this_pass, self.reach = this_pass, reach
            self.waste_top, self.refills = top, refills
        return False

    @cython.cfunc
    @cython.exceptval(check=False)
    def _cash(self) -> cython.int:
        """The cards home, with those that only wait in a free stock to follow them."""
        home: Cards = self.home
        while self.free_stock and next_in_suit(home) & self.talon & ~home:
            home |= next_in_suit(home) & self.talon
        return count(home & DECK)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _been_here(self) -> cython.bint:
        key: Cards = mixed(mixed(mixed(self.home) ^ self.talon) ^ self.bases ^ self.owed << 8)
        if not self.free_stock:
            key = mixed(key ^ (4 * (self.waste_top + 1) + self.refills))
        # Adding `visit` makes the entries of earlier searches miss, with no need to clear them.
        known: cython.bint = self.visited[key >> 54] == (key + self.visit) & WORD
        self.visited[key >> 54] = (key + self.visit) & WORD
        return known

    @cython.cfunc
    @cython.exceptval(check=False)
    def _best(self, first: cython.int, size: cython.int) -> cython.int:
        best: cython.int = first
        for i in range(first + 1, first + size):
            best = i if self.scores[i] > self.scores[best] else best
        return best

    @cython.cfunc
    @cython.exceptval(check=False)
    def _draw_lot(self, first: cython.int, size: cython.int) -> cython.int:
        """Choose with odds that double with each point of score."""
        if size == 1:
            return first
        chosen: cython.int = self._best(first, size)
        top: cython.double = self.scores[chosen]
        total: cython.double = 0.0
        odds: cython.double
        for i in range(first, first + size):
            odds = 2.0 ** (self.scores[i] - top)
            total += odds
            self.lot = mixed(self.lot) | 1
            if (self.lot >> 32) * total < odds * 4294967296.0:
                chosen = i
        if self.credit:
            for i in range(first, first + size):
                odds = self.credit * ((i == chosen) - 2.0 ** (self.scores[i] - top) / total)
                for feature in range(i * FEATURES, (i + 1) * FEATURES):
                    self.gradient[self.features[feature]] += odds
        return chosen

    @cython.cfunc
    @cython.exceptval(check=False)
    def _list_steps(self, first: cython.int, hasty: cython.bint) -> cython.int:
        """Write the steps worth trying, and their scores, from index `first`. Returns how many.

        A safe move home is the only step. If `hasty`, that goes for a card in a free stock too;
        the coach is not, lest it go round the stock for one while a good move waits on the table.
        """
        landings: Cards = with_twins(self.tops)
        self.due = next_in_suit(self.home) & ~self.home
        homeward: Cards = self.due & (self.up & landings | self.reach) if not self.owed else 0
        needless: Cards = (self.home & self.home >> 1 & EVEN) * 3 << 4 | ACES_AND_TWOS
        # In Draw 3, or with few passes, taking a talon card has a price even when it is safe.
        safe: Cards = homeward & needless & (DECK if self.free_stock and hasty else self.up)
        if safe:
            self.steps[first], self.scores[first] = 2 * lowest(safe) + 1, 0.0
            return 1

        self.gaps = 7 - count(self.bases)
        self.fits = (landings >> 4 | (KINGS if self.gaps else 0)) & DECK
        movers: Cards = self.covering | self.reach
        if movers & KINGS and not self.gaps:
            movers |= self.bases & ~KINGS
        wanted: Cards = with_twins(movers) << 4 & ~landings
        returning: Cards = last_in_suit(self.due) | self.home & KINGS
        building: Cards = self.fits & (self.owed or movers | returning & wanted & ~needless)
        if self.free_stock and hasty:
            # A card of a free stock is always at hand, so it waits there until it is of use.
            homeward &= ~self.talon | self._leading_home()
            building &= ~self.talon | self._links_for(movers & ~self.talon, landings) | self.owed

        size: cython.int = 0
        if self.talon & self.unseen and not self.owed and self._can_turn():
            self.steps[first], size = TURN, 1
        while homeward:
            self.steps[first + size], size = 2 * lowest(homeward) + 1, size + 1
            homeward &= homeward - 1
        while building:
            self.steps[first + size], size = 2 * lowest(building), size + 1
            building &= building - 1
        self.scores[first] = 0.0
        if size > 1:
            self._describe_table()
            for i in range(first, first + size):
                self._score(i)
        return size

    @cython.cfunc
    @cython.exceptval(check=False)
    def _links_for(self, movers: Cards, landings: Cards) -> Cards:
        """The cards that would make a place for a mover, or help to free a card that is due."""
        links: Cards = (with_twins(movers) << 4 | with_twins(self.due & self.up)) & ~landings
        more: Cards = links
        while more:
            more = with_twins(more & (self.talon | self.home)) << 4 & ~landings
            links |= more
        return links

    @cython.cfunc
    @cython.exceptval(check=False)
    def _leading_home(self) -> Cards:
        """The talon cards that a card on the table could follow home."""
        leading: Cards = 0
        more: Cards = self.up
        while more:
            more = last_in_suit(more) & self.talon
            leading |= more
        return leading

    @cython.cfunc
    @cython.exceptval(check=False)
    def _describe_table(self) -> cython.void:
        movable: Cards = self.covering & (self.fits | self.due & with_twins(self.tops))
        alone: Cards = self.bases & ~self.covering
        self.outlets = self._outlets(self.tops, self.home, self.talon & ~self.unseen, self.gaps)
        self.stage = min(count(self.unseen & ~self.talon) // 3, 7) * 8 + count(self.talon) // 4
        self.mobility = 8 * count(self.covering) + count(movable)
        self.room = (
            few(alone & ~KINGS) + 4 * few(alone & KINGS) + 16 * few(self.covering & self.outlets)
        )

    @cython.cfunc
    @cython.exceptval(check=False)
    def _outlets(self, tops: Cards, home: Cards, known: Cards, gaps: cython.int) -> Cards:
        """The cards that would have a place, if the `known` ones could be played at will."""
        landings: Cards = with_twins(tops) | (KINGS << 4 if gaps else 0)
        spare: Cards = known | landings & self.up & ~self.covering
        links: Cards = with_twins(known)
        landings |= links & landings >> 4
        links &= links >> 4
        landings |= links & landings >> 8
        links &= links >> 8
        landings |= links & landings >> 16
        while next_in_suit(home) & spare & ~home:
            home |= next_in_suit(home) & spare
        return landings >> 4 | next_in_suit(home)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _status(self, card: cython.int) -> cython.int:
        """Where a card is known to be.

        0 unseen, 1 home, 2 in the talon, 3 there and in reach, 4 a base on the table itself,
        5 a covering base, 6 on a run.
        """
        return (self.ones >> card & 1) + 2 * (self.twos >> card & 1) + 4 * (self.up >> card & 1)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _status_of_twins(self, card: cython.int) -> cython.int:
        return either_way(self._status(card), self._status(card ^ 1))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _score(self, index: cython.int) -> cython.void:
        """Add up the weights of a step's features. `weights.FEATURES` names them, in order."""
        card: cython.int = self.steps[index] >> 1
        home: cython.int = self.steps[index] & 1
        at: cython.int = index * FEATURES
        for i in range(at, at + FEATURES):
            self.features[i] = 0
        self.features[at] = self.stage
        kind: cython.int = 0
        if card:
            source: cython.int = self._describe(card, home, at)
            kind = 2 * source + 1 + home if source < 3 else 7 + home
        else:
            self.features[at + 1] = self.refills
        score: cython.double = 0.0
        for i in range(FEATURES):
            self.features[at + i] += (kind * FEATURES + i) * 64
            score += self.weights[self.features[at + i]]
        self.scores[index] = score

    @cython.cfunc
    @cython.exceptval(check=False)
    def _describe(self, card: cython.int, home: cython.int, at: cython.int) -> cython.int:
        """Write a move's features. Returns 0 from the talon, 1 uncovering, 2 emptying, else 3."""
        bit: Cards = ONE << card
        twins: Cards = with_twins(bit)
        known: Cards = self.talon & ~self.unseen & ~bit
        reach: Cards = self._reach_after(card) & known
        self.ones = self.home | reach | self.covering
        self.twos = known | self.up & ~self.bases
        twin: cython.int = self._status(card ^ 1)
        places: cython.int = self.gaps if bit & KINGS else few(twins << 4 & self.tops)
        # The cards of the other colour, up to one rank lower, that are not home yet.
        rivals: Cards = twins >> 4 | last_in_suit(twins >> 4)
        self.features[at + 1] = card // 4 + 16 * min(places, 2)
        self.features[at + 2] = 8 * self._depth_under(card) + self._depth_under(card ^ 1)
        self.features[at + 3] = twin + 8 * few(twins & ~bit & self.tops) + 16 * min(places, 2)
        self.features[at + 4] = self._status_of_twins(card - 4)
        self.features[at + 5] = self._status_of_twins(card + 4)
        self.features[at + 6] = 8 * self._status((card + 4) ^ 2) + self._status(min(card + 8, 63))
        self.features[at + 7] = (
            few(rivals & ~self.home)
            + 4 * few(twins >> 4 & ~self.home & ~(self.up & ~self.bases))
            + 16 * few(twins & ~bit & self.up)
            + 32 * few(twins & ~bit & self.home)
        )
        chain: cython.int = self._chain_down(twins, known)
        self.features[at + 8] = chain
        self.features[at + 9] = chain // 8 * 8 + twin
        self.features[at + 10] = self._chain_home(bit, known)
        self.features[at + 11] = (
            min(self.gaps, 2) * 16
            + 8 * (KINGS & self.covering & ~bit != 0)
            + 4 * (KINGS & reach != 0)
            + few(KINGS & self.unseen)
        )
        self.features[at + 12] = (
            (twins << 4 & self.up & self.due != 0)
            + 2 * (bit & (self.fits if home else self.due) != 0)
            + 4 * (self.limited and self.talon & bit & ~self.this_pass != 0)
            + 8 * self.refills
            + 32 * (self.talon & self.unseen != 0)
        )
        self._describe_kin(card, at)
        self._describe_outlets(card, home, known, at)
        self.features[at + 35], self.features[at + 36] = self.mobility, self.room
        if not self.free_stock:
            self._describe_order(card, home, reach, at)
        if self.talon & bit:
            return 0
        return 1 if self.covering & bit else 2 if self.bases & bit else 3

    @cython.cfunc
    @cython.exceptval(check=False)
    def _describe_kin(self, card: cython.int, at: cython.int) -> cython.void:
        """Write the features that look further along its suit, and the runs that it could join."""
        # Too far down for any card, the number wraps round to one that none has either.
        self.features[at + 18] = self._status_of_twins(card - 8 & 63)
        self.features[at + 19] = self._status_of_twins(card - 12 & 63)
        self.features[at + 20] = self._status_of_twins(card + 8)
        self.features[at + 21] = self._status_of_twins(card ^ 2)
        self.features[at + 22] = self._status_of_twins((card - 4) ^ 2)
        self.features[at + 23] = self._status_of_twins((card + 4) ^ 2)
        own, other = below_in_suit(card), below_in_suit(card ^ 1)
        self.features[at + 24] = 8 * several(own & ~self.home) + several(other & ~self.home)
        self.features[at + 25] = 8 * several(own & self.unseen) + several(other & self.unseen)
        own, other = below_in_suit(card + 4), below_in_suit((card + 4) ^ 1)
        self.features[at + 26] = either_way(several(own & ~self.home), several(other & ~self.home))
        self.features[at + 27] = either_way(
            several(own & self.unseen), several(other & self.unseen)
        )
        lower: Cards = (ONE << (card & ~3)) - 1
        run: Cards = PAIRS << (card & 2) & lower
        self.features[at + 28] = 8 * several(run & self.unseen) + several(run & self.covering)
        self.features[at + 29] = either_way(
            self._depth_under(card - 4), self._depth_under((card - 4) ^ 1)
        )
        self.features[at + 30] = 8 * self._depth_under((card + 4) ^ 2) + several(
            lower & ~run & self.covering
        )

    @cython.cfunc
    @cython.exceptval(check=False)
    def _describe_outlets(
        self, card: cython.int, home: cython.int, known: Cards, at: cython.int
    ) -> cython.void:
        """Write the features that say which cards gain or lose a place through a move."""
        bit: Cards = ONE << card
        twins: Cards = with_twins(bit)
        alone: Cards = self.bases & ~self.covering
        tops: Cards = self.tops
        if not home:
            landings: Cards = twins << 4 & tops
            tops = tops ^ landings & ~(landings - 1) | bit & ~self.up
        elif self.up & bit:
            tops ^= bit if tops & bit else twins ^ bit
            tops |= 0 if self.bases & bit else twins << 4
        gaps: cython.int = self.gaps + (alone & bit != 0) - (not home and bit & KINGS != 0)
        after = self._outlets(tops, self.home | bit if home else self.home & ~bit, known, gaps)
        gained, lost, kept = after & ~self.outlets, self.outlets & ~after, after & self.outlets
        self.features[at + 31] = self._change(gained, lost, kept, self.covering & ~bit)
        self.features[at + 32] = 8 * several(gained & self.unseen) + several(lost & self.unseen)
        self.features[at + 33] = self._change(gained, lost, ~after, alone & ~KINGS & ~bit)
        self.features[at + 34] = 8 * several(lost & known) + min(
            count(self.unseen & ~after) // 2, 7
        )

    @cython.cfunc
    @cython.exceptval(check=False)
    def _depth_under(self, card: cython.int) -> cython.int:
        return self.depth[card] if self.covering >> card & 1 else 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _reach_after(self, card: cython.int) -> Cards:
        if not self.talon >> card & 1:
            return self.reach
        early: Cards = self.earlier[card]
        reach: Cards = self._card_at(self._still_there(count(early) - 1)) | self._in_step_with(card)
        if self.refills > (self.limited and not self.this_pass >> card & 1):
            reach |= self.thirds & early | self.firsts & ~early
        return reach | self._card_at(self._still_there(self.talon_size - 1))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _chain_down(self, twins: Cards, known: Cards) -> cython.int:
        """How many talon cards must go on this one before a covering base can, and its depth."""
        links: cython.int
        for links in range(5):
            twins >>= 4
            if twins & self.covering:
                card = lowest(twins)
                return 8 * links + max(self._depth_under(card), self._depth_under(card ^ 1))
            if not twins & (known | self.bases):
                return 40 + links + 8 * few(twins & self.unseen)
        return 45

    @cython.cfunc
    @cython.exceptval(check=False)
    def _chain_home(self, bit: Cards, known: Cards) -> cython.int:
        """How many cards of the suit could follow this one home, and what ends the line."""
        free: Cards = with_twins(self.tops) & self.up
        links: cython.int = 0
        bit = next_in_suit(bit)
        while bit & (known | free & ~self.bases):
            bit, links = next_in_suit(bit), links + 1
        end: cython.int = 1 if bit & self.covering else 2 if bit & self.bases else 3
        return 8 * min(links, 5) + (end if bit & self.up else 0) + 4 * (bit & free != 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _describe_order(
        self, card: cython.int, home: cython.int, reach: Cards, at: cython.int
    ) -> cython.void:
        """Write the features that say which talon cards a move brings in reach, or buries."""
        bit: Cards = ONE << card
        twins: Cards = with_twins(bit)
        due: Cards = self.due | (next_in_suit(bit) if home else 0)
        fits: Cards = self.fits
        if not home and not self.up & bit:
            fits |= twins >> 4
        if not home and few(twins << 4 & self.tops) == 1:
            fits &= ~twins
        playable: Cards = due | fits
        wanted: Cards = with_twins(self.covering & ~bit) << 4 | last_in_suit(self.covering & ~bit)
        low: Cards = due | next_in_suit(due)
        before: Cards = self.reach & ~bit
        gained, lost, kept = reach & ~before, before & ~reach, before & reach
        self.features[at + 13] = self._change(gained, lost, kept, playable)
        self.features[at + 14] = self._change(gained, lost, kept, playable & wanted)
        self.features[at + 15] = self._change(gained, lost, kept, low)
        self.features[at + 16] = self._change(gained, lost, kept, wanted & ~playable)
        if self.talon & bit:
            self.features[at + 17] = (
                count(self.earlier[card] & self.talon) // 6
                + 4 * few(before & ~self.earlier[card] & (self.due | self.fits))
                + 16 * (1 if self.thirds & bit else 2 if self.firsts & bit else 3)
            )
        known: Cards = self.talon & ~self.unseen & ~bit
        takers: Cards = reach & playable
        # Taking a card shows the one before it, and moves all later ones a place forward.
        shown: Cards = 0
        once: Cards = 0
        twice: Cards = 0
        while takers:
            taker: cython.int = lowest(takers)
            takers &= takers - 1
            later: Cards = known & ~self.earlier[taker] & ~(ONE << taker)
            twice, once = twice | once & later, once | later
            shown |= self._card_at(self._still_there(count(self.earlier[taker]) - 1))
        early: Cards = self.earlier[card] if self.talon & bit else DECK
        firsts: Cards = self.firsts & early | self.seconds & ~early
        seconds: Cards = self.seconds & early | self.thirds & ~early
        near: Cards = (shown | firsts & once | seconds & twice) & known & ~reach
        far: Cards = known & ~reach & ~near
        self.features[at + 37] = self._change(near & playable, far & playable, near & wanted, DECK)
        self.features[at + 38] = 8 * min(count(known & ~once) // 2, 7) + several(reach & playable)
        self.features[at + 39] = self._change(far & wanted, far & low, near & low, DECK)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _change(self, gained: Cards, lost: Cards, kept: Cards, cards: Cards) -> cython.int:
        return 16 * few(gained & cards) + 4 * few(lost & cards) + few(kept & cards)
