"""What a lesson needs beyond the game: exercises, pictures and measurements."""

from .draw_three import cost_in_draw_3, play_draw_3
from .exercises import both_lines, exercise, game_of
from .habits import four_habits
from .marks import check
from .question import Question
from .row import cards_picture
from .samples import interval_picture, sample, solver_survey, verdict_on
from .stock import stock_picture
from .task import Task
from .vegas import takings
from .worth import cost_of

__all__ = [
    "Question",
    "Task",
    "both_lines",
    "cards_picture",
    "check",
    "cost_in_draw_3",
    "cost_of",
    "exercise",
    "four_habits",
    "game_of",
    "interval_picture",
    "play_draw_3",
    "sample",
    "solver_survey",
    "stock_picture",
    "takings",
    "verdict_on",
]
