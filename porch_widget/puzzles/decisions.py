"""The decisions in a position that a theme speaks to, and the words for each side of them."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ..advice.mistakes import Mistake, MistakeKind, spot_mistake
from ..advice.mistakes.columns import face_down
from ..advice.outlook import Outlook
from ..klondike import DECK, KING, Card, Memory, Move
from .themes import Theme


class Decision(NamedTuple):
    """Two moves, and why what is showing speaks for the first."""

    theme: Theme | None
    answer: Move
    tempting: Move
    cards: tuple[Card, ...]
    merit: str
    fault: str


def decisions_in(memory: Memory) -> Iterator[Decision]:
    """Every decision here that one of the habits or of the common mistakes settles."""
    outlook = Outlook.of(memory)
    for move in memory.view.legal_moves():
        if mistake := spot_mistake(memory, move):
            merit = _merit_beside(outlook, mistake)
            yield Decision(
                Theme(mistake.kind), mistake.better, move, mistake.cards, merit, mistake.fault
            )
    for habit in (_dig_deep, _columns_first, _even_foundations, _right_king):
        yield from habit(outlook)


def _dig_deep(outlook: Outlook) -> Iterator[Decision]:
    for answer, deep, tempting, shallow in _rivals(outlook):
        more, fewer = (outlook.covering.get(card, 0) for card in (deep, shallow))
        if deep.rank != KING and more > fewer > 0:
            merit = (
                f"{deep} covers {face_down(more)}, and {shallow} only {fewer}. When two runs "
                "want one place, give it to the one with more beneath it."
            )
            fault = (
                f"Moving {shallow} turns up a card too, but it leaves {deep} on "
                f"{face_down(more)} with nowhere to go."
            )
            yield Decision(Theme.DIG_DEEP, answer, tempting, (deep, shallow), merit, fault)


def _columns_first(outlook: Outlook) -> Iterator[Decision]:
    top, position = outlook.waste_top, outlook.position
    if top is None or top.rank == KING:
        return
    for answer, foot, tempting, card in _rivals(outlook):
        if card is top and foot in outlook.covering:
            merit = f"{_merit(outlook, answer)} A run in the columns comes before the waste card."
            fault = (
                f"{top} takes the only place for {foot}, which covers "
                f"{face_down(outlook.covering[foot])}."
            )
            yield Decision(Theme.COLUMNS_FIRST, answer, tempting, (foot, top), merit, fault)
    comes_round = position.rules.draw == 1 and not position.on_last_pass
    for move in outlook.moves_of(top):
        if comes_round and move.column and outlook.plain_move(instead_of=move) is Move.TURN:
            if outlook.leads_to_uncovering(move) or outlook.position.is_next_home(top):
                return
            onto = position.face_up[move.column - 1][-1]
            merit = f"{top} helps nothing yet, so leave it: the next pass will bring it back."
            fault = (
                f"{top} fits on {onto}, but frees nothing, and another card may need that place."
            )
            yield Decision(Theme.COLUMNS_FIRST, Move.TURN, move, (top, onto), merit, fault)


def _even_foundations(outlook: Outlook) -> Iterator[Decision]:
    for move in outlook.card_moves:
        card = move.card
        if not (card and move.is_home) or outlook.position.is_safe(card):
            continue
        out = [c for c in DECK if c.fits_on(card) and not outlook.position.is_home(c)]
        to_column = [m for m in outlook.moves_of(card) if m.column and card is outlook.waste_top]
        low = [m for m in outlook.card_moves if m.is_home and m.card and m.card.rank <= 2]
        answer = next(iter(low + to_column), outlook.plain_move(instead_of=move))
        if answer is None or outlook.leads_to_uncovering(move):
            continue
        names, other = " and ".join(map(str, out)), "black" if card.red else "red"
        merit = (
            f"{_merit(outlook, answer)} {card} can wait for the {other} foundations to catch up."
        )
        fault = (
            f"{card} runs ahead of the {other} foundations: {names} "
            f"{'are' if len(out) > 1 else 'is'} still in play, and may need it to land on."
        )
        yield Decision(Theme.EVEN_FOUNDATIONS, answer, move, (card,), merit, fault)


def _right_king(outlook: Outlook) -> Iterator[Decision]:
    def queen_for(king: Card) -> Card | None:
        bare = outlook.position.column_of(king) is None or not any(
            king in run[:-1] for run in outlook.position.face_up
        )
        return outlook.waiting_for(king) if bare else None

    for answer, king, tempting, rival in _rivals(outlook):
        more, fewer = (outlook.covering.get(card, 0) for card in (king, rival))
        if (
            king.rank != KING
            or any(map(outlook.position.stands_alone, (king, rival)))
            or queen_for(rival)
        ):
            continue
        queen = queen_for(king)
        if queen and more + outlook.covering[queen] > fewer:
            merit = (
                f"{queen} waits on {face_down(outlook.covering[queen])}, and {king} is the "
                "King that can take her."
            )
            fault = f"{rival} fills the only gap, and {queen} cannot go on it."
            yield Decision(Theme.RIGHT_KING, answer, tempting, (king, rival, queen), merit, fault)
        elif more > fewer:
            merit = (
                f"{_merit(outlook, answer)} {rival} covers {f'only {fewer}' if fewer else 'none'}."
            )
            fault = f"{rival} fills the only gap, and leaves {king} on {face_down(more)}."
            yield Decision(Theme.RIGHT_KING, answer, tempting, (king, rival), merit, fault)


def _rivals(outlook: Outlook) -> Iterator[tuple[Move, Card, Move, Card]]:
    """Pairs of moves, each with its card, that want the only place that the first card has."""
    for first, second in permutations(outlook.card_moves, 2):
        assert first.card is not None and second.card is not None
        clash = first.column and first.column == second.column
        if clash and outlook.moves_of(first.card) == [first]:
            yield first, first.card, second, second.card


def _merit_beside(outlook: Outlook, mistake: Mistake) -> str:
    """Why a mistake's better move is good, in the light of that mistake."""
    card, *others = mistake.cards
    if mistake.kind is MistakeKind.STOCK_ORDER:
        what = f"Leaving {card} keeps" if mistake.better.is_turn else f"Playing {card} shifts"
        return (
            f"{what} the groups of three so that {others[0]} comes to the top on the next "
            "pass, just when it can be used."
        )
    lesson = {
        MistakeKind.EMPTY_COLUMN: f"{card} can stay where it is until a King needs its column.",
        MistakeKind.RUSHED_HOME: f"{card} is worth more as a landing place than at home.",
        MistakeKind.EARLY_TURN: "See what the columns hold before the stock moves on.",
        MistakeKind.IDLE_SHIFT: f"{card} is as well off where it is.",
    }
    return f"{_merit(outlook, mistake.better)} {lesson[mistake.kind]}"


def _merit(outlook: Outlook, move: Move) -> str:
    card, position = move.card, outlook.position
    if card is None:
        return "Turning the stock leaves the columns as they are."
    words = position.describe(move)
    if card in outlook.covering:
        return (
            f"{words} turns up a card in column {position.column_of(card)}, which has "
            f"{face_down(outlook.covering[card])}."
        )
    if move.is_home:
        return f"{card} can go home at once, since no card needs it to land on."
    if card is outlook.waste_top and (foot := outlook.waiting_for(card)):
        return (
            f"{words} makes a place for {foot}, which covers {face_down(outlook.covering[foot])}."
        )
    if outlook.leads_to_uncovering(move):
        return f"{words} opens the way to turning up a card."
    return f"{words} keeps {card} in the columns, to be built on."
