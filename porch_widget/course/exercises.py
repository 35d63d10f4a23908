"""The lessons' own positions, by name: tasks that practise a rule, and decisions to get right.

They are kept apart from the puzzles, which may be replaced, because the prose describes them.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from ..klondike import Card, Deal, Game, Move, Rules
from ..puzzles import Problem
from ..puzzles.listing import Listing, Words
from ..scenes.drill import Task
from ..storage.coroutines import start
from ..storage.exercises import exercises_done, mark_done
from ..widgets.puzzle import Puzzle
from ..widgets.replay import Replay
from .drill import Drill

_FOLDER = Path(__file__).parent
_HEIGHT, _STRIP_HEIGHT = 480, 70
_Found = TypeVar("_Found")


@cache
def tasks() -> dict[str, Task]:
    found = {}
    for entry in json.loads((_FOLDER / "tasks.json").read_bytes())["tasks"]:
        game = _played(Deal.numbered(entry["deal"]), Rules(entry["draw"]), entry["moves"].split())
        solution = tuple(map(Move, entry["solution"].split()))
        name, seen_cards = entry["name"], entry.get("seen_cards", False)
        task = Task(name, game, entry["question"], solution, entry["praise"], seen_cards)
        if "trap" in entry:
            task = replace(task, trap=Card(entry["trap"]), warning=entry["warning"])
        found[name] = task
    return found


@cache
def decisions() -> dict[str, Problem]:
    entries = json.loads((_FOLDER / "decisions.json").read_bytes())["puzzles"]
    problems = (Problem(Listing(*one.pop("listing").split()), Words(**one)) for one in entries)
    return {problem.name: problem for problem in problems}


def exercise(name: str) -> Drill | Puzzle:
    """A live table that sets an exercise of the lessons, and answers each try.

    The `name` is a task's, or a decision's such as "dig-deep"; a wrong one lists them all.
    """
    found = _named(name, _all_exercises())
    table: Drill | Puzzle
    if isinstance(found, Task):
        table = Drill(found, height=_HEIGHT + _STRIP_HEIGHT * found.seen_cards)
    else:
        table = Puzzle(found, height=_HEIGHT)
    _keep_mark(table, name)
    return table


def _keep_mark(table: Drill | Puzzle, name: str) -> None:
    stage = table._stage
    assert stage.store is not None
    place = stage.store.backend

    def show(done: set[str]) -> None:
        stage.extras["done"] = name in done or stage.extras.get("done", False)

    def answered(change: dict[str, str]) -> None:
        if change["new"] in ("done", "right"):
            with stage.changing():
                mark_done(place, name)
                show({name})

    with stage.changing():
        start(exercises_done(place), show)
    table.observe(answered, "status")


def both_lines(name: str) -> Replay:
    """A decision's tempting move and its better one, each played out, side by side."""
    return Replay(_named(name, decisions()))


def game_of(name: str, rules: Rules | None = None) -> Game:
    """A new game that stands where this exercise begins, under its own rules or others."""
    own = _named(name, _all_exercises()).game
    assert own.deal is not None
    return _played(own.deal, rules or own.rules, own.moves)


def _all_exercises() -> dict[str, Task | Problem]:
    return {**tasks(), **decisions()}


def _played(deal: Deal, rules: Rules, moves: Iterable[Move | str]) -> Game:
    game = Game(deal, rules)
    for move in moves:
        game.play(move)
    return game


def _named(name: str, known: dict[str, _Found]) -> _Found:
    if name not in known:
        raise ValueError(f"There is no exercise {name!r} here, only {', '.join(known)}.")
    return known[name]
