"""Which habit is named. benchmarks/insights.py asks the same of amateurs who mix their lapses."""

from dataclasses import replace

import pytest

from porch_widget import Deal, Game, Rules
from porch_widget.advice import hinted_move
from porch_widget.advice.habits import Theme
from porch_widget.advice.habits.worth import prices_for
from porch_widget.course import game_of
from porch_widget.solver.steps import run_to_end
from porch_widget.trainer.analysis import analysis_steps
from porch_widget.trainer.costs import costly_habits
from porch_widget.trainer.tallies import Tally, count_steps
from tests.trainer.players import games_of, quick_analyses


def tally(game, theme):
    return run_to_end(count_steps(game))[0].tallies[Theme(theme)]


@pytest.mark.parametrize(
    "theme", ["dig-deep", "needless-waste", "even-foundations", "no-room", "early-turn"]
)
def test_a_player_who_always_breaks_one_habit_is_told_of_that_one_first(theme):
    first = costly_habits(quick_analyses(theme, 20))[0]
    assert (first.theme, first.draw) == (theme, 1)
    assert 0 < first.lapses <= first.chances
    assert first.low < first.cost < first.high
    # Measured on this very player, by other means than the trainer's prices.
    assert first.low < 100 * Theme(theme).habit.cost(Rules()).share < first.high


@pytest.mark.parametrize("draw", [1, 3])
def test_a_player_with_no_lapse_is_accused_of_none(draw):
    assert costly_habits(quick_analyses(None, 20, Rules(draw))) == []


def test_the_hints_own_moves_are_never_lapses():
    for draw in (1, 3):
        game = Game(Deal.numbered(815), Rules(draw))
        while move := hinted_move(game.view):
            game.play(move)
        tallies = run_to_end(count_steps(game))[0].tallies.values()
        assert sum(one.chances for one in tallies) > 0
        assert sum(one.lapses for one in tallies) == 0


def test_nothing_is_claimed_from_nine_games_nor_from_deals_left_at_a_glance():
    nine = quick_analyses("no-room", 20)[:9]
    glances = [analysis._replace(moves=5, won=False) for analysis in nine]
    assert costly_habits(nine + glances + quick_analyses(None, 20, Rules(3))[:9]) == []


def test_habits_come_costliest_first():
    habits = costly_habits(quick_analyses("dig-deep", 20) + quick_analyses("no-room", 20))
    assert [habit.theme for habit in habits] == ["no-room", "dig-deep"]


def test_a_player_who_gives_nothing_away_is_not_held_to_the_habits():
    games = quick_analyses("even-foundations", 20)
    assert costly_habits([game._replace(given_away=0.0) for game in games]) == []
    assert costly_habits([game._replace(given_away=0.2) for game in games])


def test_a_chance_is_counted_whether_it_is_taken_or_not():
    for jack, lapses in (("JH-6", 1), ("JD-6", 0)):
        game = Game(Deal.numbered(1102))
        for move in ("AS-f", "7C-1", jack):
            game.play(move)
        assert tally(game, "dig-deep") == Tally(1, lapses)


def test_a_move_turned_past_counts_once_and_lasts_only_if_it_is_never_made():
    game = Game.from_position(replace(game_of("dig-deep").position, rules=Rules()))
    game.play("d")
    assert tally(game, "early-turn") == Tally(1, 1, 0)
    for _ in range(30):
        game.play("d")
    assert tally(game, "early-turn") == Tally(1, 1, 1)
    game.play("JD-6")
    assert tally(game, "early-turn")[1:] == (1, 0)


def test_a_habit_is_not_counted_under_rules_where_it_costs_nothing():
    games = games_of("needless-waste", 3, Rules(3))
    assert [tally(game, "needless-waste") for game in games] == [Tally()] * 3


@pytest.mark.parametrize("passes", [None, 1, 3])
@pytest.mark.parametrize("draw", [1, 3])
def test_games_under_any_rules_have_prices(draw, passes):
    assert prices_for(Rules(draw, passes)).won > 0 or (draw, passes) == (3, 1)
    (game,) = games_of("no-room", 1, Rules(draw, passes))
    analysis = run_to_end(analysis_steps(game, quick=True))._replace(moves=100)
    assert all(habit.cost > 0 for habit in costly_habits([analysis] * 10))
