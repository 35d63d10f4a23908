import json
import shutil

import pytest

from porch_widget.cli import main
from porch_widget.hosting.lesson_check import checked_lessons
from porch_widget.hosting.lessons import lesson_of
from porch_widget.hosting.notebook_files import read_notebook
from porch_widget.hosting.site import trial_runs as on_the_site
from porch_widget.hosting.site.runtime import find_pyodide
from porch_widget.hosting.voila import trial_runs as under_voila
from tests.hosting.faulty_lessons import faulty_lesson, sound_lesson
from tests.site_folder import write_lesson

IN_EVERY_HOST = [
    r"cell 1 (# Week 2): The formula $\nosuch{1}$ cannot be drawn: \nosuch is not known.",
    "cell 1 (# Week 2): The picture gone.png is not found.",
    "cell 1 (# Week 2): It links to class.csv, which is not published",
    "cell 5 (open('class.csv')): It fails with FileNotFoundError",
    "cell 6 (slow()): It is tagged stored, but has no output.",
    "cell 8 (object()): It shows only the text <object",
    "name 'slow' is not defined. A cell tagged stored or notebook-only is not run",
    '"Unseen?" is made but never shown',
    "cell 10 (from IPython.display import Markdown): Python has changed a backslash",
    "another lesson has an exercise named home",
]


def assert_told(faults, expected):
    assert [words for words in expected if not any(words in fault for fault in faults)] == []
    assert len(faults) == len(expected) and all("week-2.ipynb" in fault for fault in faults)


@pytest.mark.slow
def test_porch_site_names_each_broken_cell_and_keeps_pictures_through_an_update(tmp_path, capsys):
    (own := tmp_path / "own").mkdir()
    site, page = tmp_path / "site", tmp_path / "site" / "lessons" / "week-1" / "index.html"
    lessons = [f"--lesson={make(own)}" for make in (sound_lesson, faulty_lesson)]
    assert main(["site", str(site), *lessons]) == 0
    only_here = [
        "cell 3 (chart = plots.bar()): It needs not_installed, which the site does not have.",
        "cell 4 (import ipywidgets): It needs ipywidgets.RadioButtons",
    ]
    assert_told(capsys.readouterr().err.splitlines(), IN_EVERY_HOST + only_here)
    before = page.read_text("utf-8").partition('\n<p class="site-onward"')[0]
    shutil.rmtree(own)
    assert main(["site", str(site), "--remove-lesson=week-2"]) == 0
    assert capsys.readouterr().err == ""
    assert page.read_text("utf-8").startswith(before) and before.count("data:image/png") == 2


def test_porch_serve_names_each_broken_cell(tmp_path):
    def run(_lesson, notebook):
        return under_voila.trial_run(tmp_path, notebook)

    (lesson,), faults = checked_lessons([lesson_of(faulty_lesson(tmp_path))], run)
    only_here = [
        "cell 2 (import not_installed as plots): It fails with ModuleNotFoundError",
        "cell 3 (chart = plots.bar()): It fails with NameError",
    ]
    assert_told(faults, IN_EVERY_HOST + only_here)
    assert lesson.exercises[1:] == ("home",)


@pytest.mark.slow
def test_a_cell_that_never_ends_is_named(tmp_path, monkeypatch):
    notebook = read_notebook(write_lesson(tmp_path / "a.ipynb", "x = 1", "while x: pass", "2"))
    for module in (on_the_site, under_voila):
        monkeypatch.setattr(module, "MOST_SECONDS", 8)
    for trial in (
        on_the_site.trial_run(find_pyodide(), notebook, print),
        under_voila.trial_run(tmp_path, notebook),
    ):
        first, second = (cell.fault for cell in trial.cells)
        assert first is None and "still running" in second


def test_only_the_pictures_that_a_student_is_shown_are_taken_in(tmp_path):
    path = sound_lesson(tmp_path)
    for name in ("answers.png", "marks.csv"):
        (tmp_path / name).write_bytes(b"private")
    notebook = json.loads(path.read_bytes())
    notebook["cells"][1]["source"] = "open('marks.csv')"
    notebook["cells"][-1]["source"] = "Image('answers.png')"
    hidden = {"tags": ["notebook-only"]}
    notebook["cells"].append(
        {"cell_type": "markdown", "metadata": hidden, "source": "![](answers.png)"}
    )
    path.write_text(json.dumps(notebook))
    assert "cHJpdmF0ZQ" not in json.dumps(read_notebook(path))


def test_pictures_count_towards_a_lessons_size(tmp_path):
    path = sound_lesson(tmp_path)
    (tmp_path / "fan.png").write_bytes(bytes(21 * 2**20))
    with pytest.raises(ValueError, match="too big for a lesson"):
        read_notebook(path)


@pytest.mark.parametrize(
    "summary",
    [
        "Mr. Lee sets this.",
        "Dr. J. Smith and Mrs. Oh ask: is 0.5 enough?",
        "Draw 1 vs. Draw 3, e.g. Vegas, is hard!",
        "With no full stop",
    ],
)
def test_a_summary_is_a_whole_sentence(tmp_path, summary):
    more = " Then another." * (summary[-1] in ".?!")
    lesson = lesson_of(write_lesson(tmp_path / "a.ipynb", f"# T\n\n{summary}{more}\n\nAnd on."))
    assert lesson.summary == summary
