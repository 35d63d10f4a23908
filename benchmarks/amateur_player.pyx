# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The scripted amateur of benchmarks/amateurs.py, compiled: a cure takes thousands of games to weigh.

It shares no code with the habits' tests. A card is its `Card.index`.
"""

cimport cython

cdef enum:
    DIG_DEEP, COLUMNS_FIRST, NEEDLESS_WASTE, EARLY_TURN, EVEN_FOUNDATIONS, EMPTY_COLUMN, NO_ROOM, RIGHT_KING, LAPSES
cdef enum:
    EACH_MOVE, EACH_GAME, EACH_CARD, ONE_AT_A_TIME
cdef enum:
    HOME = 7, WASTE = 7, KING = 13, QUEEN = 12, NEVER = 99, LONGEST_GAME = 600


cdef inline int rank(int card) noexcept:
    return card % 13 + 1

cdef inline bint red(int card) noexcept:
    return 13 <= card < 39

cdef inline bint fits(int card, int top) noexcept:
    return rank(card) + 1 == rank(top) and red(card) != red(top)

cdef inline double chance(unsigned long long seed) noexcept:
    """A number from 0 to 1 that the seed fixes: SplitMix64's mixing."""
    seed = (seed + 1) * 0x9E3779B97F4A7C15ULL
    seed = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9ULL
    seed = (seed ^ seed >> 27) * 0x94D049BB133111EBULL
    return ((seed ^ seed >> 31) >> 11) / 9007199254740992.0


