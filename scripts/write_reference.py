"""Write docs/python.md from the docstrings: python -m scripts.write_reference"""

import inspect
import re
import textwrap
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Any

TARGET = Path(__file__).parents[1] / "docs" / "python.md"

INTRODUCTION = """# Python reference

<!-- Made from the docstrings by python -m scripts.write_reference. -->

The names in this manual keep working in later releases, and all others are internal. `help()` gives
the same words. Input that cannot be read raises a `ValueError` that names the cause. A function
whose name ends in `_steps` is a generator that pauses often, and closing it cancels the work.

```python
>>> from porch_widget import Deal, Game, Rules, Table, hint
>>> game = Game(Deal.numbered(815), Rules(draw=3))
>>> game.legal_moves()
[Move('AD-f'), Move('QS-1'), Move('d')]
>>> table = Table(game=game)
>>> table.observe(lambda change: print("moves:", change.new), "move_count")
>>> table.play(hint(game.view).move)
moves: 1
>>> table.play("QD-1")
Traceback (most recent call last):
porch_widget.klondike.errors.IllegalMove: Q♦ cannot go on K♦: the colours must alternate.
```
"""

CONSTANTS = """## Constants

| Name | Is |
| --- | --- |
| `porch_widget.__version__` | the version |
| `porch_widget.solver.COMPILED` | whether the solver's kernel is compiled |
| `porch_widget.klondike.KING`, `Suit` | a King's rank; the four suits |
| `porch_widget.puzzles.Theme` | the habits' names; also `advice.mistakes.MistakeKind` |
| `porch_widget.course.four_habits` | a strategy made of the lessons' habits alone |
| `porch_widget.course.habits.LAPSES` | the same with one habit broken, by what each does instead |
| `porch_widget.agents.ACTIONS`, `MOVES` | each move's action, and each action's move |
"""

# A name in brackets is what a call gives, and is shown with no signature.
CONTENTS = {
    "Widgets": {"": "Table Replay Review Puzzle"},
    "Games": {
        "": "Game Deal Rules Card Move (Position) (View) read_deal read_game read_position history",
        ".klondike": "(Memory) (IllegalMove) (Unreadable)",
        ".formats": "read_deals read_paste write_deal",
        ".dealer": "any_deal winnable_deal daily_deal",
        ".dealer.grades": "graded_deal grade_of",
    },
    "Advice": {
        "": "hint coach judge",
        ".advice": "(Hint) (Reason) hinted_move ranked_hints explain best_column simple_habits",
        ".advice.coaching": "(Coaching) (CoachReason) coach_steps coached_move chance_steps "
        "trials_steps (Trial)",
        ".advice.judging": "(Judgement) judge_steps",
        ".advice.mistakes": "spot_mistake latest_mistake mistakes_in (Mistake)",
    },
    "Languages": {"": "language set_language"},
    "Solving and reviewing": {
        "": "solve review insights",
        ".solver": "(Solution) verdict_of solve_steps verdict_steps",
        ".analysis.peeking": "peek_steps last_winnable_steps (Peek) (LastWinnable)",
        ".analysis.review": "review_steps",
        ".analysis.retry": "judge_retry",
        ".analysis.findings": "(GameReview) (Finding)",
        ".trainer.summary": "(Insights)",
        ".trainer.costs": "(HabitCost)",
        ".trainer.trends": "(Trend)",
    },
    "Puzzles and lessons": {
        ".puzzles": "puzzles puzzle pick_puzzle find_puzzles make_puzzle (Problem)",
        ".course": "Task Question exercise both_lines game_of cards_picture stock_picture cost_of "
        "play_draw_3 cost_in_draw_3 solver_survey interval_picture takings check sample "
        "verdict_on",
    },
    "Classes and the lab": {
        ".classroom": "pick_deals read_class (ClassResults) (HandIn)",
        ".experiments": "compare contest play playouts with_memory secret_deals (Comparison) "
        "(Leaderboard) (WinRate) (Difference) (Fault)",
        ".agents": "as_strategy observation action_mask",
    },
}


def named(path: str, word: str) -> Any:
    return getattr(import_module(f"porch_widget{path}"), word.strip("()"))


def signature(of: Any) -> str:
    """With no types, and only the defaults that are short."""
    parts = []
    for one in inspect.signature(of).parameters.values():
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        if one.kind is one.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        plain = isinstance(one.default, str | int | None) and len(repr(one.default)) < 9
        default = "" if one.default is one.empty else f"={one.default!r}" if plain else "=…"
        parts.append(stars + one.name + default)
    return f"({', '.join(parts)})"


def listed(section: str) -> Iterator[tuple[str, str]]:
    """The names and the words of each item under Args or Attributes."""
    for item in re.split(r"\n {4}(?! )", section)[1:]:
        names, _, words = " ".join(item.split()).partition(": ")
        yield names, words


def entry(path: str, word: str) -> str:
    of = named(path, word)
    heading = word.strip("()") + ("" if word.startswith("(") else signature(of))
    paragraphs, lists = [], []
    for part in (inspect.getdoc(of) or "").split("\n\n"):
        if part.startswith(("Args:", "Attributes:")):
            dot = "." * part.startswith("Attributes")
            for names, words in listed(part):
                spelled = (f"`{dot}{name}`" for name in re.findall(r"\w+(?:\(.*?\))?", names))
                lists.append(f"- {', '.join(spelled)}: {words}")
        else:
            paragraphs.append(" ".join(part.split()))
    if isinstance(of, type) and issubclass(of, Enum):
        paragraphs.append(", ".join(f"`{member.value}`" for member in of) + ".")
    text = textwrap.fill(" ".join(paragraphs), 120, break_on_hyphens=False)
    return "\n\n".join(filter(None, [f"**`{heading}`**\n{text}", "\n".join(lists)]))


def reference() -> str:
    parts = [INTRODUCTION.strip()]
    for title, modules in CONTENTS.items():
        parts.append(f"## {title}")
        for path, words in modules.items():
            parts.append(f"### In `porch_widget{path}`")
            parts += (entry(path, word) for word in words.split())
    return "\n\n".join([*parts, CONSTANTS])


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8", newline="\n")
