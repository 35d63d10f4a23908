import pytest

from porch_widget import Deal, Rules, solve
from porch_widget.advice import hinted_move
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.classroom import pick_deals
from porch_widget.classroom.deals import game_with_lapse
from porch_widget.dealer.grades import grade_of
from porch_widget.experiments import play
from porch_widget.puzzles import Theme


def test_picked_deals_differ_can_be_won_and_come_again_with_their_seed():
    rules = Rules(draw=3)
    numbers = pick_deals(3, rules=rules, seed=1)
    assert len(set(numbers)) == 3
    assert {solve(Deal.numbered(n).position(rules)).verdict for n in numbers} == {"winnable"}
    assert numbers == pick_deals(3, rules=rules, seed=1) != pick_deals(3, rules=rules, seed=2)


@pytest.mark.parametrize("grade", ["gentle", "tricky"])
def test_deals_picked_by_grade_have_it(grade):
    (number,) = pick_deals(1, grade=grade, seed=1)
    assert grade_of(Deal.numbered(number), Rules()) == grade


@pytest.mark.parametrize(
    "theme",
    [
        pytest.param(t, marks=() if t in ("columns-first", "idle-shift") else pytest.mark.slow)
        for t in Theme
    ],
)
def test_the_hint_wins_a_themed_deal_and_one_such_lapse_costs_it_unless_it_can_be_mended(theme):
    rules = Rules(draw=3 if theme == "stock-order" else 1)
    (number,) = pick_deals(1, theme=theme, rules=rules, seed=1)
    won, game = play("hint", number, rules), game_with_lapse(Deal.numbered(number), theme, rules)
    *before, lapse = game.moves
    assert won.won
    assert won.moves[: len(before)] == before
    assert spot_mistake(won.after(len(before)).memory, lapse).kind == theme
    while move := hinted_move(game.view):
        game.play(move)
    assert game.won == (theme in ("idle-shift", "early-turn", "rushed-home", "no-room"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": 0}, "count must be from 1 to 100"),
        ({"theme": "luck"}, "theme must be 'dig-deep'"),
        ({"grade": "easy"}, "gentle"),
        ({"theme": "stock-order"}, "no theme in Draw 1.*draw=3"),
        ({"theme": "needless-waste", "rules": Rules(draw=3)}, "no theme in Draw 3.*draw=1"),
        ({"theme": "dig-deep", "grade": "hard"}, "not both"),
    ],
)
def test_a_bad_request_is_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        pick_deals(**options)
