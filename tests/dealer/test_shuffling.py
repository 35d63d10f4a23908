import random

import pytest

from porch_widget.dealer import any_deal, winnable_deal
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver import COMPILED, solve, verdict_of
from porch_widget.solver.dealing import dealing_budget


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_winnable_deal_can_be_won_under_the_rules_in_force(rules):
    chance = random.Random(1)
    for _ in range(3):
        game = Game(Deal.numbered(winnable_deal(rules, chance).number), rules)
        for move in solve(game.position, shorten=False).moves:
            game.play(move)
        assert game.won


def test_a_seed_repeats_its_deals_and_no_seed_does_not():
    assert winnable_deal(rng=random.Random(5)) == winnable_deal(rng=random.Random(5))
    assert len({any_deal() for _ in range(5)}) == 5


def test_any_deal_includes_lost_ones():
    chance = random.Random(1)
    assert "lost" in {verdict_of(any_deal(chance).position(), 200) for _ in range(60)}


@pytest.mark.skipif(not COMPILED, reason="the promise is for the compiled solver")
@pytest.mark.parametrize("rules", [Rules(1), Rules(3)], ids=str)
def test_nine_in_ten_of_the_winnable_shuffles_get_through(rules):
    starts = [Deal.numbered(number).position(rules) for number in range(1, 301)]
    verdicts = [verdict_of(start, dealing_budget(rules)) for start in starts]
    assert verdicts.count("winnable") >= 0.9 * (len(starts) - verdicts.count("lost"))


def test_a_number_in_place_of_a_generator_is_refused_with_the_cause():
    with pytest.raises(TypeError, match=r"rng must be a random\.Random.*Deal\.numbered"):
        any_deal(5)
