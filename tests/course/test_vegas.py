"""What lesson 10 says of its stored outputs, and the interval that it teaches with."""

import random
import re
import subprocess
import sys

import pytest

from porch_widget.course import takings
from tests.course.notebooks import TUTORIALS, output, prose


def figures(code):
    """The mean, low and high of each line that a cell printed."""
    lines = output("10", code).replace("−", "-").replace("$", "").splitlines()
    return [[float(one) for one in re.findall(r"[-+]\d+\.\d\d", line)] for line in lines]


def test_the_hint_is_behind_in_over_three_games_of_four():
    assert int(re.search(r"'behind': (\d+)", output("10", "Counter("))[1]) > 750


def test_the_whole_sample_only_just_leaves_out_zero_and_the_third_evening_misses_it():
    ((mean, low, high),) = figures("takings(scores)")
    assert 0 < low < 1 and round(high) == 10
    evenings = figures("first : first + 20")
    assert evenings[2][2] < 0 < mean
    assert min(evenings, key=lambda one: one[2] - one[1]) is evenings[2]


def test_its_table_has_the_manuals_figures():
    manual = (TUTORIALS.parent / "docs" / "figures.md").read_text(encoding="utf-8")
    for name in ("the coach", "Bill's Solitaire Tester"):
        cells = re.search(rf"(?m)^\| {name}[^|]*(\|.*)", prose("10"))[1]
        assert f"| {name} {cells}" in manual


@pytest.mark.slow
def test_the_lesson_gives_its_stored_outputs():
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", TUTORIALS / "10-vegas.ipynb"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_an_interval_holds_the_true_mean_about_19_times_in_20():
    lot = random.Random(1)
    samples = [takings(lot.choices([208, -22], [1, 9], k=500)) for _ in range(400)]
    assert sum(one.low <= 1 <= one.high for one in samples) / 400 == pytest.approx(0.95, abs=0.03)


def test_one_score_has_no_interval():
    with pytest.raises(ValueError, match="at least two scores, not 1"):
        takings([208])
