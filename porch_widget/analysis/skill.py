"""The measure of skill: the chances of winning that a player's own moves gave away.

A game's chances change for two reasons. A card comes to light, which is luck, or the player moves.
So the game is cut wherever a card comes to light, and each stretch between is weighed at both ends
on the same guesses at the unseen cards. The falls within the stretches add up to the measure, and
the jumps between them, which are the luck, are left out.
"""

from collections.abc import Iterator

from ..advice.coaching import trials_steps
from ..advice.coaching.chances import prospect_steps
from ..advice.terms import can_be_undone
from ..klondike import DECK, Game, Memory, Move
from ..solver.steps import Steps

_Stretch = list[tuple[Memory, Move]]


def falls_steps(game: Game, guesses: int, is_given_up: bool) -> Steps[list[float]]:
    """The fall in each stretch: 0.01 is a point off the chance, or under Vegas a share of $260.

    For play like the coach's they add up to about nothing.
    """
    *stretches, ending = _stretches(game)
    falls = []
    for stretch in stretches:
        if not all(_is_harmless(*decision) for decision in stretch):
            (first, _), (last, move) = stretch[0], stretch[-1]
            before = yield from prospect_steps(first, guesses)
            after = (yield from trials_steps(last, [move], guesses))[move].prospect
            falls.append(before.worth - after.worth)
    before = yield from prospect_steps(ending[0][0] if ending else game.memory, guesses)
    if is_given_up:
        left = game.position.cards_home / len(DECK) if game.rules.for_money else float(game.won)
    else:
        left = (yield from prospect_steps(game.memory, guesses)).worth
    return [*falls, before.worth - left]


def _stretches(game: Game) -> Iterator[_Stretch]:
    """Each ends with a move that shows a new card, except the last, which may be empty."""
    decisions = list(game.decisions())
    unseen = [_count_unseen(memory) for memory, _ in decisions] + [_count_unseen(game.memory)]
    stretch: _Stretch = []
    for index, decision in enumerate(decisions):
        stretch.append(decision)
        if unseen[index + 1] < unseen[index]:
            yield stretch
            stretch = []
    yield stretch


def _count_unseen(memory: Memory) -> int:
    return sum(memory.view.face_down) + (memory.stock + memory.waste).count(None)


def _is_harmless(memory: Memory, move: Move) -> bool:
    """A turn that can be gone round again, or that was forced. Weighing it would add only noise."""
    view = memory.view
    return move.is_turn and (can_be_undone(view, move) or len(view.legal_moves()) == 1)
