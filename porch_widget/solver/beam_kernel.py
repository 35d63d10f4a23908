# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
# mypy: disable-error-code="no-any-return, type-arg, valid-type"
"""A beam search for a short win. It may miss one, and so proves nothing.

Each layer holds the most promising positions that lie one move beyond the layer before. Unlike
the search that settles a position, this counts every turn and knows which card lies on which.
Sets of cards are masks, and a card is the place of its bit; masks.py has the layout and the words.
"""

from array import array
from typing import Any

try:
    import cython
    from cython import ulonglong as Mask  # noqa: N812
except ImportError:
    from . import no_cython as cython  # type: ignore[no-redef]

    globals()["Mask"] = cython.ulonglong  # The compiler allows no assignment to a C type's name.

ACES = cython.declare(Mask, 0x0001_0001_0001_0001)
KINGS = cython.declare(Mask, 0x1000_1000_1000_1000)
DECK = cython.declare(Mask, 0x1FFF_1FFF_1FFF_1FFF)
STIR = cython.declare(Mask, 0xBF58_476D_1CE4_E5B9)
ALL_BITS = cython.declare(Mask, 0xFFFF_FFFF_FFFF_FFFF)
UNLIMITED = cython.declare(Mask, 3)

# A move is 64 * card + where it goes: a card, or one of these places, at which no card is.
TO_HOME = cython.declare(cython.int, 61)
TO_SPACE = cython.declare(cython.int, 62)
TURN = cython.declare(cython.int, 63)

# The words of a position. CROSSED holds the cards that lie on one in the other half of the mask.
HOME = cython.declare(cython.int, 0)
SHOWN = cython.declare(cython.int, 1)
COVERED = cython.declare(cython.int, 2)
CROSSED = cython.declare(cython.int, 3)
FEET = cython.declare(cython.int, 4)
UNMOVED = cython.declare(cython.int, 5)
WASTE_TOP = cython.declare(cython.int, 6)
WASTE_SIZE = cython.declare(cython.int, 7)
PASSES_LEFT = cython.declare(cython.int, 8)
SPACES = cython.declare(cython.int, 9)
WORK = cython.declare(cython.int, 10)
ORIGIN = cython.declare(cython.int, 11)
NEXT = cython.declare(cython.int, 12)
WORDS = cython.declare(cython.int, 13)

# The work that is left is guessed in quarters of a move, counted from START_WORK.
MOVE = cython.declare(cython.int, 4)
STOCK_TURN = cython.declare(cython.int, 3)
START_WORK = cython.declare(cython.int, 1024)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stirred(digest: Mask, word: Mask) -> Mask:
    digest = (digest ^ word) * STIR & ALL_BITS
    return digest ^ digest >> 29


