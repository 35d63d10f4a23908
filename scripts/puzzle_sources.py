"""Where puzzles are looked for: in the quick games of a player who overlooks things.

Most puzzles are two cards that want one place, or a card wanted in two places. Good play seldom
lets that come about, since it makes the first move before the second shows. So this player leaves
one good move unplayed, and gets on with the rest until a rival to it turns up.
"""

import random
from collections.abc import Callable, Collection, Iterator

from porch_widget.advice import hinted_move
from porch_widget.advice.deductions import Deductions
from porch_widget.advice.terms import empties_a_column, helps_to_uncover, keeps_level
from porch_widget.klondike import KING, QUEEN, Card, Deal, Move, Position, Rules
from porch_widget.klondike.cards import twin
from porch_widget.klondike.moves import alike
from porch_widget.puzzles import Theme
from porch_widget.solver import solve, verdict_of

from .puzzle_checks import NODES, Decision

FEWEST_FACE_DOWN = 4
MOST_CARDS_TO_CHOOSE_FROM = 3
LOWEST_RIVAL = 7
"""A lower card that loses its place can soon go home instead, and so loses little."""
OF_ONE_PLACE = (
    *(Theme.DIG_DEEP, Theme.COLUMNS_FIRST, Theme.EMPTY_COLUMN, Theme.RIGHT_KING, Theme.NO_ROOM),
)
WITH_THE_STOCK = (Theme.STOCK_ORDER, Theme.NEEDLESS_WASTE, Theme.EMPTY_COLUMN, Theme.RUSHED_HOME)
"""The last three seldom cost much, unless a player can tell what the stock will not bring."""

Stage = tuple[Position, list[Move], list[Move]]
"""A position with a choice in it, the moves that led there, and its useful card moves."""
Source = Callable[[Position, random.Random], Iterator[Stage]]


