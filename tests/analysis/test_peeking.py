import pytest

from porch_widget.analysis.peeking import last_winnable_steps, peek_steps
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver import solve, verdict_of
from porch_widget.solver.steps import run_to_end
from tests.support import position, random_game

BUDGET = 20_000


def wins(game, moves):
    for move in moves:
        game.play(move)
    return game.won


def thrown_away():
    """2♣ is turned past at the second move, on the only pass."""
    columns = [f"{rank}C" for rank in "56789TJ"]
    start = position(*columns, stock="2C 3C 4C QC KC", home="AC KD KH KS", rules=Rules(passes=1))
    game = Game.from_position(start)
    for _ in range(4):
        game.play("d")
    return game


def test_a_winnable_game_gets_a_line_and_is_left_as_it_was():
    game = thrown_away().after(1)
    peek = run_to_end(peek_steps(game))
    assert (peek.verdict, peek.last_winnable, game.move_count) == ("winnable", None, 1)
    assert wins(game, peek.moves)


def test_a_lost_game_is_sent_back_to_the_last_position_that_could_be_won():
    game = thrown_away()
    peek = run_to_end(peek_steps(game))
    last = peek.last_winnable
    assert (peek.verdict, peek.moves) == ("lost", [])
    assert (last.move_count, last.lost_from, last.exact, last.losing_move) == (1, 2, True, 1)
    assert wins(game.after(1), last.moves)


def test_a_game_that_was_lost_from_the_start_has_no_losing_move():
    game = Game.from_position(thrown_away().after(2).position)
    game.play("d")
    last = run_to_end(peek_steps(game)).last_winnable
    assert (last.move_count, last.lost_from, last.exact, last.losing_move) == (None, 0, True, None)


def test_a_won_game_has_no_losing_move():
    game = thrown_away().after(0)
    assert wins(game, solve(game.position).moves)
    last = run_to_end(last_winnable_steps(game))
    assert (last.move_count, last.lost_from, last.losing_move) == (game.move_count, None, None)


def test_undecided_is_said_as_undecided():
    game = Game(Deal.numbered(1224), Rules(draw=3))
    peek = run_to_end(peek_steps(game, 100))
    assert (peek.verdict, peek.moves, peek.last_winnable) == ("undecided", [], None)
    last = run_to_end(last_winnable_steps(game, 100))
    assert (last.move_count, last.lost_from, last.exact) == (None, None, False)


@pytest.mark.parametrize("steps", [peek_steps, last_winnable_steps])
def test_moves_played_while_it_thinks_do_not_change_the_answer(steps):
    game = thrown_away()
    thinking = steps(game)
    for _ in range(4):
        game.undo()
    assert run_to_end(thinking) == run_to_end(steps(thrown_away()))


@pytest.mark.parametrize("budget", [150, BUDGET])
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_only_what_is_proved_is_claimed(rules, budget):
    for seed in range(1, 6):
        game = random_game(seed, rules, moves=100)
        last = run_to_end(last_winnable_steps(game, budget))
        if last.move_count is not None:
            assert wins(game.after(last.move_count), last.moves)
        if last.lost_from is not None:
            assert verdict_of(game.after(last.lost_from).position, 4 * BUDGET) == "lost"
        winnable = -1 if last.move_count is None else last.move_count
        lost = game.move_count + 1 if last.lost_from is None else last.lost_from
        assert last.exact == (lost == winnable + 1)
        assert last.exact or last.losing_move is None
