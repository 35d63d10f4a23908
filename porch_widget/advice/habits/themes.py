"""Every habit by name, and the search for the one that a move breaks."""

from enum import StrEnum

from ...klondike import Move
from ..deductions import Deductions
from . import columns, foundations, kings, stock
from .habit import HABITS, Habit, Lapse


class Theme(StrEnum):
    """The name of a habit, which is also that of the mistake of breaking it."""

    DIG_DEEP = columns.dig_deep.name
    COLUMNS_FIRST = columns.columns_first.name
    EVEN_FOUNDATIONS = foundations.even_foundations.name
    RIGHT_KING = kings.right_king.name
    EMPTY_COLUMN = kings.empty_column.name
    RUSHED_HOME = foundations.rushed_home.name
    EARLY_TURN = columns.early_turn.name
    IDLE_SHIFT = columns.idle_shift.name
    STOCK_ORDER = stock.stock_order.name
    NEEDLESS_WASTE = stock.needless_waste.name
    NO_ROOM = kings.no_room.name

    @property
    def habit(self) -> Habit:
        return HABITS[self]

    @property
    def label(self) -> str:
        return self.habit.label

    @property
    def question(self) -> str:
        return self.habit.question


_BY_PRECEDENCE = sorted(HABITS.values(), key=lambda habit: habit.precedence)


def lapse_in(deductions: Deductions, move: Move) -> tuple[Theme, Lapse] | None:
    """The habit that a legal move breaks, of those that apply under the rules in force."""
    rules = deductions.position.rules
    for habit in _BY_PRECEDENCE:
        if (lapse := habit.test(deductions, move)) and habit.applies(rules):
            return Theme(habit.name), lapse
    return None
