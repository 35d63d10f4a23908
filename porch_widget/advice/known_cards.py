"""The full search of the known cards, which the hint and the coach make before they give up.

Its line is a shortest one, so the line found after its first move is shorter still. That is why
advice that keeps no record of itself can follow it, asking afresh at each move, and never circle.

Two kinds of move are only tried just before the move that needs them, which lengthens no line:
turns of the stock, and the hop of a run to the twin of the card that it lies on.

A *rough* search does not ask which of two twins a card lies on, as a hop can always put that right.
It has far fewer positions, so it says whether there is a line. Its own line, the shortest but for
hops, is taken only until the end is near enough for the exact search.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ..klondike import ACE, KING, Card, Memory, Move, Pile, Position, Rules, View
from ..klondike.cards import DECK, HOLDERS, RIDERS, twin
from ..klondike.finishing import finishing_moves
from ..klondike.piles import replaced
from ..solver.steps import Steps, run_to_end
from .movable_cards import MovableCards
from .terms import is_done_with

Line = tuple[Move, ...]

MOST_POSITIONS = 30_000
"""Where the search stops. A game that is near its end has a few hundred at most."""
_MOST_TO_SHORTEN = 2_000
"""Where the exact search stops if it has a rough line to fall back on."""
_POSITIONS_A_STEP = 100

_KINGS = [card.index for card in DECK if card.rank == KING]
_RIDERS = [[rider.index for rider in riders if rider.rank > ACE] for riders in RIDERS]


class _Stock(NamedTuple):
    cards: tuple[Card | None, ...]
    """The waste from the bottom, and then the stock. None is a card not yet seen."""
    waste_size: int
    passes_left: int | None


class _Table(NamedTuple):
    runs: tuple[bytes, ...]
    """The face-up cards by `Card.index`, as bytes are far quicker than cards to hash."""
    foundations: tuple[int, ...]
    stock: _Stock

    @staticmethod
    def of(face_up: tuple[Pile, ...], foundations: tuple[int, ...], stock: _Stock) -> "_Table":
        runs = tuple(bytes(card.index for card in run) for run in face_up)
        return _Table(runs, foundations, stock)


def way_on(known: Memory | View) -> Line | None:
    """A short line that shows a new card or wins; None if the known cards hold none.

    A `View` knows nothing of the stock, so its line never turns it: it ends by turning up a card
    in a column, or by playing the waste card. Where a `Memory` has every card, the line is the
    shortest way to a position that moves home and turns can finish, and then that finish.
    """
    if isinstance(known, Memory):
        return run_to_end(way_on_steps(known))
    if known.waste_size + known.stock_size + sum(known.face_down) == 0:
        return way_on(Memory.of_view(known))
    # With an unseen card beneath it, to play the waste card is to show a new one.
    waste = (None, known.waste[-1]) if _waste_may_move(known) else ()
    return _way_on_the_table(known.face_up, known.face_down, known.foundations, waste)


def way_to_uncover(view: View) -> Line | None:
    """A short line that turns up a card in a column. It may use the readable waste cards."""
    if not any(view.face_down):
        return None
    waste = view.waste if _waste_may_move(view) else ()
    return _way_on_the_table(view.face_up, view.face_down, view.foundations, waste)


def way_on_steps(memory: Memory) -> Steps[Line | None]:
    """`way_on`, in steps."""
    view, passes = memory.view, memory.view.rules.passes
    passes_left = passes - view.pass_number if passes else None
    stock = _Stock(memory.waste + memory.stock, view.waste_size, passes_left)
    return _search(_Table.of(view.face_up, view.foundations, stock), view.face_down, view.rules)


def _waste_may_move(view: View) -> bool:
    """Whether the cards that the waste's top card needs, to land on or to follow home, show."""
    if not view.waste:
        return False
    card = view.waste[-1]
    lower = DECK[card.index - card.rank + 1 : card.index]
    if card.rank == KING or not all(map(view.is_to_come, HOLDERS[card.index])):
        return True
    return not any(map(view.is_to_come, lower))


@lru_cache(maxsize=32)  # Turns of the stock leave the columns as they are.
def _way_on_the_table(
    face_up: tuple[Pile, ...],
    face_down: tuple[int, ...],
    foundations: tuple[int, ...],
    waste: tuple[Card | None, ...],
) -> Line | None:
    movable = MovableCards(face_up, face_down, foundations, tuple(filter(None, waste)))
    goals = [run[0] for run, hidden in zip(face_up, face_down, strict=True) if hidden]
    goals += filter(None, waste) if None in waste else ()
    if not any(map(movable.may_move, goals)):
        return None
    stock = _Stock(waste, len(waste), passes_left=0)
    return run_to_end(_search(_Table.of(face_up, foundations, stock), face_down, Rules()))


def _search(start: _Table, face_down: tuple[int, ...], rules: Rules) -> Steps[Line | None]:
    search = partial(_cheapest_line, start, face_down, rules)
    # Whether moves home can finish a game depends on which twin a card lies on.
    if _is_all_known(start, face_down):
        return (yield from search(MOST_POSITIONS))
    rough = yield from search(MOST_POSITIONS, rough=True)
    return rough and ((yield from search(_MOST_TO_SHORTEN)) or rough)


def _is_all_known(table: _Table, face_down: tuple[int, ...]) -> bool:
    return not any(face_down) and None not in table.stock.cards


