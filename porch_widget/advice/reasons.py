"""What a hint is, and the reasons that it can give."""

from dataclasses import dataclass
from enum import StrEnum

from ..klondike import Move


class Reason(StrEnum):
    """Why a move is advised. Each value is a short name that will not change."""

    UNCOVER = "uncover"
    HOME = "home"
    BUILD = "build"
    TURN = "turn"
    NOTHING_HELPS = "nothing-helps"


@dataclass(frozen=True, slots=True)
class Hint:
    """A move, the name of its reason, and that reason in words."""

    move: Move | None
    """None if nothing helps."""
    reason: Reason
    text: str

    def __str__(self) -> str:
        return self.text
