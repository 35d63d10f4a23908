"""What a review tells beside the faults: the good moves, and every cliff in its chart."""

from collections.abc import Container

from ..advice import hinted_move, simple_habits
from ..advice.coaching import trials_steps
from ..advice.deductions import Deductions
from ..advice.judging import judge_steps
from ..advice.judging.judgement import ruling_steps
from ..advice.judging.odds import compare_steps
from ..advice.mistakes import spot_mistake
from ..advice.prospects import Prospect, in_dollars
from ..advice.purposes import purpose
from ..advice.terms import can_be_undone
from ..klondike import Card, Game, Memory, Move
from ..klondike.moves import alike
from ..solver.steps import Steps
from ..text import capitalised, listed, sentences, stated, tr
from .blame import costly, worth_telling
from .effort import Effort
from .findings import Finding, Nature

_CLIFF, _CLIFF_IN_DOLLARS = 0.15, 20
"""A step in the chart that catches the eye. Two of its points seldom differ by 0.1 by luck."""
_GOOD_MOVES = 2


def is_cliff(before: Prospect, after: Prospect) -> bool:
    step = abs(before.worth - after.worth)
    return step >= _CLIFF if before.dollars is None else in_dollars(step) >= _CLIFF_IN_DOLLARS


def cliff_steps(
    game: Game, index: int, before: Prospect, after: Prospect, effort: Effort
) -> Steps[Finding]:
    """Whether the move or a card that it showed made the chart jump from `before` to `after`."""
    memory, move, then = game.after(index).memory, game.moves[index], game.after(index + 1).memory
    shown = tuple(card for card in memory.unseen if card not in then.unseen)
    fall = before.worth - after.worth
    change = _change(before, after)

    def mark(nature: Nature, text: str, cards: tuple[Card, ...] = ()) -> Finding:
        return Finding(index, move, nature, "chances", text, cards=cards, chances_lost=fall)

    if fall > 0:
        judged = yield from judge_steps(memory, move, effort.scrutiny)
        # Where the card did most of the harm, a smaller fault of the move is not the story.
        if judged.odds and (judged.odds.gap >= fall / 2 or (judged.odds.gap and not shown)):
            return costly(index, memory, move, judged)
    words = capitalised(memory.view.describe(move))
    if shown:
        showed = _what_it_showed(words, then, shown, fall < 0)
        text = sentences(showed, change, tr("You could not have known.") if fall > 0 else None)
        return mark("bad luck" if fall > 0 else "good luck", text, shown)
    if fall < 0:
        found = tr("{move}: that found a way that is easy to miss.", move=words)
        return mark("good move", sentences(found, change))
    doubt = tr("No other move did clearly better, so the first figure was too high.")
    return mark(
        "unsettled",
        sentences(stated(words), change, doubt),
    )


def _change(before: Prospect, after: Prospect) -> str:
    figures, fell = {"before": before, "after": after}, before.worth > after.worth
    if before.dollars is None:
        if fell:
            return tr("The chances fell from {before} to {after}.", **figures)
        return tr("The chances rose from {before} to {after}.", **figures)
    if fell:
        return tr("The score to expect fell from {before} to {after}.", **figures)
    return tr("The score to expect rose from {before} to {after}.", **figures)


def _what_it_showed(move: str, memory: Memory, shown: tuple[Card, ...], is_welcome: bool) -> str:
    card, *others = shown
    has_place = Deductions.of(memory).has_a_place(card)
    if others or not memory.view.column_of(card) or has_place != is_welcome:
        return tr("{move}: that showed {cards}.", move=move, cards=listed(shown))
    if has_place:
        return tr("{move}: that showed {card}, which had a place to go.", move=move, card=card)
    return tr("{move}: that showed {card}, which had nowhere to go.", move=move, card=card)


def good_moves_steps(game: Game, among: Container[int], effort: Effort) -> Steps[list[Finding]]:
    """The moves that were furthest ahead of one that tempts: the hint's, or a beginner's."""
    least = worth_telling(game.rules)
    seeming: dict[tuple[Move, tuple[int, ...]], tuple[float, int, Memory, Move]] = {}
    for index, (memory, move) in enumerate(game.decisions()):
        yield None
        tempting = _tempting(memory, move) if index in among else None
        # A card that is left alone on every pass is one decision.
        if tempting and (key := (tempting, memory.view.face_down)) not in seeming:
            trials = yield from trials_steps(memory, (move, tempting), effort.glance)
            lead = trials[move].prospect.worth - trials[tempting].prospect.worth
            seeming[key] = lead, index, memory, tempting
    found: list[Finding] = []
    for lead, index, memory, tempting in sorted(seeming.values(), key=lambda one: -one[0]):
        if lead < least or len(found) == _GOOD_MOVES:
            break
        if good := (
            yield from _good_move_steps(index, memory, game.moves[index], tempting, effort)
        ):
            found.append(good)
    return found


def _tempting(memory: Memory, move: Move) -> Move | None:
    view = memory.view
    if len(view.legal_moves()) < 2:
        return None
    others = (other for other in (hinted_move(view), simple_habits(view)) if other)
    serious = (one for one in others if not alike(one, move) and not can_be_undone(view, one))
    tempting = next(serious, None)
    return tempting if tempting and not spot_mistake(memory, move) else None


def _good_move_steps(
    index: int, memory: Memory, move: Move, tempting: Move, effort: Effort
) -> Steps[Finding | None]:
    odds = yield from compare_steps(memory, tempting, move, effort.scrutiny)
    if odds.gap <= 0 or not (yield from judge_steps(memory, move)).accepted:
        return None
    judged = yield from ruling_steps(memory, (tempting,), (move,), odds)
    words = stated(memory.view.describe(move))
    if tempting.card:
        other = tr("You passed up {move}.", move=memory.view.describe(tempting))
    else:
        other = tr("You passed up turning the stock.")
    figures = {"before": odds.rival, "after": odds.own}
    if odds.own.dollars is None:
        fall = tr("It would have cut the chances from {before} to {after}.", **figures)
    else:
        fall = tr("It would have cut the score to expect from {before} to {after}.", **figures)
    text = sentences(words, purpose(memory, move), other, fall, judged.fault)
    return Finding(index, move, "good move", "chances", text, chances_lost=-odds.gap)