def _cheapest_line(
    start: _Table, face_down: tuple[int, ...], rules: Rules, most: int, rough: bool = False
) -> Steps[Line | None]:
    all_known = _is_all_known(start, face_down)
    order = count()
    # A line that shows a new card has no table after it, and goes before others of its cost.
    waiting: list[tuple[float, bool, int, Line, _Table | None]] = [(0, True, 0, (), start)]
    searched: set[object] = set()
    while waiting and len(searched) < most:
        cost, _, _, line, table = heappop(waiting)
        if table is None:
            return line
        runs = frozenset(run[:1] for run in table.runs) if rough else frozenset(table.runs)
        if (key := (runs, table.foundations, table.stock)) in searched:
            continue
        searched.add(key)
        if all_known and (finish := finishing_moves(_position(table, rules))) is not None:
            return (*line, *finish) or None
        for moves, after in _leaps(table, face_down, rules.draw):
            price = _rough_price(line, moves) if rough else len(moves)
            heappush(waiting, (cost + price, after is not None, next(order), line + moves, after))
        if not len(searched) % _POSITIONS_A_STEP:
            yield None
    return None


def _rough_price(line: Line, leap: Line) -> float:
    """A hop is free, unless it is the line's first move: making that must bring the end nearer."""
    if len(leap) == 1 or leap[0].is_turn:
        return len(leap)
    return 1 if line else 1.5


def _leaps(
    table: _Table, face_down: tuple[int, ...], draw: int
) -> Iterator[tuple[Line, _Table | None]]:
    """Each move of a card, after any that it needs, and the table then: None shows a new card."""
    runs, heights, stock = table
    bare = {run[-1]: column for column, run in enumerate(runs, 1) if run}
    # By card, the columns that would take it. Any one gap is as good as another.
    places = {king: [runs.index(b"") + 1] for king in _KINGS} if b"" in runs else {}
    for top in sorted(bare):
        for rider in _RIDERS[top]:
            places.setdefault(rider, []).append(bare[top])
    next_home = {KING * suit + height for suit, height in enumerate(heights) if height < KING}

    for source, (run, hidden) in enumerate(zip(runs, face_down, strict=True)):
        if run and run[0] in places and (hidden or DECK[run[0]].rank != KING):
            for column in places[run[0]]:
                move = Move.to_column(DECK[run[0]], column)
                yield (move,), None if hidden else _landed(_cut(table, source, 0), move, run)
        for index in filter(next_home.__contains__, run):
            card, depth = DECK[index], run.index(index)
            if not (index in bare or twin(card).index in bare):
                continue
            line: Line = (Move.home(card),)
            after = _cut(table, source, depth)
            if riders := run[depth + 1 :]:
                hop = Move.to_column(DECK[riders[0]], bare[twin(card).index])
                line, after = (hop, *line), _landed(after, hop, riders)
            yield line, None if hidden and not depth else _landed(after, line[-1], bytes([index]))

    for turns, turned in _turnings(stock, draw) if stock.cards else ():
        cards, size, passes_left = turned
        if _shows_a_new_card(turned, draw):
            yield turns, None
        elif size and (waste_top := cards[size - 1]):
            index = waste_top.index
            moves = [Move.to_column(waste_top, column) for column in places.get(index, ())]
            for move in [Move.home(waste_top), *moves] if index in next_home else moves:
                rest = _Stock(cards[: size - 1] + cards[size:], size - 1, passes_left)
                after = _landed(_Table(runs, heights, rest), move, bytes([index]))
                yield (*turns, move), None if _shows_a_new_card(rest, draw) else after

    for suit, height in enumerate(heights):
        index = KING * suit + height - 1
        if height and index in places and not is_done_with(heights, DECK[index]):
            lowered = _Table(runs, replaced(heights, suit, height - 1), stock)
            for column in places[index]:
                move = Move.to_column(DECK[index], column)
                yield (move,), _landed(lowered, move, bytes([index]))


@lru_cache(maxsize=256)
def _turnings(stock: _Stock, draw: int) -> list[tuple[Line, _Stock]]:
    """The stock as it is and after each number of turns, until it repeats or shows a new card."""
    found: dict[int, tuple[Line, _Stock]] = {}
    turns: Line = ()
    cards, size, passes_left = stock
    while True:
        turned = _Stock(cards, size, passes_left)
        found.setdefault(size, (turns, turned))
        turned_over = 0 in found
        if _shows_a_new_card(turned, draw):
            break
        if size < len(cards):
            size = min(size + draw, len(cards))
        elif turned_over or passes_left == 0:
            break
        else:
            size, passes_left = 0, passes_left and passes_left - 1
        turns += (Move.TURN,)
    return list(found.values())


def _shows_a_new_card(stock: _Stock, draw: int) -> bool:
    return None in stock.cards[: stock.waste_size][-draw:]


def _cut(table: _Table, index: int, depth: int) -> _Table:
    runs = table.runs
    return _Table(replaced(runs, index, runs[index][:depth]), table.foundations, table.stock)


def _landed(table: _Table, move: Move, cards: bytes) -> _Table:
    runs, heights, stock = table
    if move.column:
        return _Table(
            replaced(runs, move.column - 1, runs[move.column - 1] + cards), heights, stock
        )
    card = DECK[cards[0]]
    return _Table(runs, replaced(heights, card.suit, card.rank), stock)


def _position(table: _Table, rules: Rules) -> Position:
    cards, size, passes_left = table.stock
    known = tuple(card for card in cards if card)
    return Position(
        tuple(tuple(DECK[index] for index in run) for run in table.runs),
        stock=known[size:],
        waste=known[:size],
        foundations=table.foundations,
        rules=rules,
        pass_number=(rules.passes or 1) - (passes_left or 0),
    )
