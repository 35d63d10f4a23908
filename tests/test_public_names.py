"""Every name that the manual shows is at the path that it gives."""

from importlib import import_module

import pytest

import porch_widget

PUBLIC = {
    "": "Card Deal Game IllegalMove Move Position Puzzle Replay Review Rules Table View coach hint "
    "history insights judge language read_deal read_game read_position review set_language solve",
    ".advice": "Hint Reason best_column explain hint hinted_move ranked_hints simple_habits",
    ".advice.coaching": "Choice CoachReason Coaching Trial chance_steps coach coach_steps "
    "coached_move is_reduced trials_steps",
    ".advice.judging": "Judgement judge judge_steps",
    ".advice.mistakes": "Mistake MistakeKind latest_mistake mistakes_in spot_mistake",
    ".agents": "ACTIONS MOVES action_mask as_strategy observation",
    ".analysis.findings": "Finding GameReview Judgement",
    ".analysis.peeking": "LastWinnable Peek last_winnable_steps peek_steps",
    ".analysis.retry": "judge_retry judge_retry_steps",
    ".analysis.review": "review review_steps",
    ".classroom": "BadRow ClassResults HandIn pick_deals read_class",
    ".course": "both_lines check cost_of exercise four_habits game_of interval_picture sample "
    "solver_survey stock_picture takings",
    ".course.habits": "LAPSES RULES goes_home_evenly player",
    ".dealer": "any_deal daily_deal winnable_deal",
    ".dealer.grades": "grade_of graded_deal",
    ".experiments": "Comparison Difference Fault Leaderboard Strategy WinRate compare contest play "
    "playouts secret_deals with_memory",
    ".formats": "read_deal read_deals read_game read_position write_deal",
    ".hosting.dashboard": "Dashboard",
    ".klondike": "ACE COLUMNS DECK JACK KING LAST_DEAL_NUMBER QUEEN Card Deal Game HelpUsed "
    "IllegalMove Memory Move Pile Position Rules Suit Unreadable View",
    ".klondike.errors": "IllegalMove Unreadable",
    ".puzzles": "LEVELS Problem Theme make_puzzle pick_puzzle puzzle puzzles",
    ".solver": "COMPILED DEFAULT_BUDGET Solution Verdict solve solve_steps verdict_of "
    "verdict_steps",
}


@pytest.mark.parametrize("path", PUBLIC)
def test_each_name_is_where_it_was_said_to_be(path):
    module = import_module(f"porch_widget{path}")
    assert [name for name in PUBLIC[path].split() if not hasattr(module, name)] == []


def test_the_package_exports_nothing_that_is_not_pinned_here():
    assert sorted(porch_widget.__all__) == sorted(PUBLIC[""].split())
