import ast
import builtins
import json
import os
import re
import subprocess
import sys
from itertools import pairwise

import pytest

from porch_widget.course import check
from porch_widget.course.exercises import decisions, tasks
from tests.course.notebooks import LESSONS, NOTEBOOKS, TUTORIALS, prose, read, sources


def code_cells(name):
    return [cell for cell in read(name)["cells"] if cell["cell_type"] == "code"]


def names_in(cell):
    """The names that a cell reads without setting, and those that it sets."""
    read_names, bound = set(), set()
    for node in ast.walk(ast.parse("".join(cell["source"]))):
        if isinstance(node, ast.Name):
            (read_names if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.alias):
            bound.add(node.name)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
    return read_names - bound, bound


def test_the_lessons_are_numbered_from_1_and_each_leads_to_the_next():
    assert [int(name.split("-")[0]) for name in LESSONS] == list(range(1, len(LESSONS) + 1))
    for lesson, following in pairwise(LESSONS):
        assert f"]({following})" in sources(lesson, "markdown")[-1]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_link_leads_to_a_notebook_beside_it(name):
    targets = re.findall(r"\]\((?!https:)([^)]+)\)", prose(name))
    assert [target for target in targets if not (TUTORIALS / target).is_file()] == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_committed_notebook_has_pictures_and_no_dead_widgets(name):
    text = json.dumps(read(name))
    assert "jupyter.widget" not in text
    assert "data:image/svg+xml" in text
    for cell in code_cells(name):
        assert cell["execution_count"]
        for shown in cell["outputs"]:
            assert shown["output_type"] != "error" and shown.get("name") != "stderr"
            plain = "".join(shown.get("data", {}).get("text/plain", ""))
            if re.match("<(Table|Replay|Review|Puzzle|Drill)", plain):
                assert "<img" in "".join(shown["data"]["text/html"])


@pytest.mark.parametrize("name", LESSONS)
def test_a_served_lesson_runs_without_its_stored_cells(name):
    known = set(dir(builtins))
    for cell in code_cells(name):
        if "stored" not in cell["metadata"].get("tags", ()):
            needed, bound = names_in(cell)
            assert needed <= known
            known |= bound


def test_every_exercise_is_set_by_some_lesson():
    code = "".join("".join(sources(name, "code")) for name in LESSONS)
    assert set(re.findall(r'exercise\("(.+?)"\)', code)) == {*tasks(), *decisions()}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_each_question_has_one_right_answer(name):
    for choices in re.findall(r"(?:<details><summary>.*</details>\n?)+", prose(name)):
        assert choices.count("<b>Right") == 1


def test_the_rules_to_write_fail_as_given_and_pass_with_the_printed_answers():
    space = {}
    for source in sources("6", "code"):
        if source.startswith(("from ", "def ")):
            exec(source.partition("\ncheck(")[0], space)
    answers = re.findall(r"```python\n(def (\w+).*?)```", prose("6"), re.DOTALL)
    assert len(answers) == 2
    for source, name in answers:
        assert not check(space[name]).right
        exec(source, space)
        assert check(space[name]).right


def test_each_lesson_plan_takes_45_minutes():
    plans = prose("teachers").split("## Plan ")[1:]
    minutes = [sum(map(int, re.findall(r"^\| (\d+) \|", plan, re.MULTILINE))) for plan in plans]
    assert minutes == [45, 45, 45]


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_where_nothing_is_compiled(name, tmp_path):
    command = [sys.executable, "-m", "jupyter", "execute", "--timeout=600", TUTORIALS / name]
    environment = {**os.environ, "PORCH_UNCOMPILED": "1"}
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
