import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count, islice

import pytest

from porch_widget import read_game
from porch_widget.advice.coaching import coached_move
from porch_widget.advice.deductions import filled_in
from porch_widget.advice.habits import Theme
from porch_widget.analysis import effort
from porch_widget.analysis import review as reviewing
from porch_widget.analysis.findings import Finding
from porch_widget.analysis.luck import doomed_steps, reshuffles
from porch_widget.analysis.peeking import LastWinnable
from porch_widget.analysis.retry import judge_retry
from porch_widget.analysis.review import review, review_steps
from porch_widget.course.habits import BREAKERS
from porch_widget.experiments import play
from porch_widget.klondike import Card, Deal, Game, IllegalMove, Move, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.puzzles import puzzles
from porch_widget.solver import solve, verdict_of
from porch_widget.solver.steps import run_to_end
from tests.support import position, random_game

needs_kernels = pytest.mark.skipif(
    effort.usual_effort().reduced, reason="uncompiled, the review has too few playouts to be sure"
)

# 5♥ onto a black 6 is the best move to be seen here, and it loses.
UNLUCKY = (31, 3, "3H-4 QS-5 AS-f d d d d JD-5 d 7S-7 2D-6 d AC-f d 5H-2 d d")
# The waste's Q♠ takes the place that Q♣ needs in order to open a column.
CARELESS = (210, 1, "AD-f d d 2D-f d d JD-1 d d JC-3 d QS-4 d d")
# 7♦ does that to 7♥, a loss that no place for the unseen cards makes good.
DOOMED = (117, 3, "JS-3 2C-5 TH-3 QD-7 d d AS-f d AD-f d d 8S-4 d AC-f 2C-f d d d d d 7D-4")
# The last move shifts J♣ from one red Queen to the other.
IDLE = (210, 1, "AD-f d d 2D-f d d JD-1 d d JC-3 d JC-6")
# The last move turns the stock, though either Jack would turn up a card.
EARLY = (1102, 1, "AS-f 7C-1 d")


def played(number, draw, moves=""):
    game = Game(Deal.numbered(number), Rules(draw))
    for move in moves.split():
        game.play(move)
    return game


@cache
def reviewed(case):
    return review(played(*case))


def with_the_tempting_move(theme, cost):
    problem = next(p for p in puzzles(theme) if p.cost == cost)
    # Only the last move matters here, so the game starts just before it.
    game = Game.from_position(problem.position)
    game.play(problem.tempting)
    return problem, game


def after_a_win(game):
    for move in solve(game.position).moves:
        game.play(move)
    return game


class TestTheVerdict:
    def test_of_a_won_game_is_won(self):
        found = review(after_a_win(Game.from_position(position("KS", home="KC KD KH QS"))))
        assert (found.verdict, found.lost_at, found.summary) == ("won", None, "Won in 1 move.")
        assert found.chances == (1.0, 1.0)
        assert str(found).endswith("No mistakes found.")

    def test_of_a_game_left_in_time_is_still_winnable(self):
        found = review(played(*CARELESS).after(11))
        assert (found.verdict, found.lost_at) == ("still winnable", None)

    def test_of_a_lost_deal_is_never_winnable_and_blames_no_move_for_it(self):
        found = review(played(21, 3, "d d"))
        assert (found.verdict, found.lost_at) == ("never winnable", None)
        assert all(finding.cost != "game" for finding in found.findings)

    def test_of_a_game_with_no_moves_has_one_chance_and_no_findings(self):
        found = review(played(210, 1))
        assert (len(found.chances), found.findings) == (1, ())

    @pytest.mark.parametrize(("case", "index"), [(UNLUCKY, 14), (CARELESS, 11), (DOOMED, 20)])
    def test_names_the_move_that_lost_the_game(self, case, index):
        found = reviewed(case)
        assert (found.verdict, found.lost_at) == ("lost", index)
        assert f"until move {index + 1} (" in found.summary
        assert (found.findings[0].index, found.findings[0].cost) == (index, "game")

    @pytest.mark.parametrize(
        ("winnable", "lost", "words"),
        [
            (3, 9, "after move 3. It could not be won after move 9. The solver could not settle"),
            (0, None, "at the start. The solver could not settle whether this game can still"),
            (None, 9, "could not settle whether it ever could"),
            (None, None, "could not settle whether this game can still be won"),
        ],
    )
    def test_says_what_the_solver_could_not_settle(self, winnable, lost, words, monkeypatch):
        def out_of_budget(game, budget):
            yield None
            return LastWinnable(winnable, [], lost, exact=False)

        monkeypatch.setattr(reviewing, "last_winnable_steps", out_of_budget)
        found = run_to_end(review_steps(played(*CARELESS), effort.REDUCED))
        assert (found.verdict, found.lost_at) == ("unsettled", None)
        assert words in found.summary
        unsettled = [finding.index for finding in found.findings if finding.nature == "unsettled"]
        assert unsettled == ([] if winnable is None else [winnable])
        assert all(finding.cost != "game" for finding in found.findings)


