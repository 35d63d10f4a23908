"""What the unseen cards had to do with a losing move."""

import random
from collections import Counter
from itertools import islice

from ..klondike import Card, Game, Memory, Move, Position
from ..klondike.memory import filled_in
from ..solver import verdict_steps
from ..solver.steps import Steps
from ..text import tr
from .effort import Effort


def reshuffles(memory: Memory, count: int) -> list[Position]:
    """Positions that the player could not have told from the real one; always the same ones."""
    chance, unseen = random.Random(0), memory.unseen
    return [filled_in(memory, chance.sample(unseen, len(unseen))) for _ in range(count)]


def doomed_steps(memory: Memory, move: Move, rival: Move, effort: Effort) -> Steps[bool]:
    """Whether a losing move loses wherever the unseen cards are put, while `rival` often wins.

    The solver has hindsight, which flatters a move that puts a choice off. So it is believed
    only when even hindsight finds no win at all after `move`.
    """
    if len(memory.unseen) < 2:
        return True
    tables = reshuffles(memory, effort.reshuffles // 3)
    for table in tables:
        yield None
        if (yield from verdict_steps(table.play(move), effort.nodes)) != "lost":
            return False
    wins = 0
    for table in tables:
        yield None
        wins += (yield from verdict_steps(table.play(rival), effort.nodes)) == "winnable"
    return 4 * wins >= len(tables)


def culprit_steps(
    before: Game, move: Move, way_through: list[Move], effort: Effort
) -> Steps[tuple[Card, str]]:
    """The unseen card that beat a sound move, and words that say how.

    Pairs of unseen cards change places, and the card whose swaps most often save the game is it.
    """
    position, memory = before.position, before.memory
    unseen = [card for card in _in_filling_order(position) if card in memory.unseen]
    suspects = [card for pile in position.face_down for card in reversed(pile)] or unseen
    chance = random.Random(0)
    partners = {card: chance.sample(unseen, len(unseen)) for card in suspects}
    swaps = ((card, partners[card][turn]) for turn in range(len(unseen)) for card in suspects)
    rescues: list[tuple[Card, Card]] = []
    for one, other in islice(swaps, effort.reshuffles):
        yield None
        swapped = filled_in(memory, ({one: other, other: one}.get(card, card) for card in unseen))
        if (yield from verdict_steps(swapped.play(move), effort.nodes)) == "winnable":
            rescues += [(one, other), (other, one)]
    if blame := Counter(card for card, _ in rescues if card in suspects):
        card = blame.most_common(1)[0][0]
        return card, _what_beat_it(card, dict(rescues)[card], position)
    card = _first_turned_up(position, way_through) or suspects[0]
    return card, _where_it_led(way_through[0], card, position)


def _in_filling_order(position: Position) -> tuple[Card, ...]:
    return (*sum(position.face_down, ()), *position.stock, *position.waste)


def _first_turned_up(position: Position, line: list[Move]) -> Card | None:
    for move in line:
        after = position.play(move)
        for hidden, left in zip(position.face_down, after.face_down, strict=True):
            if hidden != left:
                return hidden[-1]
        position = after
    return None


def _what_beat_it(card: Card, other: Card, position: Position) -> str:
    if column := _hidden_in(card, position):
        return tr(
            "What beat it was {card}, face down in column {column}: had that changed places "
            "with {other}, the game could still have been won.",
            card=card,
            other=other,
            column=column,
        )
    if card in position.stock:
        return tr(
            "What beat it was {card}, still unseen in the stock: had that changed places "
            "with {other}, the game could still have been won.",
            card=card,
            other=other,
        )
    return tr(
        "What beat it was {card}, still unseen in the waste: had that changed places "
        "with {other}, the game could still have been won.",
        card=card,
        other=other,
    )


def _where_it_led(first: Move, card: Card, position: Position) -> str:
    move = position.describe(first)
    if column := _hidden_in(card, position):
        return tr(
            "The way through began with another move ({move}) and led to {card}, "
            "face down in column {column}.",
            move=move,
            card=card,
            column=column,
        )
    if card in position.stock:
        return tr(
            "The way through began with another move ({move}) and led to {card}, "
            "still unseen in the stock.",
            move=move,
            card=card,
        )
    return tr(
        "The way through began with another move ({move}) and led to {card}, "
        "still unseen in the waste.",
        move=move,
        card=card,
    )


def _hidden_in(card: Card, position: Position) -> int | None:
    return next((column for column, pile in enumerate(position.face_down, 1) if card in pile), None)
