"""The coach under Vegas, where it plays for money, and under Windows, where it minds the points."""

import re
from statistics import fmean

import pytest

from porch_widget import Deal, Game, Rules, coach, judge
from porch_widget.advice.coaching import CoachReason, playouts
from porch_widget.advice.coaching.weights import weights_for
from porch_widget.advice.costs import points_lost
from porch_widget.advice.prospects import money
from porch_widget.course import takings
from porch_widget.klondike.scoring import USUAL_VEGAS
from tests.advice.coaching.support import FEW, coached_game, follow_coach, needs_compiled
from tests.support import position

EVERY_VEGAS = [Rules(draw, passes, "vegas") for draw in (1, 3) for passes in (None, 3, 1)]


def lost_game(scoring):
    """Nothing can leave a column, but three clubs can go home from the stock."""
    columns = "| 5S", "| 7C", "| 7S", "| 9C", "| 9S", "| JC", "| JS"
    return Game.from_position(position(*columns, stock="AC 2C 3C", rules=Rules(1, 1, scoring)))


def test_it_cashes_what_it_can_of_a_lost_game_and_says_so_in_dollars():
    game = lost_game("vegas")
    advice = coach(game, FEW)
    assert "$" in advice.text and "%" not in advice.text
    assert follow_coach(game).score == -37
    assert coach(game, FEW).text == "I see nothing more to cash: the game ends at −$37."


@needs_compiled
@pytest.mark.parametrize("rules", EVERY_VEGAS, ids=str)
def test_it_never_circles_and_leaves_no_card_at_hand_that_would_pay(rules):
    for number in range(1, 13):
        game = coached_game(number, rules)
        assert not any(move.is_home for move in game.legal_moves()), game.record
        assert game.won or coach(game, FEW).reason is CoachReason.NOTHING_HELPS


@needs_compiled
@pytest.mark.parametrize("rules", USUAL_VEGAS, ids=str)
def test_its_playouts_for_money_take_more_than_those_that_are_tuned_to_win(rules):
    to_win = weights_for(Rules(rules.draw, rules.passes))
    ours, other = (playouts.new_player(one, rules) for one in (weights_for(rules), to_win))
    gains = []
    for number in range(1, 401):
        table = playouts.table_of(Game(Deal.numbered(number), rules).memory)
        homes = []
        for player in (ours, other):
            player.sit_at(table)
            homes.append(fmean(player.cards_home(playouts.STAY, guess) for guess in range(100)))
        gains.append(5 * (homes[0] - homes[1]))
    assert takings(gains).low > 0


@needs_compiled
@pytest.mark.parametrize("rules", USUAL_VEGAS, ids=str)
def test_the_score_that_it_names_is_its_plans_and_one_that_can_be_had(rules):
    game = Game(Deal.numbered(11), rules)
    while (advice := coach(game, FEW)).move:
        own = advice.choices[0].dollars
        assert game.score - 5 <= own <= 208 + 1e-9
        assert "%" not in advice.text
        assert re.findall(r"Expect to end at about (\S+?)[.,]", advice.text) in ([], [money(own)])
        for move in advice.plan:
            game.play(move)


def test_without_vegas_there_are_no_dollars():
    assert {choice.dollars for choice in coach(Game(Deal.numbered(9)), FEW).choices} == {None}


@needs_compiled
def test_under_windows_it_takes_the_cheaper_of_two_equal_ways():
    """Wherever scoring changes its plan, the new one loses fewer points and is as likely to win."""
    windows, savings = Rules(1, None, "windows"), []
    for number in range(1, 5):
        plain, scored = Game(Deal.numbered(number)), Game(Deal.numbered(number), windows)
        while usual := coach(plain, 96).plan:
            cheap = coach(scored, 96).plan
            if cheap[-1] is not usual[-1] and len(usual) > 1:
                savings.append(points_lost(scored.view, usual) - points_lost(scored.view, cheap))
                assert len(cheap) > 1 or judge(plain, cheap[0]).outcome != "wrong"
            for move in usual:
                plain.play(move)
                scored.play(move)
    assert min(savings) >= 0 and max(savings) == 100
