"""Winnable deals by grade, which says how far good habits alone will take a player."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, get_args

from ..advice import hinted_move
from ..klondike import Deal, Game, Rules
from ..klondike.rules import require_choice
from ..measured import Measured
from ..solver import solve
from ..solver.dealing import dealing_budget
from .shuffling import any_deal

Grade = Literal["gentle", "tricky", "hard"]
"""Following the hint wins a gentle deal. In a tricky one it turns up at least two thirds of the
face-down cards before it runs out of moves, and in a hard one fewer."""

GRADES: tuple[Grade, ...] = get_args(Grade)

_LEFT_IN_A_TRICKY_DEAL = 7

_SHUFFLES = 30
"""How many shuffles are tried before the shortlist, which bounds the wait."""
RARELY_WON = Rules(draw=3, passes=1)
"""Under these rules shuffling is not worth trying."""
SHORTLISTS = Measured(Path(__file__).with_name("grade_shortlists.json"))
"""Deals for each grade and rules. One from here is still graded, and proved, like any other."""


def graded_deal(grade: str, rules: Rules | None = None, rng: random.Random | None = None) -> Deal:
    """A numbered deal, chosen at random, that is winnable and of this grade under these rules."""
    require_choice("grade", grade, GRADES)
    rules = rules or Rules()
    for deal in _candidates(grade, rules, rng or random.SystemRandom()):
        if _grade_if_winnable(deal, rules, only_hard=grade == "hard") == grade and (
            grade == "gentle" or _solver_wins(deal, rules, dealing_budget(rules))
        ):
            return deal.selected(grade, rules)
    raise LookupError(f"No {grade} deal is on the shortlist: run python -m scripts.measurements.")


def grade_of(deal: Deal, rules: Rules | None = None) -> Grade | None:
    """The grade of `deal` under these rules; None unless it is shown to be winnable."""
    grade = _grade_if_winnable(deal, rules)
    return grade if grade == "gentle" or _solver_wins(deal, rules, None) else None


def _candidates(grade: str, rules: Rules, rng: random.Random) -> Iterator[Deal]:
    if rules.key != RARELY_WON.key:
        yield from (any_deal(rng) for _ in range(_SHUFFLES))
    numbers = SHORTLISTS[f"{grade} {rules.key}"]
    yield from map(Deal.numbered, rng.sample(numbers, len(numbers)))


def _grade_if_winnable(deal: Deal, rules: Rules | None, *, only_hard: bool = False) -> Grade | None:
    """With `only_hard`, the answer is None as soon as it is clear that it is not "hard"."""
    game = Game(deal, rules)
    while move := hinted_move(view := game.view):
        if only_hard and sum(view.face_down) <= _LEFT_IN_A_TRICKY_DEAL:
            return None
        game.play(move)
    if game.won:
        return "gentle"
    return "tricky" if sum(view.face_down) <= _LEFT_IN_A_TRICKY_DEAL else "hard"


def _solver_wins(deal: Deal, rules: Rules | None, budget: int | None) -> bool:
    return solve(deal.position(rules), budget, shorten=False).verdict == "winnable"
