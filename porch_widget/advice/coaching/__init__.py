"""The coach: it remembers the stock, and weighs moves by playing out guesses at unseen cards."""

from .answer import Coaching, coach, coach_steps
from .chances import Trial, chance_steps, trials_steps
from .choice import coached_move
from .playouts import is_reduced
from .wording import Choice, CoachReason

__all__ = [
    "Choice",
    "CoachReason",
    "Coaching",
    "Trial",
    "chance_steps",
    "coach",
    "coach_steps",
    "coached_move",
    "is_reduced",
    "trials_steps",
]
