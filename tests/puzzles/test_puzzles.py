import copy
import json
import pickle
import random
from functools import reduce
from pathlib import Path
from zlib import crc32

import pytest

from porch_widget.advice.deductions import Deductions, filled_in
from porch_widget.klondike import Deal, Game, IllegalMove, Memory, Move, Position, Rules, Unreadable
from porch_widget.puzzles import LEVELS, Theme, make_puzzle, pick_puzzle, puzzle, puzzles
from porch_widget.puzzles.difficulty import RATINGS
from porch_widget.puzzles.format_1 import read_puzzles
from porch_widget.puzzles.plans import distinct_moves
from porch_widget.puzzles.proof import LINE_BUDGET, played_out
from porch_widget.solver import COMPILED, verdict_of
from scripts.puzzle_checks import (
    UNUSED,
    Unfit,
    cost_of,
    decision_of,
    gap_between,
    is_idle,
    require,
    require_the_habit,
    trial_of,
)
from tests.puzzles.samples import sample
from tests.support import position

sampled = pytest.mark.parametrize("problem", sample(2), ids=lambda problem: problem.name)
UNTOUCHED = 2 * UNUSED
"""The number of a guess that neither mining nor checking again has used."""
needs_kernels = pytest.mark.skipif(not COMPILED, reason="uncompiled, the solves take many minutes")


def test_no_puzzle_says_that_a_card_back_from_home_loses_chances():
    for problem in puzzles():
        for move, _ in problem.chances[1:]:
            if move.card and not move.is_home:
                assert not problem.position.is_home(move.card), problem.name


def end_of(start, line):
    return reduce(Position.play, line, start)


def played(number, draw, moves):
    game = Game(Deal.numbered(number), Rules(draw))
    for move in moves.split():
        game.play(move)
    return game


def test_there_are_a_thousand_over_every_theme_and_level_with_plans_among_them():
    assert len(puzzles()) >= 1000 and len(puzzles("stock-order")) >= 200
    assert min(len(puzzles(draw=draw, level=level)) for draw in (1, 3) for level in LEVELS) >= 20
    assert sum(len(problem.plan) > 1 for problem in puzzles()) >= 100
    for theme in Theme:
        assert len(puzzles(theme)) >= 8
        assert len({problem.level for problem in puzzles(theme)}) >= 2
        draws = {problem.draw for problem in puzzles(theme)}
        assert draws == {Theme.STOCK_ORDER: {3}, Theme.NEEDLESS_WASTE: {1}}.get(theme, {1, 3})


def test_no_position_comes_twice():
    assert len({problem.listing.record for problem in puzzles()}) == len(puzzles())


def test_no_name_has_passed_to_another_position():
    counts = (455, 479, 19, 263, 76, 29, 33, 43, 982, 223, 516)
    names = [f"{t}-{n + 1}" for t, count in zip(Theme, counts, strict=True) for n in range(count)]
    lines = sorted(f"{name} {puzzle(name).listing.record}" for name in names)
    assert crc32("\n".join(lines).encode()) == 4048212363


def test_the_first_eighty_keep_their_names_and_positions():
    counts = dict.fromkeys(Theme, 8) | {"columns-first": 7, "right-king": 7}
    counts |= dict.fromkeys(["stock-order", "needless-waste", "no-room"], 6)
    first = [puzzle(f"{theme}-{n + 1}") for theme, count in counts.items() for n in range(count)]
    lines = (f"{p.name} {p.deal.number} {' '.join(map(str, p.moves))}" for p in first)
    assert crc32("\n".join(sorted(lines)).encode()) == 601890039


@needs_kernels
@sampled
def test_the_plan_wins_and_the_tempting_move_costs_what_the_text_says(problem):
    assert problem.start == Deal.numbered(problem.deal.number).position(problem.start.rules)
    start = problem.position
    assert problem.answer_line[: len(problem.plan)] == problem.plan
    assert end_of(start, problem.answer_line).won
    tempted = end_of(start, problem.tempting_line)
    if problem.cost == "game":
        assert verdict_of(start.play(problem.tempting)) == "lost"
        assert "it loses the game" in problem.why_wrong
    else:
        assert tempted.won
        assert (problem.cost == "moves") == (problem.theme is Theme.IDLE_SHIFT)


@sampled
def test_the_words_are_the_habits_own(problem):
    habit, shown = problem.theme.habit, problem.shown
    lapse = habit.test(Deductions.of(shown), problem.tempting)
    assert problem.why_wrong.startswith(lapse.fault) and problem.cards == lapse.cards
    assert habit.rule in problem.why_right and problem.question == habit.question
    assert set(problem.cards).isdisjoint(shown.unseen)


