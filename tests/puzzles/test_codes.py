import random
import re
from urllib.parse import quote

import pytest

from porch_widget.klondike import Unreadable
from porch_widget.puzzles import make_puzzle, puzzle
from porch_widget.puzzles.listing import write_code
from tests.widgets.study import LAST_CARD

STORED = puzzle("dig-deep-1")
RELEASED_CODE = (
    "p2_eNo1jEELgkAQhf_Lnh14o9OW3ooOUVF5iSg6pLuphSmCEP36ZokOM9_73sBcjGsqct73xCYy3VPXv9EYurpxzr8"
    "0pGnQ6tZ6Rd8NZc0UM8gxjaAW2O2BEwMbCxwA5MDDYis48xxrPRx1gHey-AhNynuRWEz1V74kCVj9oJaJREGzeGauX"
    "w4xKUg"
)


@pytest.fixture(scope="module")
def teachers():
    return make_puzzle(LAST_CARD, "QH-3", "KS-4", question="Wohin, <Zoë>?", explanation="♥!")


def test_a_stored_puzzles_code_is_its_name():
    assert STORED.code == "dig-deep-1"


def test_a_teachers_puzzle_goes_through_a_link_whole(teachers):
    assert quote(teachers.code, safe="") == teachers.code and len(teachers.code) < 800
    opened = puzzle(f" {teachers.code}\n")
    for part in ("position", "plan", "tempting", "question", "why_right", "why_wrong", "rating"):
        assert getattr(opened, part) == getattr(teachers, part)
    assert opened.answer_line == teachers.answer_line and opened.code == teachers.code


def test_a_code_of_format_2_still_opens():
    opened = puzzle(RELEASED_CODE)
    assert (opened.position, opened.answer) == (STORED.position, STORED.answer)


def test_a_code_that_is_cut_short_or_mistyped_is_refused(teachers):
    code, lot = teachers.code, random.Random(1)
    for place in lot.sample(range(3, len(code) - 2), 30):
        other = "A" if code[place] != "A" else "B"
        for damaged in (code[:place], code[:place] + other + code[place + 1 :]):
            with pytest.raises(Unreadable, match="cut short or damaged"):
                puzzle(damaged)


@pytest.mark.parametrize(
    "changes",
    [
        *({"plan": "KS-f"}, {"plan": ""}, {"plan": "QD-4,d"}, {"tempting": "QD-4"}),
        *({"theme": "luck"}, {"rating": "9"}, {"cost": "money"}, {"draw": "3"}),
        *({"record": "porch1-"}, {"chances": "QD-4"}, {"chances": "d:50"}),
    ],
    ids=str,
)
def test_a_code_whose_parts_do_not_fit_is_refused(changes):
    with pytest.raises(Unreadable, match="damaged"):
        puzzle(write_code(STORED.listing._replace(**changes), None))


@pytest.mark.parametrize(
    ("code", "words"), [("p3_abc", "newer release"), ("p2_" + "a" * 4000, "over 4,000")]
)
def test_a_code_that_is_too_new_or_too_long_says_so(code, words):
    with pytest.raises(Unreadable, match=words):
        puzzle(code)


def test_words_too_long_for_a_link_are_refused_when_the_code_is_made():
    with pytest.raises(ValueError, match=re.escape("Shorten its words")):
        _ = make_puzzle(LAST_CARD, "QH-3", "KS-4", question="?" * 30_000).code
