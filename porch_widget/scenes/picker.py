"""The picker of puzzles: what `js/table/study/picker.ts` is told, and what it asks for."""

from collections import Counter
from functools import cache

from ..protocol import Picker
from ..puzzles import LEVELS, Theme, pick_puzzle, puzzles
from ..text import sentences, tr, tr_plural
from ..trainer.practice import Practice
from ..trainer.puzzle_session import Choice
from .messages import BadMessage, Message

_MISTAKES = "mistakes"


def picker_of(choice: Choice, practice: Practice) -> Picker:
    record = ""
    if practice.tried:
        rating = tr("Your rating is {rating}.", rating=str(practice.rating))
        if practice.provisional:
            rating = tr("Your rating is {rating}, and still settling.", rating=str(practice.rating))
        solved = tr_plural(
            "You solved {solved} of {count} puzzle first time.",
            "You solved {solved} of {count} puzzles first time.",
            practice.tried,
            solved=practice.solved,
        )
        record = sentences(rating, solved)
    return {
        "theme": _MISTAKES if choice.mistakes else choice.theme,
        "draw": choice.draw,
        "level": choice.level,
        "themes": [(theme.label, theme.value) for theme in Theme],
        "counts": _counts(),
        "record": record,
    }


def choice_in(message: Message) -> Choice:
    """Raises a `ValueError` for the player to read, if no puzzle fits."""
    if message.get("theme") == _MISTAKES:
        return Choice(mistakes=True)
    theme = Theme(message.choice("theme", list(Theme))) if message.get("theme") else None
    level = message.choice("level", LEVELS) if message.get("level") else None
    draw = message.integer("draw", 1, 3) if message.get("draw") else None
    if draw == 2:
        raise BadMessage("draw must be 1 or 3")
    pick_puzzle(theme, draw, level)
    return Choice(theme, draw, level)


@cache
def _counts() -> list[tuple[str, int, str, int]]:
    counts = Counter((str(one.theme), one.draw, one.level) for one in puzzles())
    return [(*kind, count) for kind, count in counts.items()]
