"""What a puzzle can be about."""

from enum import StrEnum

from ..advice.mistakes import MistakeKind


class Theme(StrEnum):
    """The four habits, then the five common mistakes."""

    DIG_DEEP = "dig-deep"
    COLUMNS_FIRST = "columns-first"
    EVEN_FOUNDATIONS = "even-foundations"
    RIGHT_KING = "right-king"
    EMPTY_COLUMN = MistakeKind.EMPTY_COLUMN.value
    RUSHED_HOME = MistakeKind.RUSHED_HOME.value
    EARLY_TURN = MistakeKind.EARLY_TURN.value
    IDLE_SHIFT = MistakeKind.IDLE_SHIFT.value
    STOCK_ORDER = MistakeKind.STOCK_ORDER.value

    @property
    def label(self) -> str:
        return _HABITS.get(self) or MistakeKind(self).label

    @property
    def question(self) -> str:
        """What its puzzles ask: a nudge that gives no answer away."""
        return _QUESTIONS[self]


_HABITS = {
    Theme.DIG_DEEP: "Dig where most cards lie face down",
    Theme.COLUMNS_FIRST: "The columns before the stock",
    Theme.EVEN_FOUNDATIONS: "Raise the foundations evenly",
    Theme.RIGHT_KING: "Choose the right King",
}

_QUESTIONS = {
    Theme.DIG_DEEP: "Two runs want one place. Which should have it?",
    Theme.COLUMNS_FIRST: "The waste card fits. What is the best move?",
    Theme.EVEN_FOUNDATIONS: "The foundations can rise. What is the best move?",
    Theme.RIGHT_KING: "One empty column, and more than one King. Which should have it?",
    Theme.EMPTY_COLUMN: "A column can be emptied. What is the best move?",
    Theme.RUSHED_HOME: "A card can go home. What is the best move?",
    Theme.EARLY_TURN: "Is it time to turn the stock? Find the best move.",
    Theme.IDLE_SHIFT: "A run can change columns. Which move earns its place?",
    Theme.STOCK_ORDER: "The stock is shown, and the waste card can be played. Play it, or turn?",
}
