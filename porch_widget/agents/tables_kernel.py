# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, infer_types=True
# mypy: disable-error-code="type-arg, valid-type"
"""Many games of Klondike, each a row of small numbers. `encoding.py` says what is shown of them.

A card is its `Card.index`. The talon is the waste and then the stock, in the order drawn.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from ..solver import no_cython as cython  # type: ignore[no-redef]

# Where each part of a game's hidden row begins.
COLUMN_SIZES = cython.declare(cython.int, 0)
HEIGHTS = cython.declare(cython.int, 7)
TALON = cython.declare(cython.int, 11)
SEEN = cython.declare(cython.int, 35)
COLUMNS = cython.declare(cython.int, 87)
LONGEST = cython.declare(cython.int, 19)
ROW = cython.declare(cython.int, 220)

# Likewise for its observation, which begins with each card's place, and alone holds the counts.
CARDS_ON = cython.declare(cython.int, 52)
FACE_DOWN = cython.declare(cython.int, 104)
STOCK_SIZE = cython.declare(cython.int, 111)
WASTE_SIZE = cython.declare(cython.int, 112)
REFILLS = cython.declare(cython.int, 113)
IDLE = cython.declare(cython.int, 114)
PLAYED = cython.declare(cython.int, 115)
SHOWN = cython.declare(cython.int, 116)

ACTIONS = cython.declare(cython.int, 417)
TURN = cython.declare(cython.int, 416)
HOME = cython.declare(cython.int, 8)
WASTE = cython.declare(cython.int, 9)
STOCK = cython.declare(cython.int, 10)
NO_LIMIT = cython.declare(cython.int, 3)
MOST_IDLE = cython.declare(cython.int, 3)

WORD = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
GOLDEN = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
FIRST_MIXER = cython.declare(cython.ulonglong, 0xBF58476D1CE4E5B9)
SECOND_MIXER = cython.declare(cython.ulonglong, 0x94D049BB133111EB)


def row_size() -> int:
    return int(ROW)


def numbered(number: cython.ulonglong) -> bytearray:
    """The cards of `Deal.numbered`, which would take longer than the game."""
    cards = bytearray(range(52))
    x: cython.ulonglong
    place: cython.int
    for place in range(51, 0, -1):
        number = (number + GOLDEN) & WORD
        x = (number ^ number >> 30) * FIRST_MIXER & WORD
        x = (x ^ x >> 27) * SECOND_MIXER & WORD
        x = (x ^ x >> 31) % (place + 1)
        cards[place], cards[x] = cards[x], cards[place]
    return cards


@cython.final
@cython.cclass
class Games:
    """Deals and plays in the caller's flat arrays. It trusts their sizes and every index."""

    rows: cython.schar[::1]
    shown: cython.schar[::1]
    masks: cython.schar[::1]
    over: cython.schar[::1]
    won: cython.schar[::1]
    # Where the game in hand begins, in `rows` and in `shown`.
    row: cython.longlong
    at: cython.longlong
    draw: cython.int
    refills: cython.int
    remembers: cython.bint

    def __init__(self, arrays: list[memoryview], draw: int, refills: int, remembers: bool) -> None:
        self.rows, self.shown, self.masks, self.over, self.won = arrays
        self.draw, self.refills, self.remembers = draw, refills, remembers

    def deal(self, game: cython.longlong, cards: bytearray) -> None:
        self.row, self.at = game * ROW, game * SHOWN
        dealt: cython.int = 0
        i: cython.int
        column: cython.int
        for i in range(SHOWN):
            self.shown[self.at + i] = 0
        for i in range(COLUMNS):
            self.rows[self.row + i] = 0
        for i in range(7):
            for column in range(i, 7):
                self._lay(cards[dealt], column)
                dealt += 1
            self.shown[self.at + FACE_DOWN + i] = i
            self._show_column(i)
        for i in range(24):
            self.rows[self.row + TALON + i] = cards[dealt + i]
        self.shown[self.at + STOCK_SIZE], self.shown[self.at + REFILLS] = 24, self.refills

    def play(self, game: cython.longlong, action: cython.int) -> int:
        """Play the action if the mask allows it, and say how many more cards are home."""
        return int(self._play(game, action))

    def play_all(self, actions: cython.longlong[::1], gains: cython.double[::1]) -> None:
        game: cython.longlong
        for game in range(len(actions)):
            gains[game] = self._play(game, actions[game])

    def judge(self) -> None:
        """Fill in the masks, which must be blank, and which games are over or won."""
        game: cython.longlong
        suit: cython.int
        for game in range(len(self.over)):
            self.row, self.at = game * ROW, game * SHOWN
            home: cython.int = 0
            for suit in range(4):
                home += self.rows[self.row + HEIGHTS + suit]
            legal: cython.int = self._mark_moves(game * ACTIONS)
            self.won[game], self.over[game] = home == 52, home == 52 or not legal

    @cython.cfunc
    @cython.exceptval(check=False)
    def _play(self, game: cython.longlong, action: cython.int) -> cython.int:
        if not self.masks[game * ACTIONS + action]:
            return 0
        self.row, self.at = game * ROW, game * SHOWN
        if action == TURN:
            self._turn()
            return 0
        card: cython.int = action >> 3
        target: cython.int = action & 7
        source: cython.int = self.shown[self.at + card]
        self.shown[self.at + IDLE], self.shown[self.at + PLAYED] = 0, 1
        if target:
            self._lay(card, target - 1)
        if source == HOME:
            self._shift_foundation(card // 13, -1)
        elif source == WASTE:
            self._take_from_waste()
        else:
            self._take_from_column(source - 1, self.shown[self.at + CARDS_ON + card], target - 1)
        if target:
            self._show_column(target - 1)
        else:
            self._shift_foundation(card // 13, 1)
        return (target == 0) - (source == HOME)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _turn(self) -> cython.void:
        at: cython.longlong = self.at
        turned: cython.int = min(self.draw, self.shown[at + STOCK_SIZE])
        if not turned:
            turned = -self.shown[at + WASTE_SIZE]
            self.shown[at + REFILLS] -= self.refills != NO_LIMIT
            if not self.shown[at + PLAYED] and self.shown[at + IDLE] < MOST_IDLE:
                self.shown[at + IDLE] += 1
            self.shown[at + PLAYED] = 0
        self.shown[at + STOCK_SIZE] -= turned
        self.shown[at + WASTE_SIZE] += turned
        self._show_talon()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _take_from_waste(self) -> cython.void:
        self.shown[self.at + WASTE_SIZE] -= 1
        top: cython.longlong = self.row + TALON + self.shown[self.at + WASTE_SIZE]
        i: cython.int
        for i in range(self.shown[self.at + STOCK_SIZE]):
            self.rows[top + i] = self.rows[top + i + 1]
        self._show_talon()

    @cython.cfunc
    @cython.exceptval(check=False)
    def _take_from_column(
        self, column: cython.int, riders: cython.int, target: cython.int
    ) -> cython.void:
        """Take a card away, and lay those that were on it in the column `target`."""
        left: cython.int = self.rows[self.row + COLUMN_SIZES + column] - riders - 1
        i: cython.int
        for i in range(left + 1, left + 1 + riders):
            self._lay(self.rows[self.row + COLUMNS + LONGEST * column + i], target)
        self.rows[self.row + COLUMN_SIZES + column] = left
        if left and left == self.shown[self.at + FACE_DOWN + column]:
            self.shown[self.at + FACE_DOWN + column] -= 1
        self._show_column(column)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _lay(self, card: cython.int, column: cython.int) -> cython.void:
        size: cython.int = self.rows[self.row + COLUMN_SIZES + column]
        self.rows[self.row + COLUMNS + LONGEST * column + size] = card
        self.rows[self.row + COLUMN_SIZES + column] = size + 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _shift_foundation(self, suit: cython.int, change: cython.int) -> cython.void:
        height: cython.int = self.rows[self.row + HEIGHTS + suit] + change
        self.rows[self.row + HEIGHTS + suit] = height
        i: cython.int
        for i in range(height):
            self._show(13 * suit + i, HOME, height - 1 - i)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _show_column(self, column: cython.int) -> cython.void:
        size: cython.int = self.rows[self.row + COLUMN_SIZES + column]
        i: cython.int
        for i in range(self.shown[self.at + FACE_DOWN + column], size):
            self._show(
                self.rows[self.row + COLUMNS + LONGEST * column + i], column + 1, size - 1 - i
            )

    @cython.cfunc
    @cython.exceptval(check=False)
    def _show_talon(self) -> cython.void:
        waste: cython.int = self.shown[self.at + WASTE_SIZE]
        i: cython.int
        for i in range(waste + self.shown[self.at + STOCK_SIZE]):
            card: cython.int = self.rows[self.row + TALON + i]
            known: cython.int = (waste - self.draw <= i) & (i < waste)
            known |= self.rows[self.row + SEEN + card]
            self.rows[self.row + SEEN + card] = known & self.remembers
            if i < waste:
                self._show(card, known * WASTE, known * (waste - 1 - i))
            else:
                self._show(card, known * STOCK, known * (i - waste))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _show(self, card: cython.int, place: cython.int, cards_on: cython.int) -> cython.void:
        self.shown[self.at + card], self.shown[self.at + CARDS_ON + card] = place, cards_on

    @cython.cfunc
    @cython.exceptval(check=False)
    def _mark_moves(self, mask: cython.longlong) -> cython.int:
        """Returns how many are legal."""
        legal: cython.int = self.shown[self.at + STOCK_SIZE] != 0 or (
            self.shown[self.at + WASTE_SIZE] != 0 and self.shown[self.at + REFILLS] != 0
        )
        self.masks[mask + TURN] = legal
        suit: cython.int
        column: cython.int
        card: cython.int
        for suit in range(4):
            if self.rows[self.row + HEIGHTS + suit] < 13:
                card = 13 * suit + self.rows[self.row + HEIGHTS + suit]
                legal += self._mark(mask, card, 0)
        for column in range(7):
            size: cython.int = self.rows[self.row + COLUMN_SIZES + column]
            if not size:
                for suit in range(4):
                    legal += self._mark(mask, 13 * suit + 12, column + 1)
                continue
            card = self.rows[self.row + COLUMNS + LONGEST * column + size - 1]
            if card % 13:
                # In the order ♣ ♦ ♥ ♠, changing either bit of a suit changes its colour.
                legal += self._mark(mask, 13 * (card // 13 ^ 1) + card % 13 - 1, column + 1)
                legal += self._mark(mask, 13 * (card // 13 ^ 2) + card % 13 - 1, column + 1)
        return legal

    @cython.cfunc
    @cython.exceptval(check=False)
    def _mark(self, mask: cython.longlong, card: cython.int, target: cython.int) -> cython.int:
        """Allow this move, of a card that fits there, if the card can be picked up."""
        place: cython.int = self.shown[self.at + card]
        on_top: cython.int = self.shown[self.at + CARDS_ON + card] == 0
        # With `and` and `or`, the processor would guess wrong at about every other card.
        free: cython.int = (
            (place != 0) & (place != STOCK) & (on_top | (place < HOME) & (target != 0))
        )
        self.masks[mask + 8 * card + target] = free
        return free
