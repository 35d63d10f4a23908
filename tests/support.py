"""Positions and games for tests."""

import csv
import random
from pathlib import Path

from porch_widget.klondike import DECK, Card, Deal, Game, Position, Rules

KNOWN_DEALS = Path(__file__).resolve().parents[2] / "shared" / "deals"
"""Deals with other programs' answers. Where they are absent, tests go by their own cases alone."""


def known_files(pattern):
    return sorted(KNOWN_DEALS.glob(pattern))


def known_lines(name):
    return [line for path in known_files(name) for line in path.read_text("utf-8").splitlines()]


def known_rows(name):
    return list(csv.DictReader(known_lines(name), delimiter="\t"))


def known_shuffles():
    return [Deal(line.split()) for line in known_lines("random.txt")]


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
