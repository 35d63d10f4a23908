from dataclasses import replace

import pytest

from porch_widget.klondike import Game, Move, Rules
from porch_widget.klondike.finishing import finishing_moves
from porch_widget.klondike.rules import EVERY_RULES
from tests.klondike.endgames import layout, open_position
from tests.support import position


def can_finish(start):
    """By brute force: every order of moves home and turns."""
    seen, waiting = {layout(start)}, [start]
    while waiting:
        table = waiting.pop()
        if table.won:
            return True
        for move in reversed(table.legal_moves()):
            if move.column is None and layout(after := table.play(move)) not in seen:
                seen.add(layout(after))
                waiting.append(after)
    return False


@pytest.mark.parametrize("count", [100, pytest.param(1500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_finishing_agrees_with_brute_force_both_ways(rules, count):
    finished = 0
    for seed in range(count):
        table = open_position(seed, rules)
        game = Game.from_position(table)
        moves = game.finish()
        assert game.won == can_finish(table), f"\n{table}\n{table.waste}{table.stock}"
        assert all(move.is_home or move.is_turn for move in moves)
        finished += game.won
    if rules == Rules(draw=1, passes=None):
        assert finished == count
    else:
        assert count / 10 < finished < count * 9 / 10


def test_a_face_down_card_rules_a_finish_out():
    assert finishing_moves(position("KS | QS", home="KC KD KH JS")) is None


def test_draw_3_may_have_to_pass_a_playable_card_by():
    table = position(waste="KH QS QH", stock="KS JS", home="KC KD JH TS", rules=Rules(3))
    assert finishing_moves(table.play("QH-f")) is None
    assert " ".join(map(str, finishing_moves(table))) == "d JS-f d d QH-f QS-f KH-f d KS-f"


def test_a_finish_that_cannot_be_made_changes_nothing():
    game = Game.from_position(position(stock="JS QS KS", home="KC KD KH TS", rules=Rules(3)))
    assert (game.finish(), game.moves) == ([], [])


def test_the_foundations_rise_together():
    table = position("KS QH", "KH QS", home="KC KD JH JS")
    assert [move.card.rank for move in finishing_moves(table)] == [12, 12, 13, 13]


LAST_FACE_DOWN = position("KS | QS", "KH", stock="QH", home="KC KD JH JS")


def test_play_never_finishes_by_itself():
    game = Game.from_position(LAST_FACE_DOWN)
    game.play("QS-f")
    assert game.position.cards_home == 49


def test_the_finish_counts_and_scores_and_one_undo_takes_it_back_with_the_move_before():
    game = Game.from_position(replace(LAST_FACE_DOWN, rules=Rules(scoring="windows")))
    game.play("d")
    game.play("QS-f")
    assert list(map(str, game.finish())) == ["KS-f", "QH-f", "KH-f"]
    assert (game.won, game.move_count, game.score) == (True, 5, 45)
    game.undo()
    assert (game.moves, game.score) == ([Move.TURN], 0)
    game.redo()
    assert (game.won, game.move_count, game.score) == (True, 5, 45)


def test_a_finish_with_no_move_before_it_can_be_undone():
    game = Game.from_position(position("KS QH", "KH QS", home="KC KD JH JS"))
    assert len(game.finish()) == 4
    game.undo()
    assert game.moves == []
