"""How long the hint waits for something better before it plays a move that uncovers nothing.

A move is played once the pressures on the hint add up to its wait. Waiting wins games and costs
turns of the stock, so the numbers are tuned with a price on moves.
"""

from collections.abc import Mapping
from enum import Enum, auto

from ...klondike import View
from .reasons import Reason


class Detail(Enum):
    """Something about a plan that lengthens or shortens its wait, whatever its reason."""

    SEVERAL_MOVES = auto()
    COVERS_A_CARD_NEAR_HOME = auto()
    FAR_AHEAD = auto()
    LOW_CARD_HOME = auto()
    TWIN_IS_OPEN = auto()


class Pressure(Enum):
    """Something that cuts a wait short."""

    NOTHING_NEW = auto()
    LAST_PASS = auto()
    IDLE_PASSES = auto()
    QUIET_PASS = auto()
    MANY_PASSES = auto()
    FEW_LEFT = auto()
    FEW_PASSES = auto()
    OUT_OF_STEP = auto()
    LATE = auto()


Weight = tuple[Reason, str] | Detail | Pressure
Delays = Mapping[Weight, int]
"""The wait for each case of a reason, what each detail adds, and what each pressure counts for."""

ANY_WAIT = 100
CHOOSY_PASSES = 2
"""After this many idle passes, every wait is over."""
FEW = 6
"""With fewer cards than this face down, there is little left to keep places free for."""

NO_WAIT = (Reason.SAFE_HOME, Reason.NOT_NEEDED, Reason.USE_BEFORE_HOME, Reason.FILL_COLUMN)
"""Never tuned. The last two finish plans that were begun after a wait."""
FLEETING = (Pressure.IDLE_PASSES, Pressure.QUIET_PASS)
"""Any move of a card puts an end to these."""

# For Draw 1 and for Draw 3, as scripts/tune_hint.py prints them.
TUNED: dict[Weight, tuple[int, int]] = {
    (Reason.BUILD_TOWARDS, "one short, spare"): (0, 0),
    (Reason.BUILD_TOWARDS, "one short, high"): (1, 1),
    (Reason.BUILD_TOWARDS, "one short, low"): (1, 1),
    (Reason.BUILD_TOWARDS, "two short, spare"): (0, 3),
    (Reason.BUILD_TOWARDS, "two short, high"): (4, 8),
    (Reason.BUILD_TOWARDS, "two short, low"): (1, 9),
    (Reason.SPARE_PLACE, ""): (0, 4),
    (Reason.HOME_TOWARDS, "waste, near"): (0, 0),
    (Reason.HOME_TOWARDS, "waste, far"): (0, 2),
    (Reason.HOME_TOWARDS, "column, near"): (0, 2),
    (Reason.HOME_TOWARDS, "column, far"): (0, 0),
    (Reason.EVEN_FOUNDATIONS, "waste"): (0, 11),
    (Reason.EVEN_FOUNDATIONS, "column"): (0, 1),
    (Reason.COLUMN_FOR_KING, "near"): (3, 6),
    (Reason.COLUMN_FOR_KING, "far"): (9, 17),
    (Reason.BRING_BACK, "near"): (3, 9),
    (Reason.BRING_BACK, "far"): (11, 21),
    (Reason.LAST_RESORT, "wrong King"): (6, 13),
    (Reason.LAST_RESORT, "high"): (7, 12),
    (Reason.LAST_RESORT, "low"): (8, 17),
    (Reason.LAST_RESORT, "home from waste"): (5, 12),
    (Reason.LAST_RESORT, "home from column"): (1, 24),
    Detail.SEVERAL_MOVES: (8, 5),
    Detail.COVERS_A_CARD_NEAR_HOME: (4, 10),
    Detail.FAR_AHEAD: (2, 13),
    Detail.LOW_CARD_HOME: (-9, 0),
    Detail.TWIN_IS_OPEN: (-6, 0),
    Pressure.IDLE_PASSES: (3, 10),
    Pressure.QUIET_PASS: (3, 0),
    Pressure.MANY_PASSES: (1, 0),
    Pressure.FEW_LEFT: (1, 3),
    Pressure.FEW_PASSES: (4, 40),
    Pressure.OUT_OF_STEP: (0, 9),
    Pressure.LATE: (2, 6),
}

DELAYS: dict[int, Delays] = {
    draw: {
        **{(reason, ""): 0 for reason in NO_WAIT},
        **{weight: values[index] for weight, values in TUNED.items()},
    }
    for index, draw in enumerate((1, 3))
}
"""By the draw."""


def pressures(view: View, delays: Delays, *, from_waste: bool) -> dict[Pressure, int]:
    """What presses the hint to play, and how much of a wait each counts for."""
    if shows_nothing_new(view):
        return {Pressure.NOTHING_NEW: ANY_WAIT}
    if from_waste and view.on_last_pass:
        return {Pressure.LAST_PASS: ANY_WAIT}
    has_seen_stock = view.pass_number > 1
    times = {
        Pressure.IDLE_PASSES: view.idle_passes,
        Pressure.QUIET_PASS: has_seen_stock and not view.played_this_pass,
        Pressure.MANY_PASSES: view.pass_number - 2,
        Pressure.FEW_LEFT: FEW - sum(view.face_down),
        Pressure.FEW_PASSES: view.pass_number if from_waste and view.rules.passes else 0,
        # Next pass this card lies second in its three, and playing it now shows new ones too.
        Pressure.OUT_OF_STEP: from_waste and view.waste_size % 3 == 2 and view.stock_size > 0,
        Pressure.LATE: has_seen_stock and view.waste_size >= view.stock_size,
    }
    found = {key: n * delays[key] for key, n in times.items() if n > 0 and delays[key]}
    if view.idle_passes >= CHOOSY_PASSES:
        found[Pressure.IDLE_PASSES] = ANY_WAIT
    return found


def shows_nothing_new(view: View) -> bool:
    """Whether turning is impossible, or would only bring back the cards that show now."""
    return not view.can_turn or (not view.stock_size and view.waste_size <= view.rules.draw)


def may_give_up(view: View) -> bool:
    """Whether the hint could give up in this pass. No move on the table makes that false again."""
    return view.pass_number > CHOOSY_PASSES or view.on_last_pass or shows_nothing_new(view)


def has_seen_enough(view: View) -> bool:
    """Whether a pass has just ended in which the hint would take any card, and none fitted."""
    ends_idle_pass = not (view.stock_size or view.played_this_pass or view.passed_a_card)
    return shows_nothing_new(view) or (ends_idle_pass and view.idle_passes >= CHOOSY_PASSES)
