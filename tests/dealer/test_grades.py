import random

import pytest

from porch_widget.advice import hint
from porch_widget.dealer import grades
from porch_widget.dealer.grades import GRADES, grade_of, graded_deal
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver import solve, verdict_of


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
@pytest.mark.parametrize("grade", GRADES)
def test_a_graded_deal_can_be_won_and_the_hint_gets_as_far_as_its_grade_says(grade, rules):
    deal = graded_deal(grade, rules, random.Random(1))
    assert deal == Deal.numbered(deal.number)
    assert grade_of(deal, rules) == grade

    hinted = Game(deal, rules)
    while move := hint(hinted.view).move:
        hinted.play(move)
    turned_up = 21 - sum(hinted.view.face_down)
    assert (hinted.won, turned_up >= 14) == (grade == "gentle", grade != "hard")

    if not hinted.won:
        solved = Game(deal, rules)
        for move in solve(solved.position, shorten=False).moves:
            solved.play(move)
        assert solved.won


def test_one_seed_gives_one_deal_and_another_seed_another():
    first, again, other = (graded_deal("gentle", Rules(), random.Random(n)) for n in (5, 5, 6))
    assert first == again != other


def test_a_lost_deal_has_no_grade():
    rules = Rules(draw=3, passes=1)
    deals = map(Deal.numbered, range(1, 100))
    lost = next(deal for deal in deals if verdict_of(deal.position(rules), 1000) == "lost")
    assert grade_of(lost, rules) is None


def test_an_unknown_grade_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="'gentle', 'tricky' or 'hard', not 'easy'"):
        graded_deal("easy")


def test_under_the_rarely_won_rules_each_grade_has_many_deals_whatever_the_scoring():
    rules, rng = Rules(draw=3, passes=1, scoring="vegas"), random.Random(2)
    for grade in GRADES:
        assert len({graded_deal(grade, rules, rng) for _ in range(8)}) > 5


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
@pytest.mark.parametrize("grade", GRADES)
def test_when_shuffling_fails_the_first_deal_from_the_shortlist_has_the_grade(
    grade, rules, monkeypatch
):
    monkeypatch.setattr(grades, "_SHUFFLES", 0)
    first = next(grades._candidates(grade, rules, random.Random(3)))
    assert graded_deal(grade, rules, random.Random(3)) == first
