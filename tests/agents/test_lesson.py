"""What lesson 9 says of its examples and outputs."""

import re
import subprocess
import sys

import pytest

from porch_widget import Position, Rules
from porch_widget.klondike import Memory
from porch_widget.klondike.memory import filled_in
from porch_widget.solver import verdict_of
from tests.course.notebooks import TUTORIALS, output, sources


def worlds():
    names = {"Position": Position, "Memory": Memory, "DRAW_3": Rules(draw=3)}
    exec(next(code for code in sources("9", "code") if code.startswith("ending =")), names)
    unseen = names["known"].unseen
    assert list(map(str, unseen)) == ["8♣", "10♠"]
    return [filled_in(names["known"], order) for order in (unseen, unseen[::-1])]


def test_sending_the_ten_home_shows_both_cards_and_wins():
    for world in worlds():
        for move in ("TD-f", "JD-f"):
            world = world.play(move)
        assert (sum(map(len, world.face_down)), verdict_of(world)) == (1, "winnable")


def test_after_the_turn_no_way_of_turning_up_a_card_wins_in_both_worlds():
    waiting, seen, outcomes = [[world.play("d") for world in worlds()]], set(), set()
    while waiting:
        pair = waiting.pop()
        for move in pair[0].legal_moves():
            after = [world.play(move) for world in pair]
            if move.card in pair[0].covering:
                outcomes.add(tuple(map(verdict_of, after)))
            elif (table := (frozenset(after[0].face_up), after[0].waste)) not in seen:
                seen.add(table)
                waiting.append(after)
    assert outcomes == {("winnable", "lost"), ("lost", "winnable")}


def test_the_stored_outputs_show_what_the_prose_says():
    assert output("9", "shares(solver_wins, known") == "{'TD-f': 1.0, 'd': 1.0}"
    sure, toss = map(float, re.findall(r": ([\d.]+)%", output("9", "playouts(known")))
    assert (sure, 45 < toss < 55) == (100, True)
    assert "going round in circles" in output("9", "compare(greedy")
    assert re.search(
        r"agent against hint .* \+[\d.]+ to \+[\d.]+ +clear", output("9", "results = ")
    )


@pytest.mark.slow
def test_the_lesson_gives_its_stored_outputs():
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", TUTORIALS / "9-agents.ipynb"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
