"""What a puzzle says of its answer and of the move that tempts."""

from collections.abc import Mapping
from functools import reduce
from itertools import groupby
from typing import Literal

from ..advice import phrases
from ..advice.deductions import Deductions
from ..advice.drawbacks import fault_of
from ..advice.habits import Lapse, Theme
from ..advice.mistakes import spot_mistake
from ..advice.purposes import purpose
from ..klondike import Card, Memory, Move
from ..klondike.moves import alike
from ..text import ENGLISH, in_language, percentage, sentences, stated, tr, tr_in
from .listing import Words
from .plans import Plan

Price = Literal["game", "chances", "moves", "odds"]
PRICES: dict[Price, str] = {
    "game": tr("In this deal it loses the game, which could still have been won."),
    "chances": tr("This deal forgives it, but on the cards shown it wins clearly less often."),
    "moves": tr("It does not lose, but it gains nothing."),
    "odds": tr("On the cards shown it wins clearly less often."),
}
"""The last is for a deal that the answer could not be shown to win either."""


def words_for(
    shown: Memory,
    theme: Theme | None,
    plan: Plan,
    tempting: Move,
    cost: Price,
    chances: Mapping[Move, float],
) -> Words:
    """In the words of the habit that the puzzle is about, if it has one."""
    answer = plan[0]
    lapse = _lapse(shown, theme, answer, tempting)
    # The playouts can condemn a lapse even under rules where its habit is no general advice.
    unspotted = not spot_mistake(shown, tempting)
    fault = lapse.fault if lapse and unspotted else fault_of(shown, tempting, answer)
    price = PRICES[cost]
    if tempting in chances:
        price = _fall(chances[answer], chances[tempting], cost)
    question = theme.question if theme else tr("What is the best move?")
    why_right = sentences(praise(shown, plan, theme, tempting), deductions(cost))
    return Words(question, why_right, sentences(fault, price))


def _fall(best: float, own: float, cost: Price) -> str:
    figures = {"before": percentage(best), "after": percentage(own)}
    if cost == "game":
        return tr(
            "On the cards shown, it cuts the chances from {before} to {after}, "
            "and in this deal it loses the game.",
            **figures,
        )
    if cost == "chances":
        return tr(
            "On the cards shown, it cuts the chances from {before} to {after}, "
            "though this deal forgives it.",
            **figures,
        )
    return tr("On the cards shown, it cuts the chances from {before} to {after}.", **figures)


def as_shown(stored: str, usual: str, cost: Price) -> str:
    """A code keeps its words in English. Those that are ours can be said in any language."""
    if stored == in_language(usual, ENGLISH):
        return usual
    ending = deductions(cost)
    authors = stored.removesuffix(f" {in_language(ending, ENGLISH)}")
    return sentences(authors, ending) if ending and 0 < len(authors) < len(stored) else stored


def _lapse(shown: Memory, theme: Theme | None, answer: Move, tempting: Move) -> Lapse | None:
    """How the tempting move breaks the theme's habit, unless the answer does the same."""
    lapse = theme.habit.test(Deductions.of(shown), tempting) if theme else None
    return lapse if lapse and not lapse.true_of(answer) else None


def deductions(cost: Price) -> str:
    return "" if cost == "odds" else tr("From here the game can be won.")


def cards_for(shown: Memory, theme: Theme | None, answer: Move, tempting: Move) -> tuple[Card, ...]:
    lapse = _lapse(shown, theme, answer, tempting)
    moved = tuple(dict.fromkeys(move.card for move in (answer, tempting) if move.card))
    return lapse.cards if lapse else moved


def praise(shown: Memory, plan: Plan, theme: Theme | None, tempting: Move) -> str:
    """What a good move or plan does, and the habit that it keeps."""
    if len(plan) > 1:
        words, aim = _in_words(shown, plan)
    else:
        words = shown.view.describe(plan[0])
        aim = _aim_in_the_stock(shown, plan[0], theme, tempting) or purpose(shown, plan[0])
    moves = stated(words)
    return sentences(moves, aim, theme.habit.rule if theme else None)


def _aim_in_the_stock(shown: Memory, move: Move, theme: Theme | None, tempting: Move) -> str | None:
    """A move may do several things to the stock. This is the one that the puzzle is about."""
    lapse = theme.habit.test(Deductions.of(shown), tempting) if theme is Theme.STOCK_ORDER else None
    if lapse is None or not alike(move, lapse.better):
        return None
    top, needed = lapse.cards
    if move.is_turn:
        return tr(
            "That leaves {card} in its place, so that {other} stays in reach.",
            card=top,
            other=needed,
        )
    return tr(
        "That shifts the groups of three, so that {card} comes to the top on the next pass.",
        card=needed,
    )


def _in_words(shown: Memory, plan: Plan) -> tuple[str, str | None]:
    """The moves, and what the last of them turns up."""
    position, steps, aim = Deductions.of(shown).position, [], None
    for move, repeats in groupby(plan):
        if move.card:
            steps.append(position.describe(move))
            aim = phrases.turns_up(position, move.card) if move.card in position.covering else None
        for _ in repeats:
            position = position.play(move)
        if move.is_turn:
            steps.append(
                tr_in(
                    "a move: turn the stock until it shows",
                    "turn to {card}",
                    card=position.waste[-1],
                )
            )
    return reduce(_then, steps), aim


def _then(first: str, second: str) -> str:
    return tr_in("two moves in a row", "{first}, then {second}", first=first, second=second)
