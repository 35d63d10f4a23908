"""The cards that a teacher leaves unnamed, chosen so that the puzzle's lesson holds."""

import random

from ..advice.judging.odds import compare_steps
from ..analysis.effort import usual_effort
from ..klondike import Memory, Move, Position
from ..solver import verdict_of
from ..solver.steps import run_to_end
from ..text import tr
from .proof import Unproved, gains_nothing, shown_of

_TRIES, _NODES = 60, 20_000


def position_for(table: Memory | str, answer: Move, tempting: Move, shows_stock: bool) -> Position:
    """Always the same one. Hidden cards may bear out what the table shows, but never replace it."""
    from ..formats.positions import read_sketch

    chance, fair, winnable = random.Random(0), [], []
    known = table if isinstance(table, Memory) else read_sketch(table)
    for _ in range(_TRIES):
        memory = known if isinstance(known, Memory) else known.with_idle_tops(chance).memory()
        position = memory.guess(chance)
        after_answer, after_tempting = position.play(answer), position.play(tempting)
        shown = shown_of(position, shows_stock)
        if gains_nothing(shown, tempting):
            can_lose = False
        elif run_to_end(compare_steps(shown, tempting, answer, usual_effort().scrutiny)).gap > 0:
            can_lose = True
        else:
            continue
        fair.append(position)
        if verdict_of(after_answer, _NODES) == "winnable":
            if not can_lose or verdict_of(after_tempting, _NODES) == "lost":
                return position
            winnable.append(position)
    if not fair:
        raise Unproved(
            tr(
                "On the cards that are named, {answer} is not clearly better than {tempting}.",
                answer=position.describe(answer),
                tempting=position.describe(tempting),
            )
        )
    return (winnable or fair)[0]
