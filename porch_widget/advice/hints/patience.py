"""How long the hint waits for something better before it plays a move that uncovers nothing.

Waits are counted in half passes through the stock with nothing played.
"""

from collections.abc import Mapping
from enum import Enum, auto

from ...klondike import View
from .reasons import Reason

Patience = Mapping[tuple[Reason, str], int]
"""The wait for each reason, and for each case of it."""

PASS = 2
LONGEST_WAIT = 3 * PASS
CHOOSY_PASSES = 2
"""After this many idle passes, every wait is over."""
FEW = 5
"""With no more cards than this face down, there is little left to keep places free for."""

NO_WAIT = (Reason.SAFE_HOME, Reason.NOT_NEEDED, Reason.USE_BEFORE_HOME, Reason.FILL_COLUMN)
"""Never tuned. The last two finish plans that were begun after a wait."""

# For Draw 1 and for Draw 3, as scripts/tune_hint.py prints them.
_WAITS = {
    (Reason.BUILD_TOWARDS, "one short, spare"): (1, 1),
    (Reason.BUILD_TOWARDS, "one short, high"): (1, 2),
    (Reason.BUILD_TOWARDS, "one short, low"): (1, 1),
    (Reason.BUILD_TOWARDS, "two short, spare"): (1, 1),
    (Reason.BUILD_TOWARDS, "two short, high"): (2, 2),
    (Reason.BUILD_TOWARDS, "two short, low"): (1, 1),
    (Reason.SPARE_PLACE, ""): (2, 1),
    (Reason.HOME_TOWARDS, "waste, near"): (0, 0),
    (Reason.HOME_TOWARDS, "waste, far"): (0, 0),
    (Reason.HOME_TOWARDS, "column, near"): (0, 0),
    (Reason.HOME_TOWARDS, "column, far"): (0, 1),
    (Reason.EVEN_FOUNDATIONS, "waste"): (2, 2),
    (Reason.EVEN_FOUNDATIONS, "column"): (2, 2),
    (Reason.COLUMN_FOR_KING, "near"): (2, 2),
    (Reason.COLUMN_FOR_KING, "far"): (3, 3),
    (Reason.BRING_BACK, "near"): (4, 4),
    (Reason.BRING_BACK, "far"): (4, 4),
    (Reason.LAST_RESORT, "wrong King"): (4, 4),
    (Reason.LAST_RESORT, "high"): (4, 4),
    (Reason.LAST_RESORT, "low"): (4, 4),
    (Reason.LAST_RESORT, "home from waste"): (4, 3),
    (Reason.LAST_RESORT, "home from column"): (4, 4),
}

PATIENCE: dict[int, Patience] = {
    draw: {
        **{(reason, ""): 0 for reason in NO_WAIT},
        **{case: waits[index] for case, waits in _WAITS.items()},
    }
    for index, draw in enumerate((1, 3))
}
"""By the draw."""


class Pressure(Enum):
    """Something that cuts a wait short."""

    NOTHING_NEW = auto()
    LAST_PASS = auto()
    IDLE_PASSES = auto()
    FEW_LEFT = auto()
    FEW_PASSES = auto()
    OUT_OF_STEP = auto()
    LATE = auto()


def pressures(view: View, *, from_waste: bool) -> dict[Pressure, int]:
    """What presses the hint to play, and how much of a wait each counts for."""
    if shows_nothing_new(view):
        return {Pressure.NOTHING_NEW: LONGEST_WAIT}
    if from_waste and view.on_last_pass:
        return {Pressure.LAST_PASS: LONGEST_WAIT}
    if view.idle_passes >= CHOOSY_PASSES:
        return {Pressure.IDLE_PASSES: LONGEST_WAIT}
    found = {}
    if view.idle_passes:
        found[Pressure.IDLE_PASSES] = PASS * view.idle_passes
    if from_waste and view.rules.passes:
        # Draw 3 shows only a third of the cards, so it has less to be choosy about.
        found[Pressure.FEW_PASSES] = PASS * view.pass_number * view.rules.draw
    if from_waste and view.rules.draw == 3:
        if sum(view.face_down) <= FEW:
            found[Pressure.FEW_LEFT] = 2 * PASS
        # Next pass this card lies second in its three, and playing it now shows new ones too.
        if view.waste_size % 3 == 2 and view.stock_size:
            found[Pressure.OUT_OF_STEP] = PASS
    if view.pass_number > 1 and view.waste_size >= view.stock_size:
        found[Pressure.LATE] = 1
    return found


def shows_nothing_new(view: View) -> bool:
    """Whether turning is impossible, or would only bring back the cards that show now."""
    return not view.can_turn or (not view.stock_size and view.waste_size <= view.rules.draw)


def has_seen_enough(view: View) -> bool:
    """Whether a whole pass has just ended in which the hint would have taken any card."""
    ends_idle_pass = not view.stock_size and not view.played_this_pass
    return shows_nothing_new(view) or (ends_idle_pass and view.idle_passes >= CHOOSY_PASSES)