def decisions(
    number: int, rules: Rules, source: Source, themes: Collection[Theme]
) -> Iterator[Decision]:
    """The likely lapses in one game on this deal, each with its better move."""
    deal, tried = Deal.numbered(number), set()
    start, look = deal.position(rules), []
    # The coach looks through the stock before all else, and should have no cause to in a puzzle.
    while not rules.passes and start.pass_number == 1:
        start = start.play(Move.TURN)
        look.append(Move.TURN)
    for position, played, moves in source(start, random.Random(number)):
        for theme, move in suspects(position, moves):
            # Turning the stock often leaves a decision as it was.
            key = theme, move, position.face_up, position.waste[-1:] * move.is_turn
            if theme not in themes or key in tried:
                continue
            tried.add(key)
            shows_stock = theme in WITH_THE_STOCK
            if lapse := theme.habit.test(deductions_of(position, shows_stock), move):
                if verdict_of(position, NODES // 10) != "winnable":
                    return
                better = lapse.better or hinted_move(position.view)
                if better and not alike(better, move):
                    yield Decision(
                        deal, (*look, *played), position, theme, better, move, shows_stock
                    )


def winning(position: Position, lot: random.Random) -> Iterator[Stage]:
    """The solver's game. In Draw 3 it goes far deeper than a quick player's."""
    line = solve(position, NODES, shorten=False).moves
    for count, move in enumerate(line):
        if sum(map(len, position.face_down)) < FEWEST_FACE_DOWN:
            return
        if position.waste and has_a_place(position, position.waste[-1]):
            yield position, line[:count], useful_moves(position)
        position = position.play(move)


def overlooking(position: Position, lot: random.Random) -> Iterator[Stage]:
    played: list[Move] = []
    overlooked: Card | None = None
    baits: set[Card | None] = set()
    idle_turns = 0
    while sum(map(len, position.face_down)) >= FEWEST_FACE_DOWN:
        top = position.waste[-1] if position.waste else None
        if idle_turns and not (top and has_a_place(position, top)) and not follows(top, overlooked):
            moves = []
        elif moves := useful_moves(position):
            yield position, played, moves
        if not overlooked:
            fresh = (move for move in moves if move.card not in baits)
            overlooked = next((move.card for move in fresh if is_bait(position, move, lot)), None)
            baits.add(overlooked)
        elif any(move.card is twin(overlooked) and move.column for move in moves):
            overlooked = None
        move = chosen(position, moves, overlooked, lot)
        talon = len(position.stock) + len(position.waste)
        if move.is_turn and (
            idle_turns > talon // position.rules.draw + 2 or not position.can_turn
        ):
            if not overlooked:
                return
            overlooked, idle_turns = None, 0
            continue
        idle_turns = idle_turns + 1 if move.is_turn else 0
        played.append(move)
        position = position.play(move)


def is_bait(position: Position, move: Move, lot: random.Random) -> bool:
    """Whether a rival to this move is likely to come, going by cards that no player could see."""
    card = move.card
    if card is None or not position.column_of(card):
        return False
    if move.column is None:
        return position.is_safe(card) and position.rules != Rules() and lot.random() < 0.2
    if card.rank == KING:
        return any(foot.rank == QUEEN and foot.red == card.red for foot in position.covering)
    holder = position.face_up[move.column - 1][-1]
    if not position.card_under(holder) and position.hidden_under(holder) < position.hidden_under(
        card
    ):
        buried = sum(position.face_down, ())
        if not any(one.suit == holder.suit and one.rank < holder.rank for one in buried):
            return True
    if any(twin(card) in pile[-3:] for pile in position.face_down):
        return True
    if twin(card) not in position.stock + position.waste:
        return False
    king_waits = any(foot.rank == KING for foot in position.covering)
    return king_waits if position.stands_alone(card) else lot.random() < 0.1


def has_a_place(position: Position, card: Card) -> bool:
    return position.is_next_home(card) or any(
        card.fits_on(run[-1]) if run else card.rank == KING for run in position.face_up
    )


def follows(card: Card | None, other: Card | None) -> bool:
    return bool(card and other and card.suit == other.suit and card.rank == other.rank + 1)


def useful_moves(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if is_useful(position, move)]


def is_useful(position: Position, move: Move) -> bool:
    """Whether it is none of: a turn, a card back from home, the shift of part of a run."""
    card = move.card
    if card is None or position.is_home(card):
        return False
    idle = position.card_under(card) or (card.rank == KING and position.stands_alone(card))
    return move.is_home or not idle


def chosen(
    position: Position, moves: list[Move], overlooked: Card | None, lot: random.Random
) -> Move:
    """Fair play by simple rules, which leaves the overlooked card and its place alone."""
    if not moves:
        return Move.TURN
    kept = {move.column for move in moves if move.card is overlooked and move.column}
    holders = {position.face_up[column - 1][-1:] for column in kept}
    kept.add(position.column_of(overlooked) if overlooked else None)
    king_waits = any(card.rank == KING for card in (*position.covering, *position.waste[-1:]))
    for move in sorted(moves, key=lambda move: -position.hidden_under(move.card)):
        card = move.card
        if card is overlooked or (move.column and move.column in kept) or (card,) in holders:
            continue
        if move.is_home:
            wanted = overlooked or keeps_level(position, card) or lot.random() < 0.7
        elif empties_a_column(position, move):
            wanted = king_waits and () not in position.face_up
        else:
            wanted = card in position.covering or helps_to_uncover(position, card)
            wanted = wanted or lot.random() < (0.4 if position.rules.draw == 1 else 0.8)
        if wanted:
            return move
    return Move.TURN


def suspects(position: Position, moves: list[Move]) -> Iterator[tuple[Theme, Move]]:
    """A sieve: the moves that are likeliest both to break a habit, and to pay dearly for it."""
    cards, top = {move.card for move in moves}, position.waste[-1:]
    # A safe move home is as good as any answer.
    safe = [card for card in cards if position.is_next_home(card) and position.is_safe(card)]
    if len(cards) > MOST_CARDS_TO_CHOOSE_FROM or (safe and len(cards) > 1):
        return
    rules, alone = position.rules, len(cards) == 1
    for move in moves:
        card = move.card
        rivals = {other.card for other in moves if move.column and other.column == move.column}
        if len(rivals) > 1 and rivals == cards:
            yield from ((theme, move) for theme in OF_ONE_PLACE)
            shifts = (one for one in position.legal_moves() if one.column and one not in moves)
            yield from ((Theme.IDLE_SHIFT, shift) for shift in shifts)
        if move.is_home and not position.is_safe(card):
            # From the waste or from a run, a card that went home too soon can come straight back.
            for_good = position.column_of(card) and not position.card_under(card)
            if for_good and all(other is card or other.fits_on(card) for other in cards):
                yield Theme.RUSHED_HOME, move
            if alone:
                yield Theme.EVEN_FOUNDATIONS, move
        if alone and top and card in position.covering and position.stock:
            follower = move.is_home and follows(top[0], card) and rules != Rules()
            if follower or position.on_last_pass:
                yield Theme.EARLY_TURN, Move.TURN
        if alone and move.column and position.stands_alone(card) and card.rank >= LOWEST_RIVAL:
            yield Theme.EMPTY_COLUMN, move
        if alone and card in top and position.can_turn:
            if card.rank >= LOWEST_RIVAL:
                yield Theme.RIGHT_KING if card.rank == KING else Theme.NEEDLESS_WASTE, move
            if rules.draw > 1 and position.pass_number > 1:
                yield from ((Theme.STOCK_ORDER, one) for one in (move, Move.TURN))


def deductions_of(position: Position, shows_stock: bool) -> Deductions:
    """The real cards serve as stand-ins, which is quicker than making some up."""
    hidden = sum(position.face_down, ())
    if not shows_stock:
        hidden += position.stock + position.waste[: -position.rules.draw]
    return Deductions(position, frozenset(hidden))
