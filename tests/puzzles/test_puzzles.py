import json
import random
from collections import Counter
from functools import reduce

import pytest

from porch_widget.advice.coaching import trials_steps
from porch_widget.advice.outlook import Outlook
from porch_widget.klondike import Deal, Game, IllegalMove, Move, Position, Rules, Unreadable
from porch_widget.puzzles import LEVELS, Theme, make_puzzle, pick_puzzle, puzzle, puzzles
from porch_widget.puzzles.library import read_puzzles, write_puzzles
from porch_widget.puzzles.problem import praise, shown_of
from porch_widget.puzzles.proof import lead_over, played_out
from porch_widget.solver import COMPILED, verdict_of
from porch_widget.solver.steps import run_to_end
from tests.support import position

every_puzzle = pytest.mark.parametrize("problem", puzzles(), ids=lambda problem: problem.name)
needs_kernels = pytest.mark.skipif(not COMPILED, reason="uncompiled, the solves take many minutes")


def end_of(start, line):
    return reduce(Position.play, line, start)


def played(number, draw, moves):
    game = Game(Deal.numbered(number), Rules(draw))
    for move in moves.split():
        game.play(move)
    return game


def test_there_are_five_or_more_of_each_theme_in_both_draws_from_easy_to_hard():
    assert len(puzzles()) >= 60
    assert min(Counter(problem.level for problem in puzzles())[level] for level in LEVELS) >= 10
    for theme in Theme:
        assert len(puzzles(theme)) >= 5
        assert len({problem.level for problem in puzzles(theme)}) >= 2
        draws = {problem.position.rules.draw for problem in puzzles(theme)}
        assert draws == {Theme.STOCK_ORDER: {3}, Theme.NEEDLESS_WASTE: {1}}.get(theme, {1, 3})


@needs_kernels
@every_puzzle
def test_the_answer_wins_and_the_tempting_move_costs_what_the_text_says(problem):
    assert problem.start == Deal.numbered(problem.deal.number).position(problem.start.rules)
    start = problem.position
    assert end_of(start, problem.answer_line).won
    assert verdict_of(start.play(problem.answer)) == "winnable"
    tempted = end_of(start, problem.tempting_line)
    if problem.cost == "game":
        assert verdict_of(start.play(problem.tempting)) == "lost"
        assert "it loses the game" in problem.why_wrong
    else:
        assert tempted.won
        assert (problem.cost == "moves") == (problem.theme is Theme.IDLE_SHIFT)


@needs_kernels
@every_puzzle
def test_the_answer_does_as_well_over_a_hundred_reshuffles(problem):
    shown = shown_of(problem.position, problem.shows_stock)
    assert lead_over(shown, problem.answer, problem.tempting) >= 0


@every_puzzle
def test_the_words_are_the_habits_own(problem):
    assert problem.shows_stock == (problem.theme is Theme.STOCK_ORDER)
    habit, shown = problem.theme.habit, problem.shown
    lapse = habit.test(Outlook.of(shown), problem.tempting)
    assert problem.why_wrong.startswith(lapse.fault) and problem.cards == lapse.cards
    assert problem.why_right.startswith(praise(shown, problem.answer, problem.theme))
    assert problem.question == habit.question
    assert set(problem.cards).isdisjoint(shown.unseen)


def test_every_released_name_still_opens_a_puzzle_of_its_theme():
    counts = dict.fromkeys(Theme, 8) | {"columns-first": 7, "right-king": 7}
    counts |= dict.fromkeys(["stock-order", "needless-waste", "no-room"], 6)
    for theme, count in counts.items():
        assert {puzzle(f"{theme}-{n + 1}").theme for n in range(count)} == {theme}


@needs_kernels
@every_puzzle
def test_a_try_is_marked_down_only_if_it_is_clearly_worse_or_gains_nothing(problem):
    assert str(problem.judge(problem.answer)) == problem.why_right
    assert str(problem.judge(str(problem.tempting))) == problem.why_wrong
    start = problem.position
    trials = run_to_end(trials_steps(problem.shown, start.legal_moves(), 2048))
    for move, trial in trials.items():
        judgement, after = problem.judge(move), start.play(move)
        if judgement.accepted:
            assert verdict_of(after) != "lost"
            assert start.describe(move).lower() in judgement.text.lower()
            assert trial.chance > trials[problem.answer].chance - 0.05
        elif trial.chance > trials[problem.answer].chance - 0.03:
            # No card turned up, none left the waste, none went home and no column was emptied.
            assert (after.face_down, len(after.stock + after.waste)) == (
                start.face_down,
                len(start.stock + start.waste),
            )
            assert after.cards_home <= start.cards_home
            assert after.face_up.count(()) <= start.face_up.count(())


def test_an_illegal_try_is_refused_with_its_reason():
    with pytest.raises(IllegalMove, match="K♠"):
        puzzle("dig-deep-1").judge("KS-f")


