"""What advice costs under the scoring in force, in the words that the hint and the coach share."""

from collections.abc import Iterable

from ..klondike import Move, Rules, View
from ..klondike.scoring import COST_OF_BRINGING_BACK, cost_of_a_pass
from ..text import capitalised
from .phrases import listed


def passes_are_free(rules: Rules) -> bool:
    return not rules.passes and not cost_of_a_pass(rules)


def cost_sentence(view: View, moves: Iterable[Move]) -> str | None:
    """What `moves` cost from here: "Turning the waste over costs up to 100 points." None if free.

    It is "up to", as a Windows score stops at 0 and a view does not hold the score.
    """
    points, causes = _charges(view, moves)
    if not points:
        return None
    verb = "costs" if len(causes) == 1 else "cost"
    amount = f"${points}" if view.rules.for_money else f"up to {points} points"
    return f"{capitalised(listed(causes))} {verb} {amount}."


def points_lost(view: View, moves: Iterable[Move]) -> int:
    """Of a Windows score. What Vegas takes shows in the cards home."""
    return _charges(view, moves)[0] if view.rules.scoring == "windows" else 0


def _charges(view: View, moves: Iterable[Move]) -> tuple[int, list[str]]:
    rules = view.rules
    if not rules.scoring:
        return 0, []
    stock, waste, heights = view.stock_size, view.waste_size, list(view.foundations)
    in_columns = {card for run in view.face_up for card in run}
    causes: dict[str, None] = {}
    points = 0
    for move in moves:
        card = move.card
        if card is None and stock:
            drawn = min(stock, rules.draw)
            stock, waste = stock - drawn, waste + drawn
        elif card is None:
            stock, waste = waste, 0
            if cost := cost_of_a_pass(rules):
                points += cost
                causes["turning the waste over"] = None
        else:
            if card.rank <= heights[card.suit]:
                heights[card.suit] -= 1
                points += COST_OF_BRINGING_BACK[rules.scoring]
                causes[f"bringing {card} back"] = None
            elif card not in in_columns:
                waste -= 1
            heights[card.suit] += move.is_home
            in_columns.add(card)
    return points, list(causes)
