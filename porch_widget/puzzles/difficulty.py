"""How hard a puzzle is: by how often six small programs solve it. No person was measured."""

from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Literal

from ..advice import hinted_move
from ..advice.coaching import Trial
from ..klondike import Move, Position
from ..klondike.moves import alike
from ..text import tr
from .plans import Plan, distinct_moves

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")

RATINGS: dict[Level, range] = {
    "easy": range(400, 1100),
    "medium": range(1100, 1600),
    "hard": range(1600, 2401),
}
_IF_NONE_SOLVES, _IF_ALL_SOLVE = 2400, 400
_GLANCES = (4, 32)
"""The playouts a move of the two programs that play games out."""


def level_of(rating: int) -> Level:
    for level in LEVELS:
        if rating in RATINGS[level]:
            return level
    raise ValueError(
        tr(
            "A rating is from {least} to {most}, not {rating}.",
            least=str(_IF_ALL_SOLVE),
            most=str(_IF_NONE_SOLVES),
            rating=str(rating),
        )
    )


def rating_of(position: Position, plan: Plan, trials: Mapping[Move, Trial]) -> int:
    """`trials` are of the plan's first move, and of the moves that are clearly worse."""
    shares = [_follows(picks, position, plan) for picks in (_any, _any_card, _deepest, _hinted)]
    # Later moves are not played out, and are taken to be as hard to find as the first.
    choices = 1 + sum(not move.is_turn for move in plan[1:])
    shares += [_comes_first(plan[0], trials, guesses) ** choices for guesses in _GLANCES]
    return round(_IF_NONE_SOLVES + (_IF_ALL_SOLVE - _IF_NONE_SOLVES) * fmean(shares))


def _follows(picks: Callable[[Position], list[Move]], position: Position, plan: Plan) -> float:
    """The chance that a program plays the whole plan, if it draws lots among its picks."""
    chance = 1.0
    for move in plan:
        picked = picks(position)
        chance *= sum(alike(move, one) for one in picked) / max(len(picked), 1)
        position = position.play(move)
    return chance


def _any(position: Position) -> list[Move]:
    return distinct_moves(position)


def _any_card(position: Position) -> list[Move]:
    forward = [move for move in _any(position) if move.card and not position.is_home(move.card)]
    return forward or [Move.TURN]


def _deepest(position: Position) -> list[Move]:
    covering = position.covering
    depths = {move: covering.get(move.card, 0) if move.card else 0 for move in _any_card(position)}
    return [move for move, depth in depths.items() if depth == max(depths.values())]


def _hinted(position: Position) -> list[Move]:
    return list(filter(None, [hinted_move(position.view)]))


def _comes_first(answer: Move, trials: Mapping[Move, Trial], guesses: int) -> float:
    """How often the answer wins most of so few guesses. A tie is settled by lot."""
    played = min(trial.guesses for trial in trials.values())
    shares = []
    for first in range(0, max(played - guesses, 0) + 1, guesses):
        block = (1 << guesses) - 1 << first
        wins = {move: (trial.wins & block).bit_count() for move, trial in trials.items()}
        leaders = [move for move, won in wins.items() if won == max(wins.values())]
        shares.append((answer in leaders) / len(leaders))
    return fmean(shares)
