"""A teacher names the cards that matter, and the rest are filled in."""

import pytest

from porch_widget import Move, read_position, solve
from porch_widget.puzzles import make_puzzle, puzzle
from porch_widget.puzzles.proof import Unproved
from tests.advice.coaching.support import needs_compiled

pytestmark = needs_compiled

ONE_PLACE_FOR_TWO = """
1: 8S
2: ?? ??
3: ?? ?? ??
4: ?? ?? ?? ??
5: ?? ?? ?? ?? ??
6: ?? ?? ?? ?? ?? ??
7: ?? ?? ?? ?? ?? ?? 7H
waste: 7D
"""


def test_the_answer_wins_and_the_filled_cards_add_no_move_and_stay_fixed():
    problem = make_puzzle(ONE_PLACE_FOR_TWO, "7H-1", "7D-1")
    assert set(problem.position.legal_moves()) == {Move("7H-1"), Move("7D-1"), Move.TURN}
    assert solve(problem.position.play("7H-1")).verdict == "winnable"
    assert (problem.theme, problem.cost) == ("columns-first", "game")
    assert make_puzzle(ONE_PLACE_FOR_TWO, "7H-1", "7D-1").code == problem.code
    assert puzzle(problem.code).position == problem.position
    shown = read_position(str(problem.game))
    assert make_puzzle(shown, "7H-1", "7D-1").position.view == shown.view


def test_hidden_cards_are_never_chosen_to_make_a_worse_move_right():
    with pytest.raises(Unproved, match="7♦ onto 8♠ is not clearly better than 7♥ onto 8♠"):
        make_puzzle(ONE_PLACE_FOR_TWO, "7D-1", "7H-1")
