import pytest

from porch_widget import Deal, Game, Move, Rules, solve
from porch_widget.advice import hinted_move
from porch_widget.advice.mistakes import MistakeKind, spot_mistake
from porch_widget.classroom import pick_deals
from porch_widget.classroom.deals import THEMES, is_mendable, lapse_in
from porch_widget.dealer.grades import grade_of
from porch_widget.experiments import play
from porch_widget.puzzles import Theme
from tests.support import position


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


def test_the_themes_are_the_puzzles_themes():
    assert list(THEMES) == list(Theme)


@pytest.mark.parametrize(
    "theme",
    [
        pytest.param(t, marks=() if t in ("columns-first", "idle-shift") else pytest.mark.slow)
        for t in Theme
    ],
)
def test_the_hint_wins_a_themed_deal_and_one_such_lapse_costs_it(theme):
    rules = Rules(draw=3 if theme == "stock-order" else 1)
    (number,) = pick_deals(1, theme=theme, rules=rules, seed=1)
    won, game = play("hint", number, rules), lapse_in(Deal.numbered(number), theme, rules)
    *before, lapse = game.moves
    assert won.won
    assert won.moves[: len(before)] == before
    if theme in list(MistakeKind):
        assert spot_mistake(won.after(len(before)).memory, lapse).kind == theme
    while move := hinted_move(game.view):
        game.play(move)
    assert not game.won or is_mendable(theme, rules)


@pytest.mark.parametrize(
    ("theme", "table", "sound", "lapse"),
    [
        (
            "dig-deep",
            position("8S", "|KS", "|KH", "|KC", "|7D", "|7H", home="5C 5D 5H 5S"),
            "7D-1",
            "7H-1",
        ),
        ("columns-first", position("8S", "| 7H", "|KS", "|KH", "|KC", waste="7D"), "7H-1", "7D-1"),
        ("even-foundations", position("5H", "|KS", "|KH", "|KC", "|KD", home="4H"), "d", "5H-f"),
        ("right-king", position("", "|QH", "|KS", "|KH", "|KC"), "KS-1", "KH-1"),
    ],
)
def test_each_habits_lapse_is_told_from_keeping_it(theme, table, sound, lapse):
    memory = Game.from_position(table).memory
    assert THEMES[theme](memory, Move(sound), Move(lapse))
    assert not THEMES[theme](memory, Move(sound), Move.TURN)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": 0}, "count must be from 1 to 100"),
        ({"theme": "luck"}, "theme must be 'dig-deep'"),
        ({"grade": "easy"}, "gentle"),
        ({"theme": "stock-order"}, "only in Draw 3"),
        ({"theme": "dig-deep", "grade": "hard"}, "not both"),
    ],
)
def test_a_bad_request_is_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        pick_deals(**options)
