"""Positions and games for tests."""

import random
from pathlib import Path

import pytest

from porch_widget.klondike import DECK, Card, Deal, Game, Position, Rules

KNOWN_DEALS = Path(__file__).resolve().parents[2] / "shared" / "deals"
needs_known_deals = pytest.mark.skipif(
    not KNOWN_DEALS.is_dir(), reason="the deals with known answers are not beside this checkout"
)
EVERY_RULES = [Rules(draw, passes) for draw in (1, 3) for passes in (None, 3, 1)]


def cards(text):
    return tuple(map(Card, text.split()))


def position(*columns, stock="", waste="", home="", rules=None, pass_number=1):
    """A position from text: a column is "4C 9D | 8S 7H", face-down cards before the bar.

    `home` names each foundation's top card. Cards named nowhere go under the face-down cards of
    the columns that have a bar, and what is left of them to the end of the stock.
    """
    columns = [*columns, *[""] * (7 - len(columns))]
    down = [cards(column.rpartition("|")[0]) for column in columns]
    up = [cards(column.rpartition("|")[2]) for column in columns]
    heights = [0, 0, 0, 0]
    for card in cards(home):
        heights[card.suit] = card.rank
    named = {*sum(down + up, ()), *cards(stock), *cards(waste)}
    rest = [card for card in DECK if card not in named and card.rank > heights[card.suit]]
    for index, column in enumerate(columns):
        while "|" in column and rest and len(down[index]) < 6:
            down[index] = (rest.pop(), *down[index])
    stock = (*cards(stock), *rest)
    return Position(up, down, stock, cards(waste), heights, rules or Rules(), pass_number)


def random_game(seed, rules=None, moves=80):
    """A game of random legal moves on the deal numbered `seed`."""
    chance = random.Random(seed)
    game = Game(Deal.numbered(seed), rules)
    while game.move_count < moves and not game.won and (legal := game.legal_moves()):
        game.play(chance.choice(legal))
    return game


def moves_by_hand(game):
    """The moves of a game, without those with which it finished by itself."""
    return [step.move for step in game._steps[1:] if not step.automatic]
