"""Ratings, and the choice of the next puzzle."""

import random
from collections import Counter
from statistics import fmean

import pytest

from porch_widget.puzzles import Theme, puzzles
from porch_widget.trainer.practice import Practice
from porch_widget.trainer.puzzle_session import Choice, PuzzleSession
from porch_widget.trainer.ratings import Rating
from porch_widget.trainer.tries import Try, read_tries


def sit(solves, count, choice=None, session=None):
    session, seen = session or PuzzleSession(random.Random(1)), []
    for _ in range(count):
        problem = session.next_puzzle(choice or Choice())
        session.shown(problem.name)
        session.practice.add(problem.name, problem.theme, problem.rating, solves(problem))
        session.tried(problem.name)
        seen.append(problem)
    return session, seen


def test_an_even_match_moves_a_newcomer_as_glickos_formula_has_it():
    # 1 / (1/350² + q²/4) is 246.6², and q times that, halved, is 175.
    after = Rating(900, 350).after(900, solved=True)
    assert (round(after.points), round(after.doubt)) == (1075, 247)


@pytest.mark.parametrize("strength", [900, 1300, 1800])
def test_the_rating_finds_a_players_strength_and_the_puzzles_follow_it(strength):
    lot = random.Random(strength)
    session, seen = sit(lambda one: lot.random() < Rating(strength).chance_at(one.rating), 120)
    assert abs(session.practice.rating - strength) < 150 and not session.practice.provisional
    assert abs(fmean(problem.rating for problem in seen[60:]) - strength) < 250


@pytest.mark.parametrize("choice", [Choice(), Choice(draw=3), Choice(Theme.DIG_DEEP)])
def test_a_newcomers_first_puzzle_is_easy_and_of_one_move(choice):
    first = PuzzleSession().next_puzzle(choice)
    assert (first.level, len(first.plan)) == ("easy", 1)


def test_a_failure_returns_after_five_others_and_is_rated_only_once():
    first = puzzles()[0]
    session, seen = sit(lambda one: one != first, 20)
    assert [place for place, one in enumerate(seen) if one == first] == [0, 6, 17]
    assert (session.practice.tried, session.practice.solved) == (18, 17)


def test_yesterdays_failures_take_turns_with_new_puzzles_until_they_are_solved():
    failed = puzzles()[:3]
    session = PuzzleSession(random.Random(1))
    session.practice = Practice(
        Try(n, p.name, p.theme, p.rating, False) for n, p in enumerate(failed)
    )
    _, seen = sit(lambda _: True, 20, session=session)
    assert seen[:6:2] == failed and len(set(seen)) == 20


def test_the_theme_that_is_failed_most_comes_more_often():
    session, _ = sit(lambda one: one.theme is not Theme.RIGHT_KING, 80)
    assert session.practice.weakest_theme == Theme.RIGHT_KING
    picks = Counter(session.next_puzzle(Choice()).theme for _ in range(60))
    assert picks.most_common(1)[0][0] is Theme.RIGHT_KING


def test_the_costliest_habit_of_the_players_games_comes_first_and_most():
    session = PuzzleSession(random.Random(1))
    session.costliest_habit = Theme.COLUMNS_FIRST
    _, seen = sit(lambda _: True, 40, Choice(level="easy"), session)
    assert seen[0].theme is Counter(one.theme for one in seen).most_common(1)[0][0]
    assert seen[0].theme is Theme.COLUMNS_FIRST


def test_a_choice_that_is_used_up_goes_round_again():
    fitting = puzzles("early-turn", draw=1)
    _, seen = sit(lambda _: True, 2 * len(fitting), Choice(Theme.EARLY_TURN, 1))
    assert Counter(seen) == dict.fromkeys(fitting, 2)


def test_tries_are_read_in_order_and_rows_that_cannot_be_read_are_passed_over():
    kept = (
        '{"version":1,"time":5,"puzzle":"dig-deep-1","theme":"dig-deep","rating":900,"solved":true}'
    )
    later = Try(7, "mistake-0", None, None, False)
    rows = {**later.as_row(), "puzzle:z": kept, "puzzle:a": "{", "puzzle:b": 3}
    rows["puzzle:c"] = kept.replace('"version":1', '"version":2')
    assert read_tries(rows) == [Try(5, "dig-deep-1", "dig-deep", 900, True), later]
