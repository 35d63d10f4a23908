import pytest

from porch_widget.analysis.effort import usual_effort
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.puzzles import find_puzzles, make_puzzle, puzzle
from scripts.mine_puzzles import puzzles_in
from scripts.puzzle_checks import UNUSED, gap_between, rechecked, trial_of
from scripts.puzzle_sources import OF_ONE_PLACE, overlooking
from tests.puzzles.samples import amateurs_game, game_with_a_blunder

pytestmark = pytest.mark.skipif(usual_effort().reduced, reason="uncompiled, too few playouts")


def test_a_blunder_comes_back_with_its_habit_and_a_teacher_can_reword_it():
    game, known = game_with_a_blunder()
    found = next(one for one in find_puzzles(game.record) if one.position == known.position)
    assert (found.answer, found.tempting, found.theme) == (
        known.answer,
        known.tempting,
        known.theme,
    )
    assert found.name == f"move-{game.move_count}" and found.cost == "game"
    assert puzzle(found.code) == found
    assert make_puzzle(found.game, found.answer, found.tempting, question="Which?").cost == "game"


def test_an_amateurs_mistakes_are_his_own_moves_and_truly_worse():
    games = [amateurs_game(number, draw) for number in (1, 2, 3) for draw in (1, 3)]
    found = [(game, problem) for game in games for problem in find_puzzles(game)]
    assert len(found) >= 3
    for game, problem in found:
        assert game.moves[: len(problem.moves) + 1] == [*problem.moves, problem.tempting]
        assert not problem.shows_stock or problem.game.memory.has_seen_stock
        moves = (problem.answer, problem.tempting)
        assert gap_between(*(trial_of(problem.shown, move, UNUSED, 1024) for move in moves)) > 0
        outcomes = [problem.judge(move).outcome for move in moves]
        assert outcomes == ["right", "wrong"]
        assert ("can be won" in problem.why_right) == (problem.cost != "odds")


def test_a_game_with_no_moves_has_none_and_anything_else_is_refused():
    assert find_puzzles(Game(Deal.numbered(1))) == []
    with pytest.raises(TypeError, match="a Game or its record, not 815"):
        find_puzzles(815)


def test_the_miner_finds_puzzles_that_pass_a_second_check():
    deals = range(1, 40)
    found = [one for n in deals for one in puzzles_in(n, Rules(), overlooking, OF_ONE_PLACE)]
    assert found and all(rechecked(listing).record == listing.record for listing in found[:3])