@needs_kernels
class TestMistakeOrBadLuck:
    def test_a_sound_move_that_loses_is_bad_luck_and_shows_the_card(self):
        finding = reviewed(UNLUCKY).findings[0]
        before = played(*UNLUCKY).after(finding.index)
        assert (finding.nature, finding.better) == ("bad luck", None)
        assert finding.hidden_card in sum(before.position.face_down, ())

    def test_the_swap_that_bad_luck_names_would_have_saved_the_game(self):
        finding = reviewed(UNLUCKY).findings[0]
        before = played(*UNLUCKY).after(finding.index)
        real, one = before.position, finding.hidden_card
        other = Card(re.search(r"changed places with (\S+),", finding.text)[1])
        unseen = [*sum(real.face_down, ()), *real.stock, *real.waste]
        unseen = [{one: other, other: one}.get(c, c) for c in unseen if c in before.memory.unseen]
        assert verdict_of(filled_in(before.memory, unseen).play(finding.move)) == "winnable"

    def test_a_losing_move_with_a_better_one_in_sight_is_a_mistake(self):
        finding = reviewed(CARELESS).findings[0]
        assert (finding.nature, finding.hidden_card) == ("mistake", None)
        assert finding.chances_lost > 0.1
        before = played(*CARELESS).after(finding.index).position
        assert verdict_of(before.play(finding.better)) == "winnable"

    def test_a_move_that_loses_in_every_reshuffle_needs_no_playouts_to_be_a_mistake(self):
        def doomed(case, index, rival):
            game = played(*case)
            steps = doomed_steps(game.after(index).memory, game.moves[index], rival, effort.FULL)
            return run_to_end(steps)

        assert doomed(DOOMED, 20, Move("7H-4"))
        assert not doomed(UNLUCKY, 14, Move.TURN)

    def test_the_coachs_own_moves_are_never_called_weaker(self):
        game = played(1001, 3)
        while game.move_count < 40 and (move := coached_move(game.memory)):
            game.play(move)
        assert [f for f in review(game).findings if f.nature == "mistake" and not f.kind] == []


@needs_kernels
class TestABrokenHabit:
    SHALLOW = (
        "porch1-8-d1-h1u0-mG1S1w3R60L4k4n0V40r100h700q60d10c60Y30ABZ20x3000o0H20000000j3v3N0y500E4"
        "00000X50J5000000i500u5-d1e2d890"
    )

    def test_that_loses_is_a_mistake_and_is_said_seldom_to_cost_so_much(self):
        finding = review(read_game(self.SHALLOW)).findings[0]
        assert (finding.index, finding.nature, finding.cost) == (27, "mistake", "game")
        assert (finding.kind, finding.better) == ("dig-deep", Move("KH-2"))
        assert "leaves K♥ on four face-down cards" in finding.text
        assert "seldom costs so much" in finding.text

    @pytest.mark.parametrize("theme", ["needless-waste", "no-room"])
    def test_is_what_a_player_who_always_breaks_it_hears_of_most(self, theme):
        games = (play(BREAKERS[theme], number) for number in count(1))
        lost = islice((game for game in games if not game.won), 5)
        told = Counter(f.kind for game in lost for f in review(game).key_findings if f.kind)
        assert told.most_common(1)[0][0] == theme
        assert "early-turn" not in told


def test_the_work_grows_in_step_with_the_moves(monkeypatch):
    copied = []
    after = Game.after
    monkeypatch.setattr(
        Game, "after", lambda game, moves: copied.append(moves) or after(game, moves)
    )
    game = played(210, 1, "d " * 3000)
    run_to_end(review_steps(game, effort.REDUCED))
    assert sum(copied) < 100 * game.move_count


@needs_kernels
class TestTheCost:
    def test_of_an_idle_shift_is_moves(self):
        finding = next(f for f in reviewed(IDLE).findings if f.index == 11)
        assert (finding.kind, finding.cost) == (Theme.IDLE_SHIFT, "moves")
        assert finding.better == Move("QC-4")

    @pytest.mark.parametrize("theme", ["empty-column", "early-turn"])
    def test_of_a_common_mistake_can_be_the_game(self, theme):
        problem, game = with_the_tempting_move(theme, "game")
        (finding,) = review(game).findings
        assert (finding.kind, finding.cost, finding.better) == (theme, "game", problem.answer)

    def test_of_a_turn_that_can_be_gone_round_is_moves_and_the_habits_cost_is_given(self):
        found = review(played(*EARLY))
        (finding,), (habit,) = found.findings, found.habits
        assert (finding.kind, finding.cost) == (Theme.EARLY_TURN, "moves")
        assert habit.price == "As a habit, it costs about 10 games in 100."

    def test_of_a_turn_in_draw_1_is_never_chances_since_it_can_be_gone_round(self):
        game = read_game(
            "porch1-201-d1-u0-mq2w10noT500V1H1000q500j700T4000000F4e4I700N00AB000M3q2000h7G7u60OT1"
            "0l3x300T600T10T60h50000P00T1q1T6h30T10000000QRk2z1f3L7z2m1S0-bfd5626a"
        )
        assert {f.cost for f in review(game).findings if f.move.is_turn} == {"moves"}

    def test_is_chances_where_the_unseen_cards_forgive_the_move(self):
        before = played(*CARELESS).after(11)
        forgiving = next(
            table
            for table in reshuffles(before.memory, 100)
            if verdict_of(table.play("QS-4"), 10_000) == "winnable"
        )
        game = Game.from_position(forgiving)
        game.play("QS-4")
        (finding,) = review(game).findings
        assert (finding.nature, finding.cost) == ("mistake", "chances")

    def test_is_unsettled_past_the_number_of_moves_that_are_weighed(self):
        little = replace(effort.REDUCED, moves_weighed=0)
        found = run_to_end(review_steps(played(*EARLY), little))
        assert [finding.cost for finding in found.findings] == ["unsettled"]


