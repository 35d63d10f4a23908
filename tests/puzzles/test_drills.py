import datetime
import random

import pytest

from porch_widget import Rules
from porch_widget.puzzles import puzzles
from porch_widget.puzzles.drills import STORED, Drill, drills
from porch_widget.puzzles.library import daily_puzzle
from porch_widget.trainer.practice import Practice
from porch_widget.trainer.puzzle_session import next_drill
from porch_widget.trainer.tallies import THEMES
from scripts.mine_drills import answer_to, is_borne_out

NAMED = [(theme, draw) for draw in (1, 3) for theme in THEMES if theme.habit.applies(Rules(draw))]
ALL = [drill for theme, draw in NAMED for drill in drills(theme, draw)]


@pytest.mark.parametrize(("theme", "draw"), NAMED)
def test_every_habit_that_can_be_named_has_100_exercises_and_30_easy_ones(theme, draw):
    if given := drills(theme, draw):
        different, easy = {one.record for one in given}, [one for one in given if one.is_easy]
        assert sum(one.is_sound for one in given) == len(given) / 2
    else:
        different, easy = puzzles(theme, draw), puzzles(theme, draw, "easy")
    assert len(different) >= 100 and len(easy) >= 30


def test_every_drill_has_the_habits_answer_and_a_reason():
    lines = STORED.read_text(encoding="ascii").splitlines()[1:]
    assert sorted(lines) == sorted(map(str, ALL)) and Drill.read(lines[0]) in ALL
    assert len({drill.name for drill in ALL}) == len(ALL)
    for drill in ALL:
        assert answer_to(drill.shown, drill.move, drill.theme) is drill.is_sound, drill.name
        assert drill.reason()[0].endswith("."), drill.name


@pytest.mark.parametrize("size", [20, pytest.param(len(ALL), marks=pytest.mark.lengthy)])
def test_the_judge_agrees_with_the_drills(size):
    assert [one.name for one in random.Random(1).sample(ALL, size) if not is_borne_out(one)] == []


def test_easy_drills_come_first_and_none_twice_before_all_have_come():
    given, practice, lot, order = (
        drills(ALL[0].theme, ALL[0].draw),
        Practice(),
        random.Random(1),
        [],
    )
    for _ in given:
        order.append(drill := next_drill(given, practice, lot))
        practice.add(drill.name, drill.theme, None, True)
    assert set(order) == set(given)
    assert all(drill.is_easy for drill in order[:20])
    assert (practice.rating, practice.tried) == (Practice().rating, 0)


def test_a_days_puzzle_is_the_same_for_everyone_and_changes_with_the_day():
    days = [datetime.date(2027, 1, day) for day in range(1, 15)]
    chosen = [daily_puzzle(day).name for day in days]
    assert chosen == [daily_puzzle(day).name for day in days] and len(set(chosen)) > 10
