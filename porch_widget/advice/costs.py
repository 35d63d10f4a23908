"""What advice costs under the scoring in force, in the words that the hint and the coach share."""

from collections.abc import Iterable

from ..klondike import Card, Move, Rules, View
from ..klondike.scoring import COST_OF_BRINGING_BACK, cost_of_a_pass
from ..text import dollars, listed, tr, tr_plural


def passes_are_free(rules: Rules) -> bool:
    return not rules.passes and not cost_of_a_pass(rules)


def cost_sentence(view: View, moves: Iterable[Move]) -> str | None:
    """What `moves` cost from here: "Turning the waste over costs up to 100 points." None if free.

    It is "up to", as a Windows score stops at 0 and a view does not hold the score.
    """
    points, back, pays_for_pass = _charges(view, moves)
    if not points:
        return None
    if not back:
        return tr_plural(
            "Turning the waste over costs up to {count} point.",
            "Turning the waste over costs up to {count} points.",
            points,
        )
    cards = listed(back)
    if view.rules.for_money:
        return tr("Bringing {cards} back costs {amount}.", cards=cards, amount=dollars(points))
    if pays_for_pass:
        return tr_plural(
            "Bringing {cards} back and turning the waste over cost up to {count} point.",
            "Bringing {cards} back and turning the waste over cost up to {count} points.",
            points,
            cards=cards,
        )
    return tr_plural(
        "Bringing {cards} back costs up to {count} point.",
        "Bringing {cards} back costs up to {count} points.",
        points,
        cards=cards,
    )


def points_lost(view: View, moves: Iterable[Move]) -> int:
    """Of a Windows score. What Vegas takes shows in the cards home."""
    return _charges(view, moves)[0] if view.rules.scoring == "windows" else 0


def _charges(view: View, moves: Iterable[Move]) -> tuple[int, list[Card], bool]:
    """The points, the cards that are brought back, and whether a pass is paid for."""
    rules = view.rules
    if not rules.scoring:
        return 0, [], False
    stock, waste, heights = view.stock_size, view.waste_size, list(view.foundations)
    in_columns = {card for run in view.face_up for card in run}
    back: dict[Card, None] = {}
    points, pays_for_pass = 0, False
    for move in moves:
        card = move.card
        if card is None and stock:
            drawn = min(stock, rules.draw)
            stock, waste = stock - drawn, waste + drawn
        elif card is None:
            stock, waste = waste, 0
            if cost := cost_of_a_pass(rules):
                points += cost
                pays_for_pass = True
        else:
            if card.rank <= heights[card.suit]:
                heights[card.suit] -= 1
                points += COST_OF_BRINGING_BACK[rules.scoring]
                back[card] = None
            elif card not in in_columns:
                waste -= 1
            heights[card.suit] += move.is_home
            in_columns.add(card)
    return points, list(back), pays_for_pass