class TestFillingIn:
    def test_goes_from_the_verdict_to_the_chances_to_the_end(self):
        steps = review_steps(played(*CARELESS))
        partial = [so_far for so_far in steps if so_far is not None]
        assert partial[0].lost_at == 11
        assert set(partial[0].chances) == {None} and partial[0].findings == ()
        assert "not worked out yet" in str(partial[0])
        assert None not in partial[-1].chances
        progress = [so_far.progress for so_far in partial]
        assert progress == sorted(progress)
        assert not any(so_far.done for so_far in partial) and reviewed(CARELESS).done

    def test_is_not_disturbed_by_play_going_on(self):
        game = played(*CARELESS)
        steps = review_steps(game)
        game.undo()
        assert str(run_to_end(steps)) == str(reviewed(CARELESS))

    def test_with_less_says_so_and_still_charts_every_position(self):
        found = run_to_end(review_steps(random_game(3, moves=50), effort.REDUCED))
        assert found.reduced and "Working with less" in found.budget
        assert "20 of the 51 positions" in found.budget
        assert len(found.chances) == 51 and all(0 <= chance <= 1 for chance in found.chances)

    def test_needs_a_game(self):
        with pytest.raises(TypeError, match="needs a Game"):
            review_steps("a record")


@needs_kernels
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_findings_of_a_careless_game_are_true_and_the_most_important_come_first(rules):
    game = random_game(4, rules, moves=60)
    found = review(game)
    rank = {"game": 0, "chances": 1, "moves": 2, "unsettled": 2}
    ranks = [rank[finding.cost] for finding in found.findings if finding.nature != "unsettled"]
    assert ranks and ranks == sorted(ranks)
    assert 0 < len(found.key_findings) <= 5
    assert all(one.is_lapse or one.title in str(found) for one in found.findings)
    lapses = [(habit.kind, index) for habit in found.habits for index in habit.indexes]
    assert set(lapses) == {(one.kind, one.index) for one in found.findings if one.is_lapse}
    for finding in found.findings:
        before = game.after(finding.index)
        assert finding.move is game.moves[finding.index]
        assert (finding.cost == "game") <= (finding.index == found.lost_at)
        assert set(finding.cards).isdisjoint(before.memory.unseen)
        if finding.nature == "mistake":
            reason = finding.text.partition(finding.price)[0]
            assert re.search("[♣♦♥♠]", reason) and not re.search("[♣♦♥♠]", finding.price)
            assert judge_retry(game, finding, finding.better).accepted
            assert not judge_retry(game, finding, finding.move).accepted


def test_a_long_list_of_small_findings_is_printed_in_a_line():
    game = Game.from_position(position("KS", home="KC KD KH QS"))
    for move in ["KS-2", "KS-1"] * 10:
        game.play(move)
    shift = Finding(0, Move("KS-2"), "mistake", "moves", "Why.", Theme.IDLE_SHIFT)
    found = replace(review(game), findings=tuple(replace(shift, index=n) for n in range(20)))
    assert str(found).endswith(
        "Habits:\n"
        "  Shifting a run for nothing: moves 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 and 8 more."
    )


@needs_kernels
class TestRetry:
    def finding(self, better):
        return Finding(11, Move("QS-4"), "mistake", "game", "", better=Move(better))

    def test_accepts_another_move_that_is_as_good(self):
        judgement = judge_retry(played(*CARELESS), self.finding(better="d"), "QC-4")
        assert judgement.accepted
        assert judgement.text.endswith("The game can still be won.")

    def test_refuses_another_mistake_and_says_which(self):
        judgement = judge_retry(played(*CARELESS), self.finding(better="QC-4"), "JC-6")
        assert not judgement.accepted and "turns up nothing" in judgement.text

    def test_refuses_a_move_with_worse_chances(self):
        idle = next(f for f in reviewed(IDLE).findings if f.index == 11)
        judgement = judge_retry(played(*IDLE), idle, "QS-4")
        assert judgement.outcome == "wrong" and "cuts the chances" in judgement.text

    def test_refuses_an_illegal_move_with_its_reason(self):
        with pytest.raises(IllegalMove, match="cannot go home"):
            judge_retry(played(*CARELESS), self.finding(better="QC-4"), "QC-f")

    def test_is_not_offered_for_bad_luck(self):
        with pytest.raises(ValueError, match="was no mistake"):
            judge_retry(played(*UNLUCKY), reviewed(UNLUCKY).findings[0], "d")
