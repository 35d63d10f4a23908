"""What a hint is, and the reasons that it can give."""

from dataclasses import dataclass
from enum import StrEnum

from ...klondike import Move


class Reason(StrEnum):
    """Why a move is advised. docs/hint.md gives each with its habit and an example."""

    UNCOVER = "uncover"
    LEAD_TO_UNCOVER = "lead-to-uncover"
    LONG_WAY = "long-way"
    BUILD_TOWARDS = "build-towards"
    HOME_TOWARDS = "home-towards"
    SPARE_PLACE = "spare-place"
    LAST_RESORT = "last-resort"

    SAFE_HOME = "safe-home"
    NOT_NEEDED = "not-needed"
    EVEN_FOUNDATIONS = "even-foundations"
    USE_BEFORE_HOME = "use-before-home"
    BRING_BACK = "bring-back"

    COLUMN_FOR_KING = "column-for-king"
    FILL_COLUMN = "fill-column"

    TURN = "turn"
    LEAVE_WASTE = "leave-waste"
    HOLD_BACK = "hold-back"
    NO_KING_READY = "no-king-ready"

    NO_GAIN = "no-gain"
    """Only from `explain`, for a move that the hint sees no point in."""
    NOTHING_HELPS = "nothing-helps"
    WON = "won"


@dataclass(frozen=True, slots=True)
class Hint:
    """A move, the name of its reason, and that reason in words."""

    move: Move | None
    """None if nothing helps, or the game is won."""
    reason: Reason
    text: str
    plan: tuple[Move, ...] = ()
    """`move`, and the moves of cards that the text says should follow it."""

    def __str__(self) -> str:
        return self.text
