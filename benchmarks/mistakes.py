"""The detectors, measured both ways: `python -m benchmarks.mistakes`.

The coach plays real games. Its own moves should almost never be flagged. Mistakes are then
planted in those games, and should almost always be found.

The planting shares no code with the detectors. It plants a move that the coach did not choose,
and that fits the plain wording of exactly one of the mistakes.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from porch_widget.advice.coaching import coached_move
from porch_widget.advice.habits import Theme
from porch_widget.advice.mistakes import mistakes_in, spot_mistake
from porch_widget.klondike import KING, Card, Deal, Game, Move, Position, Rules, Suit

LONGEST_GAME = 1000
PLANTS_A_GAME = 2
"""Of each kind, so that one long stretch of turns does not fill the sample."""


def coached_game(number: int, rules: Rules, guesses: int | None = None) -> Game:
    game = Game(Deal.numbered(number), rules)
    while game.move_count < LONGEST_GAME and (move := coached_move(game.memory, guesses)):
        game.play(move)
    return game


def plantable(game: Game) -> Iterator[tuple[Theme, Move]]:
    """Each legal move here that fits the wording of one of the mistakes."""
    position = game.position
    unseen = game.memory.unseen
    talon = [card for card in position.stock + position.waste if card not in unseen]
    for move in position.legal_moves():
        card, after = move.card, position.play(move)
        if card is None:
            if any(not other.is_home for other in _uncovering(position)) or any(
                other.card and other.card.rank <= 2 for other in _uncovering(position)
            ):
                yield Theme.EARLY_TURN, move
        elif after.face_down != position.face_down:
            continue
        elif move.is_home:
            if _strands_a_card(position, after, card) and not _uncovering(after):
                yield Theme.RUSHED_HOME, move
        elif source := position.column_of(card):
            left = after.face_up[source - 1]
            kings = [c for c in (*_covering(position), *talon) if c.rank == KING]
            if not left and card.rank != KING:
                yield from [(Theme.EMPTY_COLUMN, move)] * (not kings)
            elif not left or Move.home(left[-1]) not in after.legal_moves():
                yield Theme.IDLE_SHIFT, move
    yield from _against_the_habits(game)
    if position.rules.draw == 3 and position.waste:
        yield from ((Theme.STOCK_ORDER, m) for m in _against_the_order(position, talon))


def _against_the_habits(game: Game) -> Iterator[tuple[Theme, Move]]:
    position, choosy = game.position, not game.view.idle_passes and any(game.position.face_down)
    depth = {
        run[0]: len(down)
        for run, down in zip(position.face_up, position.face_down, strict=True)
        if down
    }
    free = {move.card for move in _uncovering(position)}
    for move in position.legal_moves():
        card, after = move.card, position.play(move)
        still_free = {later.card for later in _uncovering(after)} & set(depth)
        blocked, opens = free - still_free - {card}, still_free - free
        from_waste = card in position.waste
        if card is None:
            alone = [run[0] for run in position.face_up if run and run[0] not in depth]
            room = any(m.column and m.card in alone for m in position.legal_moves())
            if room and all(position.face_up) and any(c.rank == KING for c in depth):
                yield Theme.NO_ROOM, move
        elif move.is_home:
            others = [position.foundations[suit] for suit in Suit if suit.red != card.red]
            for_nothing = (
                card not in depth and not opens and not _strands_a_card(position, after, card)
            )
            if choosy and card.rank > min(others) + 2 and for_nothing:
                yield Theme.EVEN_FOUNDATIONS, move
        elif card in depth:
            if any(depth[other] > depth[card] for other in blocked):
                yield Theme.DIG_DEEP, move
        elif from_waste and blocked:
            yield Theme.COLUMNS_FIRST, move
        elif from_waste and card.rank == KING:
            queens = {queen.red for queen in depth if queen.rank == KING - 1}
            if choosy and all(after.face_up) and queens == {card.red}:
                yield Theme.RIGHT_KING, move
        elif from_waste and choosy and Card.of(card.rank, 3 - card.suit) in game.memory.unseen:
            helps = any(0 < card.rank - foot.rank <= 2 for foot in depth)
            yield from [(Theme.NEEDLESS_WASTE, move)] * (not helps)


def _covering(position: Position) -> list[Card]:
    return [run[0] for run, down in zip(position.face_up, position.face_down, strict=True) if down]


def _uncovering(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if move.card in _covering(position)]


def _strands_a_card(position: Position, after: Position, gone: Card) -> bool:
    """Whether a covering card or the waste card could go on `gone`, and now has no move."""
    return any(
        move.card in (*_covering(position), *position.waste[-1:])
        and move.column
        and move.column == position.column_of(gone)
        and all(later.card is not move.card for later in after.legal_moves())
        for move in position.legal_moves()
    )


def _against_the_order(position: Position, seen: list[Card]) -> Iterator[Move]:
    """Playing a waste card that buries a useful one; turning past the last that brings one up."""
    if_left = _by_turning(position, seen)
    useful = [card for card in if_left if if_left[card]]
    for move in position.legal_moves():
        if move.card is position.waste[-1] and useful and move.card not in useful:
            if_played = _by_turning(position.play(move), seen)
            if not any(if_played.values()) and set(useful).isdisjoint(if_played):
                yield move
    if not useful and _brings_one_up(position, seen):
        while position.stock:
            position = position.play(Move.TURN)
            if _brings_one_up(position, seen):
                return
        yield Move.TURN


def _brings_one_up(position: Position, seen: list[Card]) -> bool:
    buried = set(position.stock).difference(_by_turning(position, seen))
    return any(
        useful and card in buried
        for move in position.legal_moves()
        if move.card is position.waste[-1] and move.card in seen
        for card, useful in _by_turning(position.play(move), seen).items()
    )


def _by_turning(position: Position, seen: list[Card]) -> dict[Card, bool]:
    """The seen cards that come up, and if each is an Ace or 2 for home or lets a card turn up."""
    useful, free = {}, {move.card for move in _uncovering(position)}
    for _ in range(20):
        if position.waste and (top := position.waste[-1]) in seen:
            useful[top] = any(
                {later.card for later in _uncovering(position.play(move))} - free
                or (move.is_home and top.rank <= 2)
                for move in position.legal_moves()
                if move.card is top
            )
        if position.can_turn:
            position = position.play(Move.TURN)
    return useful


def planted(game: Game, chance: random.Random) -> Iterator[tuple[Theme, Game, Move]]:
    """A few mistakes of each kind, each with the game as it stood before it."""
    places = defaultdict(list)
    for index, played in enumerate(game.moves):
        before = game.after(index)
        fitting = list(plantable(before))
        for kind, move in fitting:
            one_wording = sum(other is move for _, other in fitting) == 1
            if one_wording and kind.habit.applies(game.rules) and move.card is not played.card:
                places[kind].append((kind, before, move))
    for found in places.values():
        yield from chance.sample(found, min(PLANTS_A_GAME, len(found)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="how many, for each draw")
    parser.add_argument("--first", type=int, default=500_001, help="the first deal's number")
    options = parser.parse_args()
    chance, plants, found = random.Random(0), Counter(), Counter()
    for draw in (1, 3):
        numbers = range(options.first, options.first + options.deals)
        games = [coached_game(number, Rules(draw)) for number in numbers]
        moves = [(g.after(n).memory, move) for g in games for n, move in enumerate(g.moves)]
        started = time.process_time()
        flags = Counter(flag.kind.value for pair in moves if (flag := spot_mistake(*pair)))
        each = (time.process_time() - started) / len(moves)
        told = sum(len(mistakes_in(game)) for game in games)
        print(
            f"Draw {draw}: {flags.total()} of the coach's {len(moves)} moves flagged "
            f"({flags.total() / len(moves):.2%}), {each * 1000:.2f} ms a move; {dict(flags)}; "
            f"{told} ({told / len(moves):.2%}) with a stretch of turns counted once"
        )
        for game in games:
            for kind, before, move in planted(game, chance):
                flag = spot_mistake(before.memory, move)
                plants[kind] += 1
                found[kind] += flag is not None and flag.kind is kind
    for kind in filter(plants.get, Theme):
        print(f"{kind:16} {found[kind]} of {plants[kind]} found ({found[kind] / plants[kind]:.1%})")


if __name__ == "__main__":
    main()
