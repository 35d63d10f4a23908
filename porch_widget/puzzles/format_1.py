"""Reading puzzles that were stored in format 1: JSON, with their words and lines written out."""

import json
from typing import Any

from ..advice.habits import Theme
from ..klondike import Deal, Game, Move, Rules, Unreadable
from .difficulty import RATINGS
from .listing import Words
from .problem import Problem, listing_of


def read_puzzles(text: str) -> list[Problem]:
    stored = json.loads(text)
    if stored["version"] != 1:
        raise Unreadable(f"These puzzles are in format {stored['version']}, not 1.")
    return list(map(_problem, stored["puzzles"]))


def _problem(entry: dict[str, Any]) -> Problem:
    moves, right, wrong = (
        tuple(map(Move, entry[line].split())) for line in ("moves", "answer_line", "tempting_line")
    )
    game = Game(Deal.numbered(entry["deal"]), Rules(entry["draw"], entry["passes"]))
    for move in moves:
        game.play(move)
    ratings = RATINGS[entry["level"]]
    name, theme, rating = entry["name"], Theme(entry["theme"]), ratings[len(ratings) // 2]
    listing = listing_of(
        name, theme, game, entry["shows_stock"], rating, entry["cost"], right[:1], wrong[0], ()
    )
    return Problem(listing, Words(*(entry[field] for field in Words._fields)), (right, wrong))
