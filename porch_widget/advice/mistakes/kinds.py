"""What a detector reports."""

from dataclasses import dataclass
from enum import StrEnum

from ...klondike import Card, Move


class MistakeKind(StrEnum):
    """One of the five common mistakes."""

    EMPTY_COLUMN = "empty-column"
    RUSHED_HOME = "rushed-home"
    EARLY_TURN = "early-turn"
    IDLE_SHIFT = "idle-shift"
    STOCK_ORDER = "stock-order"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    MistakeKind.EMPTY_COLUMN: "Emptying a column with no King ready",
    MistakeKind.RUSHED_HOME: "Rushing a card home",
    MistakeKind.EARLY_TURN: "Turning the stock too soon",
    MistakeKind.IDLE_SHIFT: "Shifting a run for nothing",
    MistakeKind.STOCK_ORDER: "Ignoring the stock's order",
}


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that the cards already seen spoke against, and the one that they spoke for."""

    kind: MistakeKind
    move: Move
    better: Move
    cards: tuple[Card, ...]
    """The cards that the words are about. The player has seen them all."""
    fault: str
    """What is wrong with the move."""
    remedy: str
    """The better move in words: "7♥ onto 8♠"."""

    @property
    def text(self) -> str:
        return f"{self.fault} Better: {self.remedy}."

    def __str__(self) -> str:
        return self.text