@cython.final
cdef class Player:
    cdef double rates[LAPSES]
    cdef int timing, draw, passes
    cdef bint digs_first, plans, greedy, looks_at_all
    cdef unsigned long long seed
    cdef int cards[7][20]
    cdef int size[7]
    cdef int hidden[7]
    cdef int column_of[52]
    cdef int place_of[52]
    cdef int talon[24]
    cdef int home[4]
    cdef int talon_size, waste_size, pass_number, idle_passes, move_count
    cdef bint played_this_pass
    cdef int best, best_depth, source, place, target

    def __init__(self, rates, timing, digs_first, plans, greedy, looks_at_all, draw, passes):
        self.rates = rates
        self.timing, self.draw, self.passes = timing, draw, passes or 0
        self.digs_first, self.plans = digs_first, plans
        self.greedy, self.looks_at_all = greedy, looks_at_all

    def wins(self, list deals):
        return sum([self.play(deal, seed) for seed, deal in enumerate(deals)])

    cpdef bint play(self, bytes deal, unsigned long long seed, list moves=None):
        """`deal` has each column, deepest card first, and then the stock. Fills in `moves`."""
        cdef int column, place, dealt = 0
        for column in range(7):
            self.size[column], self.hidden[column] = 0, column
            for place in range(column + 1):
                self.add(column, deal[dealt])
                dealt += 1
        for place in range(24):
            self.talon[place] = deal[28 + place]
            self.column_of[self.talon[place]] = -1
        self.home = [0, 0, 0, 0]
        self.talon_size, self.waste_size, self.pass_number, self.idle_passes = 24, 0, 1, 0
        self.played_this_pass, self.seed, self.move_count = False, seed << 24, 0
        while self.move_count < LONGEST_GAME and self.choose():
            if moves is not None:
                moves.append(None if self.source < 0 else (self.chosen_card(), self.target))
            self.move()
            if moves is None and not self.talon_size and not self.is_any_hidden():
                return True
        return self.home[0] + self.home[1] + self.home[2] + self.home[3] == 52

    cdef bint lapses(self, int habit, int card) noexcept:
        cdef int other
        cdef double drawn
        if self.rates[habit] == 0:
            return False
        if self.timing == ONE_AT_A_TIME:
            drawn = chance(self.seed + self.move_count)
            for other in range(habit):
                drawn -= self.rates[other]
            return 0 <= drawn < self.rates[habit]
        other = self.move_count if self.timing == EACH_MOVE else card if self.timing == EACH_CARD else 0
        return chance(self.seed + other * LAPSES + habit) < self.rates[habit]

    cdef bint is_any_hidden(self) noexcept:
        cdef int column
        for column in range(7):
            if self.hidden[column]:
                return True
        return False

    cdef bint can_turn(self) noexcept:
        return self.waste_size < self.talon_size or (self.talon_size > 0 and self.pass_number != self.passes)

    cdef bint has_waited(self) noexcept:
        return self.idle_passes > 0 or self.pass_number == self.passes or not self.can_turn()

    cdef int lead(self, int card) noexcept:
        """How far the card is above the lower foundation of the other colour."""
        if red(card):
            return rank(card) - min(self.home[0], self.home[3])
        return rank(card) - min(self.home[1], self.home[2])

    cdef bint next_home(self, int card) noexcept:
        return self.home[card // 13] + 1 == rank(card)

    cdef bint helps(self, int card) noexcept:
        cdef int column, foot
        for column in range(7):
            if self.hidden[column]:
                foot = self.cards[column][self.hidden[column]]
                if fits(foot, card) or (rank(foot) + 2 == rank(card) and red(foot) == red(card)):
                    return True
        return False

    cdef bint queen_wants_other(self, int king) noexcept:
        cdef int column, foot
        for column in range(7):
            if self.hidden[column]:
                foot = self.cards[column][self.hidden[column]]
                if rank(foot) == QUEEN and red(foot) == red(king):
                    return True
        return False

    cdef int king_without_gap(self) noexcept:
        cdef int column, king = -1
        if self.waste_size and rank(self.talon[self.waste_size - 1]) == KING:
            king = self.talon[self.waste_size - 1]
        for column in range(7):
            if not self.size[column]:
                return -1
            if self.hidden[column] and rank(self.cards[column][self.hidden[column]]) == KING:
                king = self.cards[column][self.hidden[column]]
        return king

    cdef int urgency(self, int source, int place, int target, int card) noexcept:
        """The lower, the sooner this move is played."""
        cdef bint at_foot = source != WASTE and place == self.hidden[source]
        cdef int king
        if self.looks_at_all and self.timing == EACH_CARD and at_foot and place:
            if chance(self.seed + card) < self.rates[EARLY_TURN] / 10:
                return NEVER
        if target == HOME and (self.lead(card) <= 2 or self.lapses(EVEN_FOUNDATIONS, card)):
            if not self.digs_first or self.lead(card) <= 1 or (self.greedy and self.lead(card) > 2):
                return 10
            return 30 if at_foot and place else 35
        if at_foot and place:
            return 30
        if at_foot and rank(card) != KING:
            king = self.king_without_gap()
            if king >= 0:
                if not self.lapses(NO_ROOM, king):
                    return 40
            elif self.lapses(EMPTY_COLUMN, card):
                return 40
        if source == WASTE and target != HOME:
            if self.helps(card):
                return 20 if self.lapses(COLUMNS_FIRST, card) else 50
            if self.greedy and self.lapses(COLUMNS_FIRST, card) and self.draw == 3:
                return 20
            if rank(card) == KING and self.plans and not self.queen_wants_other(card):
                return 50
            if rank(card) == KING and self.lapses(RIGHT_KING, card):
                return 55
            if self.draw == 3 and self.greedy:
                return 50
            if not (self.greedy and rank(card) == KING) and self.lapses(NEEDLESS_WASTE, card):
                return 50
        elif source == WASTE and not self.greedy and self.lapses(NEEDLESS_WASTE, card):
            return 50
        if self.has_waited() and (target == HOME or source == WASTE):
            return 60
        if self.plans and source != WASTE and target != HOME and not at_foot:
            card = self.cards[source][place - 1]
            if self.next_home(card) and (self.lead(card) <= 2 or self.has_waited()):
                # Shifting a run on to a card that can itself go home could go on for ever.
                if not self.next_home(self.cards[target][self.size[target] - 1]):
                    return 65
        return NEVER

    cdef void consider(self, int source, int place, int target, int card) noexcept:
        cdef int urgency = self.urgency(source, place, target, card)
        cdef int depth = place if source != WASTE and place == self.hidden[source] else 0
        if depth and self.lapses(DIG_DEEP, self.talon_size + self.hidden[6] + self.hidden[5]):
            depth = -depth
        if urgency < self.best or (urgency == self.best and depth > self.best_depth):
            self.best, self.best_depth = urgency, depth
            self.source, self.place, self.target = source, place, target

    cdef bint choose(self) noexcept:
        cdef int source, place, target, nth, card, top = -1
        cdef bint wants_top = False
        self.best = NEVER
        if self.waste_size:
            top = self.talon[self.waste_size - 1]
            if self.next_home(top):
                self.consider(WASTE, 0, HOME, top)
                wants_top = self.best < NEVER
        for source in range(7):
            place = self.size[source] - 1
            if place >= 0 and self.next_home(self.cards[source][place]):
                self.consider(source, place, HOME, self.cards[source][place])
        for target in range(7):
            for nth in range(4):
                card = self.rider(target, nth)
                if card < 0:
                    break
                if card == top:
                    wants_top |= self.urgency(WASTE, 0, target, card) < NEVER
                    self.consider(WASTE, 0, target, card)
                source, place = self.column_of[card], self.place_of[card]
                if source >= 0 and place >= self.hidden[source]:
                    self.consider(source, place, target, card)
        if self.waste_size < self.talon_size and self.best < NEVER:
            if (self.best == 30) if self.looks_at_all else not wants_top:
                if self.lapses(EARLY_TURN, self.chosen_card()):
                    self.source = -1
        if self.best == NEVER:
            self.source = -1
            return self.can_turn() and self.idle_passes < 2
        return True

    cdef inline int rider(self, int column, int nth) noexcept:
        """The cards that this column would take, one by one; then -1."""
        cdef int top
        if not self.size[column]:
            return 13 * nth + 12
        top = self.cards[column][self.size[column] - 1]
        if nth > 1 or rank(top) == 1:
            return -1
        return 13 * (3 * nth if red(top) else 1 + nth) + rank(top) - 2

    cdef int chosen_card(self) noexcept:
        if self.source == WASTE:
            return self.talon[self.waste_size - 1]
        return self.cards[self.source][self.place]

    cdef void move(self) noexcept:
        cdef int place, card, source = self.source, target = self.target
        self.move_count += 1
        if source < 0:
            self.turn()
            return
        card = self.chosen_card()
        self.idle_passes, self.played_this_pass = 0, True
        if target == HOME:
            self.home[card // 13] += 1
            self.column_of[card] = -1
        elif source == WASTE:
            self.add(target, card)
        else:
            for place in range(self.place, self.size[source]):
                self.add(target, self.cards[source][place])
        if source == WASTE:
            for place in range(self.waste_size, self.talon_size):
                self.talon[place - 1] = self.talon[place]
            self.waste_size -= 1
            self.talon_size -= 1
        else:
            self.size[source] = self.place
            if self.place and self.place == self.hidden[source]:
                self.hidden[source] -= 1

    cdef inline void add(self, int column, int card) noexcept:
        self.cards[column][self.size[column]] = card
        self.column_of[card], self.place_of[card] = column, self.size[column]
        self.size[column] += 1

    cdef void turn(self) noexcept:
        if self.waste_size < self.talon_size:
            self.waste_size = min(self.waste_size + self.draw, self.talon_size)
        else:
            self.idle_passes = 0 if self.played_this_pass else self.idle_passes + 1
            self.waste_size, self.played_this_pass = 0, False
            self.pass_number += 1
