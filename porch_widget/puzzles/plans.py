"""Plans: an answer, and the moves after it that turn up a card."""

from collections.abc import Iterable, Iterator

from ..advice.deductions import Deductions
from ..klondike import Memory, Move, Position
from ..klondike.legality import Showing
from ..klondike.moves import alike
from ..klondike.reach import turned, turns_to_reach

_MOST_CARD_MOVES = 4
_MOST_TURNS = 6

Plan = tuple[Move, ...]


def plan_from(shown: Memory, answer: Move) -> Plan:
    """The shortest way from `answer` to a new card, in which each move makes the next possible.

    It uses only cards that are shown. Where there is no such way, the answer stands alone.
    """
    deductions = Deductions.of(shown)
    turning = (way for way in _ways(deductions) if way[0].is_turn)
    ways: Iterable[Plan] = turning if answer.is_turn else [(answer,)]
    plans = [plan for way in ways for plan in _continued(deductions, way, _MOST_CARD_MOVES - 1)]
    short = [plan for plan in plans if plan.count(Move.TURN) <= _MOST_TURNS]
    return min(short, key=len, default=(answer,))


def _continued(deductions: Deductions, way: Plan, card_moves_left: int) -> Iterator[Plan]:
    if way[-1].card in deductions.covering:
        yield way
    elif card_moves_left:
        after = deductions
        for move in way:
            after = after.after(move)
        for opening in _openings(deductions, after):
            if opening[-1].card is not way[-1].card:
                yield from (way + rest for rest in _continued(after, opening, card_moves_left - 1))


def _openings(before: Deductions, now: Deductions) -> list[Plan]:
    """The ways to move a card that could not be moved so before."""
    old = {(way[-1].card, way[-1].is_home) for way in _ways(before)}
    return [way for way in _ways(now) if (way[-1].card, way[-1].is_home) not in old]


def _ways(deductions: Deductions) -> Iterator[Plan]:
    """Each move of a card, after the turns that it needs if the stock is shown."""
    yield from ((move,) for move in deductions.card_moves)
    if deductions.unseen.isdisjoint(deductions.position.stock + deductions.position.waste):
        for card, turns in turns_to_reach(deductions.position).items():
            if turns and deductions.has_a_place(card):
                moves = turned(deductions.position, turns).legal_moves()
                yield from ((*[Move.TURN] * turns, move) for move in moves if move.card is card)


def fitted(move: Move, position: Position) -> Move | None:
    """`move` or its like, if either is legal. An earlier card may have taken the other twin."""
    fitting = [legal for legal in position.legal_moves() if alike(legal, move)]
    return move if move in fitting else next(iter(fitting), None)


def refitted(plan: Plan, position: Position) -> Plan | None:
    """Each move of it `fitted` in turn; None if one does not fit."""
    moves = []
    for planned in plan:
        if not (move := fitted(planned, position)):
            return None
        moves.append(move)
        position = position.play(move)
    return tuple(moves)


def distinct_moves(table: Showing, *first: Move) -> list[Move]:
    """The legal moves, with only one of any that come to the same. Those in `first` lead."""
    moves: list[Move] = []
    for move in (*first, *table.legal_moves()):
        if not any(alike(move, earlier) for earlier in moves):
            moves.append(move)
    return moves
