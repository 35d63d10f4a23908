"""What a hint is, and the reasons that it can give."""

from dataclasses import dataclass, field
from enum import StrEnum

from ...klondike import Move


class Reason(StrEnum):
    """Why the hint advises a move."""

    UNCOVER = "uncover"
    """It turns up a card."""
    LEAD_TO_UNCOVER = "lead-to-uncover"
    """It starts a plan that does."""
    LONG_WAY = "long-way"
    """It starts a line that only the full search finds."""
    BUILD_TOWARDS = "build-towards"
    """It leaves a covering card one or two cards short of a place."""
    HOME_TOWARDS = "home-towards"
    """It brings a covering card of the same suit close to going home."""
    SPARE_PLACE = "spare-place"
    """It takes a place that the card's twin can do without."""
    LAST_RESORT = "last-resort"
    """It frees nothing, but the wait is over."""

    SAFE_HOME = "safe-home"
    """It sends home a card that nothing can need."""
    NOT_NEEDED = "not-needed"
    """It sends home a card whose two riders have places."""
    EVEN_FOUNDATIONS = "even-foundations"
    """It sends home a card at most two ranks ahead of the other colour."""
    USE_BEFORE_HOME = "use-before-home"
    """It builds on a card that was held back."""
    BRING_BACK = "bring-back"
    """It takes a card from a foundation, for the waste card to land on."""

    COLUMN_FOR_KING = "column-for-king"
    """It empties a column for a King that is showing."""
    FILL_COLUMN = "fill-column"
    """It puts the waste's King in an empty column."""

    TURN = "turn"
    LEAVE_WASTE = "leave-waste"
    """It turns past a waste card that frees nothing."""
    HOLD_BACK = "hold-back"
    """It turns past a card that could go home, but may be needed."""
    NO_KING_READY = "no-king-ready"
    """It turns past a chance to empty a column."""

    NO_GAIN = "no-gain"
    """Only from `explain`, for a move that the hint sees no point in."""
    NOTHING_HELPS = "nothing-helps"
    WON = "won"


@dataclass(frozen=True, slots=True)
class Hint:
    """A move, and why.

    Attributes:
        move, reason, text: The move is None if nothing helps.
        plan: The moves that the text speaks of.
    """

    move: Move | None
    """None if nothing helps, or the game is won."""
    reason: Reason
    text: str
    plan: tuple[Move, ...] = ()
    """`move`, and the moves of cards that the text says should follow it."""
    remark: str | None = field(default=None, repr=False)
    """The sentence of the text that is about another move, and may hold for many turns."""
    brief: str = field(default="", repr=False)
    """The text without that."""

    def __str__(self) -> str:
        return self.text
