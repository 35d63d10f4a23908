import random
from dataclasses import replace

import pytest

from porch_widget.klondike import Deal, Game, Move, Rules
from porch_widget.klondike.scoring import proposed_passes, score_after
from tests.klondike.endgames import open_position, quiet_position
from tests.support import position

TABLE = position(
    "9C | 9S", "8H | 9D", "JH | JS TH", "TD", "KS", "QC JD", waste="QH", home="8C 8D 7H 8S"
)


def points(table, move, scoring, score=500):
    table = replace(table, rules=replace(table.rules, scoring=scoring))
    return score_after(score, table, Move(move), table.play(move)) - score


@pytest.mark.parametrize(
    ("table", "move", "windows", "vegas"),
    [
        pytest.param(position("KS", home="KC KD KH QS"), "KS-f", 10, 5, id="column to home"),
        pytest.param(position(waste="KS", home="KC KD KH QS"), "KS-f", 10, 5, id="waste to home"),
        pytest.param(TABLE, "9D-f", 15, 5, id="home, turning a card up"),
        pytest.param(TABLE, "8C-2", -15, -5, id="back from home"),
        pytest.param(TABLE, "QH-5", 5, 0, id="waste to a column"),
        pytest.param(TABLE, "9S-4", 5, 0, id="column to column, turning a card up"),
        pytest.param(TABLE, "KS-7", 0, 0, id="column to column"),
        pytest.param(position(stock="KS", home="KC KD KH QS"), "d", 0, 0, id="turning the stock"),
        pytest.param(position(waste="KS", home="KC KD KH QS"), "d", -100, 0, id="over, Draw 1"),
        pytest.param(
            position(waste="KS", home="KC KD KH QS", rules=Rules(3)), "d", -20, 0, id="over, Draw 3"
        ),
    ],
)
def test_each_kind_of_move_scores_by_the_table(table, move, windows, vegas):
    assert (points(table, move, "windows"), points(table, move, "vegas")) == (windows, vegas)


def test_only_windows_scoring_has_a_floor():
    assert points(TABLE, "8C-2", "windows", score=10) == -10
    assert points(TABLE, "8C-2", "vegas", score=-50) == -5


@pytest.mark.parametrize(
    ("scoring", "scores"), [(None, [None, None]), ("windows", [0, 15]), ("vegas", [-52, -47])]
)
def test_a_game_keeps_the_score_that_its_rules_name(scoring, scores):
    game = Game(Deal.numbered(815), Rules(scoring=scoring))
    opening = game.score
    game.play("AD-f")
    assert [opening, game.score] == scores


def test_a_vegas_win_is_worth_208_from_any_start():
    game = Game.from_position(position("KS", home="KC KD KH QS", rules=Rules(scoring="vegas")))
    game.play("KS-f")
    assert game.score == 208


def test_vegas_proposes_a_pass_limit():
    proposed = [
        proposed_passes(kind, draw) for kind in (None, "windows", "vegas") for draw in (1, 3)
    ]
    assert proposed == [None, None, None, None, 1, 3]


@pytest.mark.parametrize("scoring", ["windows", "vegas"])
@pytest.mark.parametrize("draw", [1, 3])
def test_no_cycle_of_moves_gains_points_clear_of_the_floor(scoring, draw):
    rules = Rules(draw, scoring=scoring)
    cycles_through_home = 0
    for seed in range(40):
        chance = random.Random(seed)
        table = (quiet_position if seed % 2 else open_position)(seed, rules)
        score, trips_home, visited = 10**6, 0, {}
        for _ in range(150):
            layout = (table.face_up, table.face_down, table.stock, table.waste)
            score_then, trips_then = visited.get(layout, (score, trips_home))
            assert score <= score_then
            cycles_through_home += trips_home > trips_then
            visited[layout] = score, trips_home
            if not (moves := table.legal_moves()):
                break
            move = chance.choice(moves)
            before, table = table, table.play(move)
            score, trips_home = score_after(score, before, move, table), trips_home + move.is_home
    assert cycles_through_home > 100


def test_a_cycle_gains_only_the_penalty_that_the_floor_cut_short():
    game = Game.from_position(replace(TABLE, rules=Rules(scoring="windows")))
    scores = []
    for move in ["8C-2", "8C-f"] * 2:
        game.play(move)
        scores.append(game.score)
    assert scores == [0, 10, 0, 10]
