"""A lesson that is open as set work: what its student does there goes to the assignment's page."""

import os
from collections.abc import Callable

from ....course.exercise_widget import Exercise
from ....course.question import Question
from ....reporting.formulas import plain_words
from ....widgets.puzzle import Puzzle
from .widgets import Widget


def keep_apart() -> None:
    """The lesson's tables neither show nor add to what this browser has saved."""
    os.environ["PORCH_UNSAVED"] = "1"


def follow(done_before: list[int], tell: Callable[[object], object]) -> None:
    """Once all of its cells have run. `done_before` are places, as `tell` is given them."""
    made: list[object] = list(Widget.known_to_page.values())
    # A cell that was run again, after a download, has made its exercises twice.
    in_order = [
        one
        for one in made
        if isinstance(one, Puzzle)
        or (isinstance(one, Exercise) and Exercise.made.get(one.name) is one)
    ]
    # Work from before there were questions has the places of the tables, which must still hold.
    placed = sorted(in_order, key=lambda one: isinstance(one, Question))
    right, told = set(done_before), list[object]()

    def report(_change: object = None) -> None:
        right.update(place for place, one in enumerate(placed) if one.status == "right")
        responses = [
            [number, plain_words(one.question), plain_words(first.words), first.right]
            for number, one in enumerate(in_order, 1)
            if isinstance(one, Exercise) and (first := one.first_answer)
        ]
        score = {"right": sorted(right), "of": len(placed), "responses": responses}
        if told != [score]:
            told[:] = [score]
            tell(score)

    right &= set(range(len(placed)))
    for place, one in enumerate(placed):
        if place in right:
            with one._stage.changing():
                one._stage.extras["done"] = True
        one.observe(report, ["_snapshot", "status"])
    report()
