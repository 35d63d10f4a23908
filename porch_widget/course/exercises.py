"""Borrowing the course's exercises by name, and playing out a task's two moves."""

from ..advice.mistakes import spot_mistake
from ..klondike import Game, Rules
from ..klondike.errors import quoted
from ..puzzles import Problem
from ..puzzles.listing import Words
from ..puzzles.problem import listing_of
from ..puzzles.proof import LINE_BUDGET
from ..puzzles.tasks import Brief, moves_in
from ..puzzles.wording import Price
from ..solver import verdict_of
from ..trainer.lessons import arguments_of
from ..widgets.replay import Replay
from .question import Question
from .task import Task, as_shown, game_for


def exercise(name: str) -> Task | Question:
    """One of the course's own, for a lesson of yours. A wrong `name` lists them all."""
    arguments = arguments_of(name)
    return Task(**arguments) if "at" in arguments else Question(**arguments)


def game_of(name: str, rules: Rules | None = None) -> Game:
    """A new game that stands where this task of the course begins, under its rules or others."""
    arguments = arguments_of(name)
    if "at" not in arguments:
        raise ValueError(f"{quoted(name)} is a question, and has no game.")
    own = game_for(arguments["at"], arguments.get("rules"), moves_in(arguments.get("after", ())))
    return game_for(own.deal or own, rules or own.rules, tuple(own.moves))


def both_lines(task: Task | str) -> Replay:
    """A `task`'s first wrong move and the right one, each played out, side by side.

    One of the course's may be given by its name.
    """
    return Replay(decision_in(task))


def decision_in(task: Task | str) -> Problem:
    if isinstance(task, Task):
        name, game, brief, shows_stock = task.name, task.game, task._brief, task._scene.seen.on
    else:
        name, game, given = task, game_of(task), arguments_of(task)
        shows_stock = given.get("seen_cards", False)
        replies = given.get("right", ""), given.get("wrong", "")
        line = moves_in(given["line"])
        brief = Brief(as_shown(game, shows_stock), given["question"], line, None, *replies)
    slip = next((slip for slip in brief.slips if not slip.before), None)
    if not (slip and brief.line):
        raise ValueError("Both lines need a task with a line, and a reply to a wrong first move.")
    answer, verdict = brief.line[:1], verdict_of(game.position.play(slip.move), LINE_BUDGET)
    cost: Price = "game" if verdict == "lost" else "odds"
    mistake = spot_mistake(brief.start.memory, slip.move, beside=answer[0])
    theme = mistake.kind if mistake else None
    listing = listing_of(name, theme, game, shows_stock, 1000, cost, answer, slip.move, ())
    praise = brief.praise.get(1) or brief.praise.get(len(brief.line), "")
    return Problem(listing, Words(brief.question, praise, slip.reply))
