# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
# mypy: disable-error-code="no-any-return, type-arg, valid-type"
"""The search that settles a position. docs/solver.md says why each of its shortcuts is sound.

Sets of cards are masks, and a card is the place of its bit; masks.py has the layout and the words.
A move is 2 * card, plus 1 if it goes home. Which of two twins a card lies on is left open, and so
are the turns of the stock. A move makes *progress* if it turns a card up or takes one from the
talon, of which a reserve counts as no part. Any other move only *prepares* one that does.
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
SCATTER = cython.declare(Mask, 0x9E37_79B9_7F4A_7C15)
UNLIMITED = cython.declare(Mask, 3)
SHORTEST_DIVE = cython.declare(cython.int, 150)

# A frame holds a position, then these.
TO_HOME = cython.declare(cython.int, 11)
TO_COLUMN = cython.declare(cython.int, 12)
LEGAL_HOME = cython.declare(cython.int, 13)
LEGAL_COLUMN = cython.declare(cython.int, 14)
ORIGIN = cython.declare(cython.int, 15)
FRAME = cython.declare(cython.int, 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def with_twins(cards: Mask) -> Mask:
    return (cards | cards >> 32 | cards << 32) & DECK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def parents(twins: Mask) -> Mask:
    """The cards that these pairs of twins may lie on."""
    return (twins >> 15 | twins << 17) & DECK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def children(twins: Mask) -> Mask:
    return (twins >> 17 | twins << 15) & DECK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bare_pairs(shown: Mask, laid: Mask) -> Mask:
    """The pairs of twins of which more are shown than have a card laid on them."""
    shown_twins: Mask = shown >> 32 | shown << 32
    laid_twins: Mask = (laid >> 32 | laid << 32) & DECK
    one: Mask = (shown | shown_twins) & ~parents(laid | laid_twins)
    return (one | shown & shown_twins & ~parents(laid & laid_twins)) & DECK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def safe_cards(home: Mask) -> Mask:
    """The cards that no winning line needs in a column, once it is their turn to go home."""
    twins: Mask = (home >> 32 | home << 32) & DECK
    return (parents(home & twins) << 1 | ACES * 3) & (twins << 3 | ACES * 7)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def count(cards: Mask) -> cython.int:
    found: cython.int = 0
    while cards:
        cards &= cards - 1
        found += 1
    return found


@cython.final
@cython.cclass
class Search:
    """A search under way. It allocates nothing: its owner grows `table` and `frames`."""

    nodes = cython.declare(cython.longlong, visibility="readonly")
    entries = cython.declare(cython.longlong, visibility="readonly")
    top = cython.declare(cython.longlong, visibility="readonly")
    won = cython.declare(cython.bint, visibility="readonly")
    lost = cython.declare(cython.bint, visibility="readonly")

    draw: cython.int
    whole_talon: Mask
    covering: Mask
    last: Mask
    pass_weight: Mask
    place_of_bit: Mask[::1]
    beneath: Mask[::1]
    depth: Mask[::1]
    urgency: Mask[::1]
    later: Mask[::1]
    weight: Mask[::1]
    home_weight: Mask[::1]

    home: Mask
    shown: Mask
    feet: Mask
    talon: Mask
    reserve: Mask
    firsts: Mask
    seconds: Mask
    near: Mask
    reach: Mask
    key: Mask
    spaces: Mask
    passes_left: Mask

    table: Mask[::1]
    slots: Mask
    frames: Mask[::1]
    base: cython.longlong
    oldest: cython.longlong
    dive_ends: cython.longlong
    trail: Mask[::1]
    trail_size: cython.int
    opening: list[int]

    def __init__(self, layout: Any, urgency: Any, table: Any, frames: Any) -> None:
        self.draw, self.whole_talon, self.covering = layout.draw, layout.talon, layout.covering
        self.last, self.pass_weight, self.depth = layout.last, layout.pass_weight, layout.depth
        self.place_of_bit, self.beneath = layout.place_of_bit, layout.beneath
        self.later, self.weight, self.home_weight = layout.later, layout.weight, layout.home_weight
        self.home, self.shown, self.feet = layout.home, layout.shown, layout.feet
        self.talon, self.firsts, self.seconds = layout.talon, layout.firsts, layout.seconds
        self.spaces, self.passes_left, self.key = layout.spaces, layout.passes_left, layout.key
        self.reserve, self.urgency = layout.reserve, urgency
        self.find_reach(layout.near, layout.last)
        self.use(table, frames)
        self.trail, self.trail_size = array("Q", [0]) * 64, 0
        self.entries, self.nodes, self.top, self.oldest = 0, 1, 0, 0
        self.base, self.dive_ends = FRAME, 0
        self.settle()
        self.opening = self.settled()
        self.won = self.is_won()
        self.lost = not self.won and self.is_dead()
        self.visit()
        self.push(0, 0, 0)

    def use(self, table: Any, frames: Any) -> None:
        self.table, self.slots, self.frames = table, len(table) // 2, frames

    def refile(self, old: Mask[::1]) -> None:
        """Enter a slice of an outgrown table in the present one."""
        index: cython.longlong
        size: cython.longlong = len(old)
        slot: Mask
        with cython.nogil:
            for index in range(0, size, 2):
                if old[index]:
                    slot = self.first_slot(old[index])
                    while self.table[2 * slot]:
                        slot = (slot + 1) & (self.slots - 1)
                    self.table[2 * slot], self.table[2 * slot + 1] = old[index], old[index + 1]

    def run(self, nodes: cython.longlong, entries: cython.longlong, top: cython.longlong) -> None:
        """Search until the position is settled, or one of these counts is reached."""
        with cython.nogil:
            while self.nodes < nodes and self.entries < entries and self.top < top:
                if self.won or self.lost:
                    break
                self.try_next_move()

    def moves(self) -> list[int]:
        """Once won: the way there, less the reserve's moves home and the last moves of all."""
        chosen = []
        origin: Mask = self.frames[self.top - FRAME + ORIGIN]
        while origin:
            chosen.append(origin % 128)
            origin = self.frames[origin // 128 - FRAME + ORIGIN]
        self.load(0)
        played = list(self.opening)
        for move in reversed(chosen):
            self.trail_size = 0
            self.advance(move)
            played += [move, *self.settled()]
        return played

    def settled(self) -> list[int]:
        """The moves home that needed no choosing, since the latest that did."""
        return [self.trail[index] for index in range(self.trail_size)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def try_next_move(self) -> cython.void:
        # The search is a series of dives, each depth first. A dive that runs too long leaves its
        # frames behind, and the next starts from the oldest frame with a move untried. That gets
        # out of a bad opening as a restart would, but no work is lost to a proof.
        if self.nodes >= self.dive_ends:
            self.base = self.top
        while self.top > self.base and not self.untried(self.top - FRAME):
            self.top -= FRAME
        frame: cython.longlong = self.top - FRAME
        if self.top == self.base:
            while self.oldest < self.top and not self.untried(self.oldest):
                self.oldest += FRAME
            if self.oldest == self.top:
                self.lost = True
                return
            frame, self.dive_ends = self.oldest, self.nodes + SHORTEST_DIVE + self.nodes // 64

        self.load(frame)
        move: cython.int = self.best_move(
            self.frames[frame + TO_HOME], self.frames[frame + TO_COLUMN]
        )
        bit: Mask = cython.cast(Mask, 1) << (move >> 1)
        self.frames[frame + (TO_HOME if move & 1 else TO_COLUMN)] ^= bit
        self.nodes += 1
        self.trail_size = 0
        origin: Mask = 128 * (frame + FRAME) + move
        # Laying such a card can always wait until the very next move needs it.
        waiting: Mask = self.reserve | self.feet & ~self.covering
        can_wait: cython.bint = not move & 1 and bit & waiting != 0
        fresh: cython.bint = self.advance(move)
        self.won = self.is_won()
        covered: Mask = 0 if can_wait or self.won else self.visit()
        if covered == DECK or (fresh and not self.won and self.is_dead()):
            return
        # A move that was legal a move ago, and is as good there, was dealt with there.
        stale: Mask = 0 if fresh else DECK if can_wait else self.goals()
        legal_home: Mask = self.frames[frame + LEGAL_HOME]
        legal_column: Mask = self.frames[frame + LEGAL_COLUMN]
        self.push(origin, covered | stale & legal_home, covered | stale & legal_column)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def untried(self, frame: cython.longlong) -> Mask:
        return self.frames[frame + TO_HOME] | self.frames[frame + TO_COLUMN]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def goals(self) -> Mask:
        """The cards whose move would be progress."""
        return self.feet & self.covering | self.talon

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_won(self) -> cython.bint:
        # With every card face up, and the rest to hand, the lowest can always go home.
        return not self.goals()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, move: cython.int) -> cython.bint:
        """Play a move and those that follow from it. Says whether any was progress, or safe."""
        progress: cython.bint = self.goals() >> (move >> 1) & 1
        self.play(move >> 1, move & 1)
        if progress or self.ready() & safe_cards(self.home):
            self.settle()
            return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ready(self) -> Mask:
        """The cards of the columns, and of a reserve, that can go home now."""
        free: Mask = self.shown & bare_pairs(self.shown, self.shown & ~self.feet)
        return (self.home + ACES) & (free | self.reserve)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settle(self) -> cython.void:
        """Send home the cards that are safe there, and those that could come straight back."""
        while True:
            ready: Mask = self.ready()
            cards: Mask = ready & safe_cards(self.home) or ready & self.shown & ~self.feet
            if not cards:
                return
            card: cython.int = self.place_of_bit[(cards & ~(cards - 1)) % 67]
            self.play(card, True)
            self.trail[self.trail_size] = 2 * card + 1
            self.trail_size += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def play(self, card: cython.int, goes_home: cython.bint) -> cython.void:
        bit: Mask = cython.cast(Mask, 1) << card
        if bit & self.talon:
            self.take(card, bit)
        elif bit & self.reserve:
            self.reserve ^= bit
        elif bit & self.feet:
            self.feet ^= bit | self.beneath[card]
            self.shown ^= bit | self.beneath[card]
            self.key += self.weight[card]
            self.spaces += not self.beneath[card]
        elif bit & self.shown:
            self.shown ^= bit
            self.spaces += bit & KINGS != 0
        else:
            self.home ^= bit
            self.key -= self.home_weight[card >> 4]
        if goes_home:
            # The lower cards of its suit that wait in a reserve go with it.
            going: Mask = (2 * bit - (bit >> (card & 15))) & ~self.home
            self.home |= going
            self.reserve &= ~going
            self.key += self.home_weight[card >> 4] * count(going)
        else:
            self.shown |= bit
            self.spaces -= bit & KINGS != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take(self, card: cython.int, bit: Mask) -> cython.void:
        """Turn the stock until this card shows, and take it."""
        thirds: Mask = self.talon & ~self.firsts & ~self.seconds
        self.talon ^= bit
        self.key += self.weight[card]
        if not bit & self.near:
            self.passes_left -= 1
            self.key += self.pass_weight
        later: Mask = self.later[card] & self.talon
        in_step: Mask = self.firsts if bit & self.firsts else self.seconds
        in_step = DECK if self.draw == 1 else thirds if bit & thirds else in_step
        self.firsts = self.firsts & ~later & ~bit | self.seconds & later
        self.seconds = self.seconds & ~later & ~bit | thirds & later
        last: Mask = self.still_in_talon(self.last)
        self.find_reach(self.still_in_talon(bit) | later & in_step | last, last)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def still_in_talon(self, bit: Mask) -> Mask:
        """This card if it is still in the talon, or else the nearest before it that is."""
        while bit & ~self.talon:
            bit = self.beneath[self.place_of_bit[bit % 67]]
        return bit

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_reach(self, near: Mask, last: Mask) -> cython.void:
        fresh: Mask = self.talon & ~self.firsts & ~self.seconds if self.draw == 3 else self.talon
        self.reach = near | fresh | last if self.passes_left else near
        # With no limit, a card of the next pass costs no more than one of this.
        self.near = self.reach if self.passes_left == UNLIMITED else near

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dead(self) -> cython.bint:
        """Whether some card could never move, even if no move ever stood in another's way."""
        feet: Mask = self.feet
        shown: Mask = self.shown
        landings: Mask = shown
        laid: Mask = shown & ~feet
        home: Mask = self.home
        reach: Mask = self.reach | self.reserve
        taken: Mask = 0
        shifted: Mask = 0
        spaces: cython.int = self.spaces + count(laid & KINGS)
        card: cython.int
        while feet & self.covering or self.talon & ~reach:
            bare: Mask = bare_pairs(landings, laid & ~home)
            fits: Mask = children(bare) | (KINGS if spaces > count(laid & ~home & KINGS) else 0)
            arriving: Mask = (reach | home) & fits & ~landings
            free: Mask = home | reach | shown & bare
            going: Mask = free & ~(free + ACES) & ~home
            home |= going
            landings |= arriving
            moving: Mask = feet & (fits & (self.covering | ~KINGS) | home)
            taking: Mask = self.talon & reach & (fits | home) & ~taken if self.talon & ~reach else 0
            if not arriving | going | moving | taking:
                return True
            while moving:
                card = self.place_of_bit[(moving & ~(moving - 1)) % 67]
                feet ^= moving & ~(moving - 1) | self.beneath[card]
                shown |= self.beneath[card]
                spaces += not self.beneath[card]
                moving &= moving - 1
            landings |= shown
            taken |= taking
            while taking:
                card = self.place_of_bit[(taking & ~(taking - 1)) % 67]
                reach |= self.still_in_talon(self.beneath[card])
                if self.passes_left:
                    # One card gone before it makes a first card a third; two, a second card.
                    reach |= self.later[card] & self.talon & (self.firsts | shifted)
                    shifted |= self.later[card]
                taking &= taking - 1
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def first_slot(self, key: Mask) -> Mask:
        return key * SCATTER >> 32 & (self.slots - 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def visit(self) -> Mask:
        """Enter the position in the table. Returns the cards that earlier visits dealt with.

        An entry is a key, and the cards that were near or in the reserve. DECK means that nothing
        is left.
        """
        at_hand: Mask = self.near | self.reserve
        slot: Mask = self.first_slot(self.key)
        while self.table[2 * slot]:
            if self.table[2 * slot] == self.key:
                known: Mask = self.table[2 * slot + 1]
                if not at_hand & ~known:
                    return DECK
                if known & ~self.talon == self.reserve:
                    self.table[2 * slot + 1] |= at_hand
                    return known & self.talon
                if not known & ~at_hand:
                    self.table[2 * slot + 1] = at_hand
                    return 0
            slot = (slot + 1) & (self.slots - 1)
        self.table[2 * slot], self.table[2 * slot + 1] = self.key, at_hand
        self.entries += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def push(self, origin: Mask, skip_home: Mask, skip_column: Mask) -> cython.void:
        """Make a frame for the position, with the moves that are worth trying from it."""
        bare: Mask = bare_pairs(self.shown, self.shown & ~self.feet)
        due: Mask = self.home | self.reserve
        due = (due + ACES) & ~due
        returning: Mask = self.home & ~(self.home >> 1) & ~safe_cards(self.home)
        movable: Mask = self.feet | self.reach | self.reserve | returning
        legal_home: Mask = due & (self.shown & bare | self.reach)
        legal_column: Mask = movable & (children(bare) | (KINGS if self.spaces else 0))

        # A foot with nothing under it moves only to give its column to a King.
        idle: Mask = self.feet & ~self.covering
        unwanted: Mask = idle & KINGS if movable & ~idle & KINGS and self.spaces < 2 else idle
        # A card that went home instead could come straight back.
        homing: Mask = legal_home & (self.home + ACES) & self.goals()
        to_column: Mask = (
            legal_column & ~skip_column & ~homing & ~(idle if self.spaces else unwanted)
        )
        if to_column & self.reserve:
            # A card leaves the reserve only for a chain that ends in a place that is wanted.
            lodgers: Mask = with_twins(self.feet & ~unwanted | returning | self.reach)
            wanted: Mask = (parents(lodgers) | with_twins(due & self.shown)) & ~bare
            more: Mask = wanted
            while more:
                more = parents(more & with_twins(self.reserve)) & ~bare & ~wanted
                wanted |= more
            to_column &= wanted | ~self.reserve

        at: cython.longlong = self.top
        self.top += FRAME
        self.frames[at], self.frames[at + 1], self.frames[at + 2] = self.home, self.shown, self.feet
        self.frames[at + 3], self.frames[at + 4] = self.talon | self.reserve, self.key
        self.frames[at + 5], self.frames[at + 6] = self.firsts, self.seconds
        self.frames[at + 7], self.frames[at + 8] = self.near, self.reach
        self.frames[at + 9], self.frames[at + 10] = self.spaces, self.passes_left
        self.frames[at + TO_HOME], self.frames[at + TO_COLUMN] = legal_home & ~skip_home, to_column
        self.frames[at + LEGAL_HOME], self.frames[at + LEGAL_COLUMN] = legal_home, legal_column
        self.frames[at + ORIGIN] = origin

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def load(self, at: cython.longlong) -> cython.void:
        self.home, self.shown, self.feet = self.frames[at], self.frames[at + 1], self.frames[at + 2]
        self.talon, self.key = self.frames[at + 3] & self.whole_talon, self.frames[at + 4]
        self.reserve = self.frames[at + 3] ^ self.talon
        self.firsts, self.seconds = self.frames[at + 5], self.frames[at + 6]
        self.near, self.reach = self.frames[at + 7], self.frames[at + 8]
        self.spaces, self.passes_left = self.frames[at + 9], self.frames[at + 10]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best_move(self, to_home: Mask, to_column: Mask) -> cython.int:
        """The move to try first. This decides how soon a win is found, and never whether."""
        best: cython.int = -1
        best_score: cython.int = -1
        uncovering: Mask = self.feet & self.covering
        hosts: Mask = parents(with_twins(uncovering))
        while to_home | to_column:
            goes_home: cython.bint = to_home != 0
            cards: Mask = to_home or to_column
            bit: Mask = cards & ~(cards - 1)
            card: cython.int = self.place_of_bit[bit % 67]
            score: cython.int
            if bit & uncovering:
                score = 2000 + 4 * self.depth[card] + goes_home
            elif bit & (self.talon | self.reserve):
                score = 60 - (card & 15) if goes_home else (52 if bit & hosts else 30) + (card & 15)
                # Where passes are limited, turning past a card may be for good: the soonest first.
                if self.passes_left < UNLIMITED and bit & self.near:
                    score += 800 + 30 * count(self.later[card] & self.near)
                elif self.passes_left < UNLIMITED:
                    score += 30 * count(self.later[card] & self.reach)
            else:
                score = 10 if goes_home else 20 if bit & self.feet else 0
            score += self.urgency[2 * card + goes_home]
            if score > best_score:
                best, best_score = 2 * card + goes_home, score
            if goes_home:
                to_home ^= bit
            else:
                to_column ^= bit
        return best
