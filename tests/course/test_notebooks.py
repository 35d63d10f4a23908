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
from porch_widget.trainer.lessons import LIST, course, course_exercises
from scripts.refresh_tutorials import list_of_exercises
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
            if re.match("<(Table|Replay|Review|Puzzle|Task)", plain):
                assert "<img" in "".join(shown["data"]["text/html"])


@pytest.mark.parametrize("name", LESSONS)
def test_a_served_lesson_runs_without_its_stored_cells(name):
    known = set(dir(builtins))
    for cell in code_cells(name):
        if "stored" not in cell["metadata"].get("tags", ()):
            needed, bound = names_in(cell)
            assert needed <= known
            known |= bound


def test_the_package_lists_the_exercises_that_the_lessons_set():
    assert LIST.read_text(encoding="utf-8") == list_of_exercises(), "run refresh_tutorials.py"
    assert len(course_exercises()) == sum(len(lesson.exercises) for lesson in course().values())


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_keeps_its_answers_folded_and_sets_questions_in_one_way(name):
    for cell in code_cells(name):
        if re.search(r"\b(Task|Question)\(", "".join(cell["source"])):
            assert cell["metadata"]["jupyter"]["source_hidden"]
    assert "<b>Right" not in prose(name)


def imported_by(name):
    trees = map(ast.parse, sources(name, "code"))
    imports = (one for tree in trees for one in tree.body if isinstance(one, ast.ImportFrom))
    return {alias.name for one in imports if "porch" in one.module for alias in one.names}


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_uses_only_what_the_manual_gives_a_teacher(name):
    page = "lessons.md" if name == "11-odds.ipynb" else "python.md"
    manual = (TUTORIALS.parent / "docs" / page).read_text(encoding="utf-8")
    assert [one for one in imported_by(name) if not re.search(rf"[`.]{one}\b", manual)] == []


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