def test_playing_on_a_puzzles_game_leaves_the_puzzle_as_it_was():
    problem = puzzle("rushed-home-1")
    problem.game.play(problem.answer)
    assert problem.game.moves == list(problem.moves)


def test_only_a_puzzle_on_the_stocks_order_prints_the_stock():
    assert "stock, next first" in str(puzzle("stock-order-1"))
    assert "stock, next first" not in str(puzzle("dig-deep-1"))


class TestListing:
    def test_filters_and_puts_the_easy_ones_first(self):
        found = puzzles("dig-deep", draw=3)
        assert {(p.theme, p.position.rules.draw) for p in found} == {(Theme.DIG_DEEP, 3)}
        levels = [LEVELS.index(problem.level) for problem in puzzles()]
        assert levels == sorted(levels)

    def test_picks_one_not_yet_done_until_all_are(self):
        names = [problem.name for problem in puzzles("idle-shift")]
        assert pick_puzzle("idle-shift", skip=names[1:]).name == names[0]
        assert pick_puzzle("idle-shift", skip=names, rng=random.Random(1)).name in names

    @pytest.mark.parametrize(
        ("ask", "words"),
        [
            (lambda: puzzles("kings"), "theme must be None, 'dig-deep'"),
            (lambda: puzzles(draw=2), "draw must be"),
            (lambda: puzzles(level="tricky"), "'easy', 'medium' or 'hard'"),
            (lambda: puzzle("dig-deep-99"), "no puzzle 'dig-deep-99'"),
            (lambda: puzzle(["dig-deep-1"]), "no puzzle"),
            (lambda: pick_puzzle("stock-order", draw=1), "stock-order, Draw 1"),
        ],
    )
    def test_names_what_was_wrong_with_a_request(self, ask, words):
        with pytest.raises(ValueError, match=words):
            ask()

    def test_survives_being_written_and_read(self):
        assert read_puzzles(write_puzzles(puzzles())) == puzzles()

    def test_refuses_a_newer_format(self):
        with pytest.raises(Unreadable, match="format 2"):
            read_puzzles(json.dumps({"version": 2}))


@needs_kernels
class TestATeachersPuzzle:
    # 10♠ covers five cards and 10♣ one, and both want J♥.
    GAME = played(106, 1, "AH-f QC-1 d d d d d 5D-7 4S-7 d AD-f d d JH-1")

    def test_is_proved_and_explained_by_the_habit_that_fits(self):
        problem = make_puzzle(self.GAME, "TS-1", "TC-1")
        assert (problem.theme, problem.cost) == (Theme.DIG_DEEP, "game")
        assert problem.position == self.GAME.position
        assert end_of(problem.position, problem.answer_line).won
        assert "leaves 10♠ on five face-down cards" in problem.judge("TC-1").text

    def test_comes_from_a_bare_position_and_keeps_the_teachers_words(self):
        words = {"question": "Which <b>ten</b>?", "explanation": "Dig deep."}
        problem = make_puzzle(self.GAME.position, "TS-1", "TC-1", **words)
        assert (problem.deal, problem.question) == (None, words["question"])
        assert problem.judge("TS-1").text.startswith("Dig deep.")

    def test_may_be_about_a_move_that_only_wastes_time(self):
        game = played(210, 1, "AD-f d d 2D-f d d JD-1 d d JC-3 d")
        problem = make_puzzle(game, "QC-4", "JC-6")
        assert (problem.theme, problem.cost) == (Theme.IDLE_SHIFT, "moves")
        assert end_of(problem.position, problem.tempting_line).won
        assert problem.judge("d").outcome == "playable"

    def test_is_refused_if_the_answer_loses(self):
        with pytest.raises(ValueError, match="The answer, 10♣ onto J♥, loses the game"):
            make_puzzle(self.GAME, "TC-1", "TS-1")

    def test_is_refused_if_the_tempting_move_is_as_good(self):
        with pytest.raises(ValueError, match="wins too"):
            make_puzzle(position("KS", "KH", home="KC KD QH QS"), "KS-f", "KH-f")

    def test_is_refused_if_the_answer_wins_only_by_luck(self):
        game = played(50, 1, "AC-f d d d d d d d d d d d d d d 8C-1 7D-1 2C-f")
        with pytest.raises(ValueError, match="would not be fair"):
            make_puzzle(game, "KS-2", "KD-2")

    def test_needs_a_game_or_a_position(self):
        with pytest.raises(TypeError, match="Game or a Position"):
            make_puzzle(815, "d", "d")


@pytest.mark.parametrize("draw", [1, 3])
def test_a_dead_end_is_shown_without_idle_trips_round_the_stock(draw):
    for number in range(1, 6):
        game = Game(Deal.numbered(number), Rules(draw))
        line, seen = played_out(game.position), set()
        for move in line:
            game.play(move)
            now = game.position
            assert (now.face_up, now.waste, now.stock) not in seen
            seen.add((now.face_up, now.waste, now.stock))
        assert line[-1:] != [Move.TURN]
