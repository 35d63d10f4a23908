"""A review tells the story of a game: its moments, its cliffs, and one verdict with the judge."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from porch_widget import Rules, judge, read_game, review
from porch_widget.analysis.effort import FULL
from porch_widget.analysis.marks import is_cliff
from porch_widget.analysis.review import review_steps
from porch_widget.experiments import play
from porch_widget.klondike.scoring import USUAL_VEGAS
from porch_widget.solver.steps import run_to_end
from tests.advice.coaching.support import needs_compiled

pytestmark = needs_compiled

FALLS_TO_NOTHING = (
    "porch1-203-d1-u0-mX7J7O6i10A0000V700R3000NOP0QR0u100x50d2C2b200000ab00W50f4000r4z2Y2e3v2h2G2L"
    "50D300g100000s1Z3000y30000000k3-5ac08366"
)
TURNS_PAST_A_GAP_THRICE = (
    "porch1-11-d3-u0-mS2N00000l60AI100F3R3T5E2n0000x6W6v6y7oM3H6000000000d20000000U1t1G200000f2000"
    "000000-775c79f9"
)
LOSES_BY_A_LEVEL_MOVE = (
    "porch1-5-d1p1v-u0-mh2t2U3I7J3g100Y50000000G700a000noH4pA00000000N0x5j5s1k7qM3V6Of2-0157b882"
)


@cache
def reviews():
    every = (Rules(1), Rules(3), *USUAL_VEGAS)
    games = [play(who, n, rules) for rules in every for who in ("simple", "hint") for n in (12, 14)]
    return [review(game) for game in games]


def test_every_cliff_in_the_chart_has_a_mark_and_a_word():
    cliffs = 0
    for found in reviews():
        told = {one.index: one for one in (*found.moments, *found.lesser_moments)}
        for index, (before, after) in enumerate(pairwise(found.prospects)):
            if is_cliff(before, after):
                cliffs += 1
                assert told[index].text
    assert cliffs > 20


def test_it_leads_with_at_most_three_moments_among_them_the_worst_move_and_the_best():
    natures = set()
    for found in reviews():
        assert len(found.moments) == min(3, len(found.moments) + len(found.lesser_moments))
        assert sorted(found.moments, key=lambda one: one.index) == list(found.moments)
        leading = {one.nature for one in found.moments}
        assert {one.nature for one in found.lesser_moments} & {"mistake", "good move"} <= leading
        natures |= leading
    assert natures >= {"mistake", "good move", "bad luck", "good luck"}


def test_a_move_that_is_praised_is_right_to_the_judge_and_a_costly_one_is_not():
    for found in reviews():
        for one in (*found.findings, *found.marks):
            judged = judge(found.game.after(one.index), one.move)
            if one.nature == "good move":
                assert judged.accepted
            elif one.nature == "mistake" and one.chances_lost >= 0.08:
                assert not judged.accepted


def test_a_game_that_is_longer_than_its_chart_has_its_good_moves_too():
    def good_moves(found):
        return {one.index for one in found.marks if one.nature == "good move"}

    whole = max(reviews(), key=lambda found: len(good_moves(found)))
    effort = replace(FULL, chart_points=whole.game.move_count)
    assert good_moves(run_to_end(review_steps(whole.game, effort))) & good_moves(whole)


def test_a_card_that_ends_the_chances_is_bad_luck_and_the_later_loss_was_of_a_long_shot():
    by_move = {one.index + 1: one for one in review(read_game(FALLS_TO_NOTHING)).moments}
    assert by_move[55].nature == "bad luck" and "showed 3♠" in by_move[55].text
    assert by_move[55].text.endswith("You could not have known.")
    assert "only a long shot was left" in by_move[66].text


def test_the_line_that_is_offered_wins_and_begins_with_the_better_move():
    losses = [(found.game, one) for found in reviews() for one in found.findings if one.line]
    assert {one.nature for _, one in losses} == {"mistake", "bad luck"}
    for whole, finding in losses:
        game = whole.after(finding.index)
        assert finding.better in (None, finding.line[0])
        for move in finding.line:
            game.play(move)
        assert game.won


def test_a_losing_move_that_the_judge_finds_as_good_is_bad_luck():
    game = read_game(LOSES_BY_A_LEVEL_MOVE)
    finding = review(game).findings[0]
    assert judge(game.after(finding.index), finding.move).accepted
    assert (finding.cost, finding.nature) == ("game", "bad luck")


def test_of_a_chance_that_is_missed_several_times_the_costly_miss_is_told():
    found = review(read_game(TURNS_PAST_A_GAP_THRICE))
    assert 56 in [one.index for one in found.moments if one.nature == "mistake"]


def test_the_figure_for_skill_leaves_luck_out():
    lost = next(game for n in range(1, 20) if not (game := play("coach", n, Rules(3))).won)
    careless = play("simple", 12, Rules())
    assert review(lost).skill == "Luck aside, your moves gave away next to nothing."
    assert review(careless).given_away > 0.3


@pytest.mark.parametrize("rules", USUAL_VEGAS, ids=str)
def test_under_vegas_it_goes_by_dollars(rules):
    texts = [str(found) for found in reviews() if found.game.rules == rules]
    assert all("Score to expect: " in text and "%" not in text for text in texts)
    assert any("cut the score to expect" in text for text in texts)
