"""Windows and Vegas scoring."""

from .cards import DECK
from .moves import Move
from .position import Position
from .rules import Rules, Scoring

VEGAS_PER_CARD = 5
COST_OF_BRINGING_BACK = {"windows": 15, "vegas": VEGAS_PER_CARD}


def cost_of_a_pass(rules: Rules) -> int:
    """The points that turning the waste over takes from a score that has them."""
    if rules.scoring != "windows":
        return 0
    return 100 if rules.draw == 1 else 20


def vegas_score(cards_home: float) -> float:
    """In dollars. The deck costs one a card."""
    return VEGAS_PER_CARD * cards_home - len(DECK)


def opening_score(start: Position) -> int | None:
    """The score before the first move; None where the rules keep none."""
    if start.rules.scoring == "vegas":
        return int(vegas_score(start.cards_home))
    return 0 if start.rules.scoring else None


def score_after(score: int, before: Position, move: Move, after: Position) -> int:
    """The score once `move` has led from `before` to `after`."""
    if before.rules.scoring == "vegas":
        return score + VEGAS_PER_CARD * (after.cards_home - before.cards_home)
    return max(0, score + _windows_points(before, move, after))


def _windows_points(before: Position, move: Move, after: Position) -> int:
    if move.card is None:
        return 0 if before.stock else -cost_of_a_pass(before.rules)
    turned_up = 5 if after.face_down != before.face_down else 0
    if move.is_home:
        return 10 + turned_up
    if before.is_home(move.card):
        return -COST_OF_BRINGING_BACK["windows"]
    return 5 if after.waste != before.waste else turned_up


def proposed_passes(scoring: Scoring | None, draw: int) -> int | None:
    """The pass limit that a scoring is usually played with."""
    if scoring != "vegas":
        return None
    return 1 if draw == 1 else 3


USUAL_VEGAS = tuple(Rules(draw, proposed_passes("vegas", draw), "vegas") for draw in (1, 3))