@cython.final
@cython.cclass
class Beam:
    """A search under way, from a `masks.ExactLayout` and within a `shortening.Plan`."""

    depth = cython.declare(cython.int, visibility="readonly")
    size = cython.declare(cython.int, visibility="readonly")
    won = cython.declare(cython.bint, visibility="readonly")

    width: cython.int
    alike: Mask
    draw: cython.int
    covering: Mask
    first: Mask
    layable: Mask
    place_of_bit: Mask[::1]
    beneath: Mask[::1]
    following: Mask[::1]
    waits_for: Mask[::1]
    work: Mask[::1]

    layer: Mask[::1]
    candidates: Mask[::1]
    filled: cython.int
    least_work: cython.int
    most_work: cython.int
    by_work: Mask[::1]
    seen: Mask[::1]
    kinds: Mask[::1]
    origins: Mask[::1]

    def __init__(self, layout: Any, plan: Any, width: int, most_moves: int) -> None:
        self.width, self.draw, self.covering = width, layout.draw, layout.covering
        self.first, self.following = layout.first, layout.following
        self.place_of_bit, self.beneath, self.work = (
            layout.place_of_bit,
            layout.beneath,
            layout.work,
        )
        self.layable, self.waits_for, self.alike = plan.layable, plan.waits_for, plan.alike
        word = array("Q", [0])
        start = [layout.home, layout.shown, layout.covered, layout.crossed, layout.feet]
        start += [layout.unmoved, layout.waste_top, layout.waste_size]
        start += [layout.passes_left, layout.spaces, START_WORK]
        self.layer = array("Q", start) + word * (WORDS * width)
        # A position has fewer than 64 moves, and 8 is ample for the average.
        self.candidates = word * (WORDS * (8 * width + 64))
        self.by_work = word * (2 * START_WORK)
        self.seen, self.kinds = word * (128 * width + 1), word * (8 * width + 1)
        self.origins = word * (width * (most_moves + 1))
        self.depth, self.size, self.won = 0, 1, layout.home == DECK

    def run(self, depth: cython.int) -> None:
        """Add layers until there is a win, no position is left, or lines are this long."""
        index: cython.int
        with cython.nogil:
            while self.size and not self.won and self.depth < depth:
                # Nothing is put at 0, which ends the lists in `by_work`.
                self.filled, self.least_work, self.most_work = WORDS, 2 * START_WORK, 0
                for index in range(self.size):
                    if self.filled < WORDS * 8 * self.width:
                        self.expand(WORDS * index)
                self.depth += 1
                self.select()

    def moves(self) -> list[tuple[int | None, int | None, bool]]:
        """Once won: each move's card, the card that it is laid on, and whether it goes home."""
        moves = []
        index: cython.int = self.size - 1
        depth: cython.int
        for depth in range(self.depth, 0, -1):
            index, move = divmod(int(self.origins[depth * self.width + index]), 64 * 64)
            card, to = divmod(move, 64)
            moves.append(
                (None if to == TURN else card, to if to < TO_HOME else None, to == TO_HOME)
            )
        return moves[::-1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, at: cython.int) -> cython.void:
        home: Mask = self.layer[at + HOME]
        feet: Mask = self.layer[at + FEET]
        waste_top: Mask = self.layer[at + WASTE_TOP]
        tops: Mask = self.layer[at + SHOWN] & ~self.layer[at + COVERED]
        due: Mask = home + ACES
        movable: Mask = (waste_top | feet & self.covering) & self.layable
        if movable & KINGS and not self.layer[at + SPACES]:
            movable |= feet & ~KINGS & self.layable
        movable |= home & ~(home >> 1) & ~ACES & self.layable
        # Part of a run moves only off a card that is due home.
        blocked: Mask = due & self.layer[at + COVERED]
        card: cython.int
        while blocked:
            card = (self.place_of_bit[(blocked & ~(blocked - 1)) % 67] ^ 16) - 1
            straight: Mask = self.layer[at + SHOWN] & ~feet & ~self.layer[at + CROSSED]
            movable |= cython.cast(Mask, 1) << (card if straight >> card & 1 else card ^ 32)
            blocked &= blocked - 1

        going: Mask = due & (tops | waste_top)
        cards: Mask = going | movable
        while cards:
            bit: Mask = cards & ~(cards - 1)
            cards ^= bit
            card = self.place_of_bit[bit % 67]
            if self.waits_for[card] & self.layer[at + UNMOVED]:
                continue
            if bit & going:
                self.add_move(at, card, TO_HOME)
            if bit & movable & KINGS:
                if self.layer[at + SPACES]:
                    self.add_move(at, card, TO_SPACE)
            elif bit & movable:
                parent: cython.int = (card ^ 16) + 1
                if tops >> parent & 1:
                    self.add_move(at, card, parent)
                if tops >> (parent ^ 32) & 1:
                    self.add_move(at, card, parent ^ 32)
        self.add_turn(at)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_copy(self, at: cython.int, move: cython.int, work: cython.int) -> cython.int:
        """Start a candidate as a copy of a position, with this much more work left."""
        new: cython.int = self.filled
        word: cython.int
        self.filled += WORDS
        for word in range(WORK):
            self.candidates[new + word] = self.layer[at + word]
        work += self.layer[at + WORK]
        self.candidates[new + WORK] = work
        self.candidates[new + ORIGIN] = at // WORDS * 64 * 64 + move
        self.candidates[new + NEXT] = self.by_work[work]
        self.by_work[work] = new
        self.least_work, self.most_work = min(self.least_work, work), max(self.most_work, work)
        return new

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_move(self, at: cython.int, card: cython.int, to: cython.int) -> cython.void:
        bit: Mask = cython.cast(Mask, 1) << card
        unmoved: Mask = self.layer[at + UNMOVED]
        saved: cython.int = self.work[card] if bit & unmoved else 0
        saved += MOVE if to == TO_HOME else -MOVE if bit & self.layer[at + HOME] else 0
        new: cython.int = self.add_copy(at, 64 * card + to, -saved)
        self.candidates[new + UNMOVED] &= ~bit
        self.candidates[new + CROSSED] &= ~bit
        if bit & self.layer[at + WASTE_TOP]:
            top: Mask = self.beneath[card]
            while top & ~unmoved:
                top = self.beneath[self.place_of_bit[top % 67]]
            self.candidates[new + WASTE_TOP] = top
            self.candidates[new + WASTE_SIZE] -= 1
        elif bit & self.layer[at + FEET]:
            self.candidates[new + FEET] ^= bit | self.beneath[card]
            self.candidates[new + SHOWN] |= self.beneath[card]
            self.candidates[new + SPACES] += not self.beneath[card]
        elif bit & self.layer[at + HOME]:
            self.candidates[new + HOME] ^= bit
        elif bit & KINGS:
            self.candidates[new + SPACES] += 1
        else:
            parent: cython.int = (card ^ 16) + 1 ^ (32 if bit & self.layer[at + CROSSED] else 0)
            self.candidates[new + COVERED] ^= cython.cast(Mask, 1) << parent

        if to == TO_HOME:
            self.candidates[new + HOME] |= bit
            self.candidates[new + SHOWN] &= ~bit
            return
        self.candidates[new + SHOWN] |= bit
        if to == TO_SPACE:
            self.candidates[new + SPACES] -= 1
        else:
            self.candidates[new + COVERED] |= cython.cast(Mask, 1) << to
            self.candidates[new + CROSSED] |= bit if (to ^ card) & 32 else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_turn(self, at: cython.int) -> cython.void:
        top: Mask = self.layer[at + WASTE_TOP]
        size: cython.int = self.layer[at + WASTE_SIZE]
        passes_left: Mask = self.layer[at + PASSES_LEFT]
        drawn: cython.int = 0
        bit: Mask = self.following[self.place_of_bit[top % 67]] if top else self.first
        while bit and drawn < self.draw:
            if bit & self.layer[at + UNMOVED]:
                top, drawn = bit, drawn + 1
            bit = self.following[self.place_of_bit[bit % 67]]
        new: cython.int
        if drawn:
            new = self.add_copy(at, TURN, MOVE * drawn - STOCK_TURN)
            self.candidates[new + WASTE_TOP], self.candidates[new + WASTE_SIZE] = top, size + drawn
        elif size and passes_left:
            turns: cython.int = (size + self.draw - 1) // self.draw
            new = self.add_copy(at, TURN, STOCK_TURN * turns - MOVE * size)
            self.candidates[new + WASTE_TOP] = self.candidates[new + WASTE_SIZE] = 0
            self.candidates[new + PASSES_LEFT] -= passes_left < UNLIMITED

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def select(self) -> cython.void:
        """Make the next layer of the candidates with the least work left."""
        work: cython.int
        word: cython.int
        self.size = 0
        for work in range(self.least_work, self.most_work + 1):
            at: cython.int = self.by_work[work]
            self.by_work[work] = 0
            while at and self.size < self.width and not self.won:
                if self.admits(at):
                    for word in range(ORIGIN):
                        self.layer[WORDS * self.size + word] = self.candidates[at + word]
                    self.origins[self.depth * self.width + self.size] = self.candidates[at + ORIGIN]
                    self.size += 1
                    self.won = self.candidates[at + HOME] == DECK
                at = self.candidates[at + NEXT]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def admits(self, at: cython.int) -> cython.bint:
        """Whether a candidate is new, and the layer has few like it: near copies die together."""
        kind: Mask = stirred(0, self.candidates[at + UNMOVED])
        kind = stirred(kind, self.candidates[at + WASTE_TOP])
        whole: Mask = stirred(kind, self.candidates[at + HOME])
        whole = stirred(whole, self.candidates[at + CROSSED])
        whole = stirred(whole, self.candidates[at + PASSES_LEFT])
        seen_at: Mask = whole % (128 * self.width + 1)
        kind_at: Mask = kind % (8 * self.width + 1)
        # A tally starts afresh in each layer, from a base above all the earlier ones.
        base: Mask = self.alike * self.depth
        if self.seen[seen_at] == whole or self.kinds[kind_at] >= base + self.alike:
            return False
        self.seen[seen_at] = whole
        self.kinds[kind_at] = max(base, self.kinds[kind_at]) + 1
        return True