@needs_kernels
@sampled
def test_a_try_is_marked_down_only_if_it_is_worse_or_gains_nothing(problem):
    assert str(problem.judge(problem.answer)) == problem.why_right
    assert str(problem.judge(str(problem.tempting))) == problem.why_wrong
    start, shown = problem.position, problem.shown
    best = trial_of(shown, problem.answer, UNTOUCHED, 1024)
    for move in distinct_moves(start, problem.answer)[1:]:
        judgement, after = problem.judge(move), start.play(move)
        if judgement.accepted:
            assert start.describe(move).lower() in judgement.text.lower()
            assert trial_of(shown, move, UNTOUCHED, 1024).chance > best.chance - 0.06
        elif judgement.outcome == "wrong" and not (
            problem.cost == "moves" and is_idle(shown, move)
        ):
            assert trial_of(shown, move, UNTOUCHED, 1024).chance < best.chance
        else:
            # No card turned up, none left the waste, none went home and no column was emptied.
            assert (after.face_down, len(after.stock + after.waste)) == (
                start.face_down,
                len(start.stock + start.waste),
            )
            assert after.cards_home <= start.cards_home
            assert after.face_up.count(()) <= start.face_up.count(())


@pytest.mark.slow
@needs_kernels
def test_every_stored_puzzle_holds_on_guesses_that_had_no_part_in_choosing_it():
    assert {problem.name: fault for problem in puzzles() if (fault := fault_in(problem))} == {}


def fault_in(problem):
    decision = decision_of(problem)

    def is_behind(move, guesses):
        trials = (
            trial_of(decision.shown, one, UNTOUCHED, guesses) for one in (problem.answer, move)
        )
        return gap_between(*trials) >= 0.01

    try:
        require_the_habit(decision)
        require(cost_of(decision, LINE_BUDGET) == problem.cost, "the cost")
        require(verdict_of(end_of(problem.position, problem.plan)) == "winnable", "the plan")
        for move, _ in problem.chances[1:]:
            require(any(is_behind(move, guesses) for guesses in (256, 1024, 4096)), str(move))
    except Unfit as fault:
        return str(fault)
    return None


class TestAPlan:
    PROBLEM = next(p for p in puzzles("no-room", draw=1) if len(p.plan) == 2)

    @pytest.mark.parametrize(
        "problem", [p for p in puzzles() if len(p.plan) > 1][::25], ids=lambda p: p.name
    )
    def test_is_right_at_every_step_and_ends_by_turning_up_a_card(self, problem):
        plan = problem.plan
        for count, move in enumerate(plan):
            assert problem.plan_after(plan[:count]) == plan[count:]
            assert problem.judge(move, after=plan[:count]).accepted
        hidden = [end_of(problem.position, line).face_down for line in ((), plan[:-1], plan)]
        assert hidden[0] == hidden[1] != hidden[2]
        assert {move.card for move in plan}.isdisjoint(problem.shown.unseen)

    def test_is_not_finished_by_putting_its_last_move_off(self):
        assert self.PROBLEM.judge("d", after=[self.PROBLEM.answer]).outcome == "playable"

    def test_has_nothing_left_to_judge_after_a_move_that_leaves_it(self):
        assert self.PROBLEM.plan_after([self.PROBLEM.tempting]) == ()
        with pytest.raises(ValueError, match="No move is left"):
            self.PROBLEM.judge("d", after=[self.PROBLEM.tempting])


def test_an_illegal_try_is_refused_with_its_reason():
    with pytest.raises(IllegalMove, match="K♠"):
        puzzle("dig-deep-1").judge("KS-f")


def test_playing_on_a_puzzles_game_leaves_the_puzzle_as_it_was():
    problem = puzzle("rushed-home-1")
    problem.game.play(problem.answer)
    assert problem.game.moves == list(problem.moves)


def test_only_a_puzzle_that_shows_the_stock_prints_it():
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
            (lambda: puzzle("dig-deep-9999"), "no puzzle 'dig-deep-9999'"),
            (lambda: puzzle(["dig-deep-1"]), "no puzzle"),
            (lambda: pick_puzzle("stock-order", draw=1), "stock-order, Draw 1"),
        ],
    )
    def test_names_what_was_wrong_with_a_request(self, ask, words):
        with pytest.raises(ValueError, match=words):
            ask()

    def test_still_reads_format_1(self):
        text = (Path(__file__).parent / "fixtures/puzzles-1.json").read_text(encoding="utf-8")
        [old] = read_puzzles(text)
        assert (old.position, old.answer) == (puzzle(old.name).position, puzzle(old.name).answer)
        assert old.judge(old.tempting).text == old.why_wrong and old.rating in RATINGS[old.level]
        assert " ".join(map(str, old.answer_line)) == json.loads(text)["puzzles"][0]["answer_line"]

    def test_gives_puzzles_that_can_be_copied_like_any_other(self):
        problem = puzzle("dig-deep-1")
        assert pickle.loads(pickle.dumps(problem)) == copy.copy(problem) == problem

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

    def test_may_come_from_a_deal_that_is_lost_if_the_cards_shown_favour_the_answer(self):
        lost = next(p for p in map(self.reshuffled, range(99)) if verdict_of(p) == "lost")
        problem = make_puzzle(lost, "TS-1", "TC-1")
        assert problem.cost == "odds" and "can be won" not in problem.why_right

    def reshuffled(self, seed):
        shown = Memory.of_view(self.GAME.view)
        return filled_in(shown, random.Random(seed).sample(shown.unseen, len(shown.unseen)))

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
