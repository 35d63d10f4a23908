"""The measure of skill: the chances of winning that a player's own moves gave away.

A game's chances change for two reasons. A card comes to light, which is luck, or the player moves.
So the game is cut wherever a card comes to light, and each stretch between is weighed at both ends
on the same guesses at the unseen cards. The falls within the stretches add up to the measure, and
the jumps between them, which are the luck, are left out.
"""

from collections.abc import Iterator

from ..advice.coaching import chance_steps, trials_steps
from ..advice.terms import can_be_undone
from ..klondike import Game, Memory, Move
from ..solver.steps import Steps

GUESSES = 48
LARGEST_FALL = 0.25
"""Whether a deal offers the chance to throw a whole game away at once is luck too."""

_Stretch = list[tuple[Memory, Move]]


def given_away_steps(game: Game) -> Steps[float]:
    """0 or less for play like the coach's. Each 0.01 is a point off the chance of winning."""
    *stretches, ending = _stretches(game)
    falls = []
    for stretch in stretches:
        if not all(_is_harmless(*decision) for decision in stretch):
            (first, _), (last, move) = stretch[0], stretch[-1]
            before = yield from chance_steps(first, GUESSES)
            falls.append(before - (yield from trials_steps(last, [move], GUESSES))[move].chance)
    # To stop is to give away whatever chance was left.
    left = yield from chance_steps(ending[0][0] if ending else game.memory, GUESSES)
    falls.append(left - game.won)
    return sum(max(-LARGEST_FALL, min(fall, LARGEST_FALL)) for fall in falls)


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
