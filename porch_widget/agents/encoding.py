"""Moves and what a player sees, as numbers. The kernel is held to these definitions by a test."""

import operator
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from ..klondike import COLUMNS, DECK, Card, Memory, Move, Pile, Rules, View
from ..klondike.errors import quoted
from ..klondike.position import STOCK_SIZE

Numbers = NDArray[np.int8]

MOVES = (
    *(
        Move.to_column(card, column) if column else Move.home(card)
        for card in DECK
        for column in range(COLUMNS + 1)
    ),
    Move.TURN,
)
"""The move of each action: 8 * card.index + its column, with 0 for home; and last the turn."""
ACTIONS = {move: action for action, move in enumerate(MOVES)}
"""The action of each move."""

HOME, WASTE, STOCK = 8, 9, 10
"""A card's place, after 0 for unknown and the columns 1 to 7."""
NO_LIMIT = 3
"""Stands for the passes still to come, where they are not counted."""
MOST_IDLE = 3

_HIGHEST = (
    *[STOCK] * len(DECK),
    *[STOCK_SIZE - 1] * len(DECK),
    *[COLUMNS - 1] * COLUMNS,
    *(STOCK_SIZE, STOCK_SIZE, NO_LIMIT, MOST_IDLE, 1),
)
OBSERVATION_SIZE = len(_HIGHEST)


def observation_space() -> Space[Any]:
    return Box(0, np.array(_HIGHEST, np.int8), dtype=np.int8)


def observation(seen: View | Memory) -> Numbers:
    """What the environment would show: each card's place, the cards on each, and twelve counts."""
    memory = _memory_of(seen)
    view = memory.view
    piles: list[tuple[int, tuple[Card | None, ...]]] = [
        *enumerate(view.face_up, 1),
        *(
            (HOME, tuple(Card.of(rank + 1, suit) for rank in range(height)))
            for suit, height in enumerate(view.foundations)
        ),
        (WASTE, memory.waste),
        (STOCK, memory.stock[::-1]),
    ]
    places, cards_on = [0] * len(DECK), [0] * len(DECK)
    for place, pile in piles:
        for count, card in enumerate(reversed(pile)):
            if card:
                places[card.index], cards_on[card.index] = place, count
    counts = (
        *view.face_down,
        view.stock_size,
        view.waste_size,
        view.rules.passes - view.pass_number if view.rules.passes else NO_LIMIT,
        min(view.idle_passes, MOST_IDLE),
        view.played_this_pass,
    )
    return np.array([*places, *cards_on, *counts], np.int8)


def table_in(shown: Numbers, rules: Rules) -> View:
    """The cards that an observation has showing, for a picture. Only limited passes are counted."""
    places, cards_on, counts = (part.tolist() for part in np.split(shown, [52, 104]))
    piles: list[list[Card]] = [[] for _ in range(STOCK + 1)]
    for card in sorted(DECK, key=lambda card: -cards_on[card.index]):
        piles[places[card.index]].append(card)
    return View(
        face_up=tuple(map(Pile, piles[1:HOME])),
        face_down=tuple(counts[:COLUMNS]),
        foundations=tuple(places[first : first + 13].count(HOME) for first in range(0, 52, 13)),
        waste=Pile(piles[WASTE][-rules.draw :]),
        stock_size=counts[COLUMNS],
        waste_size=counts[COLUMNS + 1],
        rules=rules,
        pass_number=rules.passes - counts[COLUMNS + 2] if rules.passes else 1,
    )


def action_mask(seen: View | Memory) -> Numbers:
    """1 for each action that is legal, and 0 for the others."""
    mask = np.zeros(len(MOVES), np.int8)
    mask[[ACTIONS[move] for move in _memory_of(seen).view.legal_moves()]] = 1
    return mask


def checked_action(action: Any) -> int:
    try:
        index = operator.index(action)
    except TypeError:
        index = -1
    if not 0 <= index < len(MOVES):
        raise ValueError(
            f"An action is a whole number from 0 to {len(MOVES) - 1}, not {quoted(action, 40)}."
        )
    return index


def _memory_of(seen: View | Memory) -> Memory:
    if not isinstance(seen, View | Memory):
        raise TypeError(f"This needs game.view or game.memory, not {quoted(seen, 60)}.")
    return Memory.of_view(seen) if isinstance(seen, View) else seen
