import re
from itertools import takewhile

import pytest

from porch_widget.advice.costs import cost_sentence
from porch_widget.klondike import Move, Rules
from porch_widget.klondike.scoring import score_after
from tests.support import position, random_game


@pytest.mark.parametrize("scoring", [None, "windows", "vegas"])
@pytest.mark.parametrize("draw", [1, 3])
def test_the_cost_named_is_what_the_moves_take_from_a_large_score(scoring, draw):
    costs = set()
    for seed in range(1, 9):
        game = random_game(seed, Rules(draw, scoring=scoring), moves=150)
        before, lost = game.after(50).position, 0
        # No plan can move a card that is still face down.
        hidden = sum(before.face_down, ())
        plan = list(takewhile(lambda move: move.card not in hidden, game.moves[50:]))  # noqa: B023
        text = cost_sentence(before.view, plan)
        for move in plan if scoring else ():
            after = before.play(move)
            lost += max(0, 1000 - score_after(1000, before, move, after))
            before = after
        amount = r"\$(\d+)" if scoring == "vegas" else r"(\d+) points"
        assert (int(re.search(amount, text)[1]) if text else 0) == lost
        costs.add(lost)
    assert any(costs) == bool(scoring)


def test_each_cause_of_a_cost_is_named():
    columns = ("6H", *["| " + card for card in ("KS", "KC", "KD", "KH", "QS", "QC")])
    start = position(*columns, waste="9C", home="5S AC", rules=Rules(scoring="windows"))
    moves = [Move("5S-1"), *[Move.TURN] * (len(start.stock) + 1)]
    assert cost_sentence(start.view, moves) == (
        "Bringing 5♠ back and turning the waste over cost up to 115 points."
    )
