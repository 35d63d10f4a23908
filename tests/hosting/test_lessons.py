import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from porch_widget.hosting.lessons import Lesson, lessons_in, prepare
from porch_widget.hosting.tutorials import shipped_folder

LINKS = "[On](2-draws.ipynb#Passes), [answers](teachers.ipynb), [far](https://example.org/a.ipynb)."


@pytest.fixture
def folder(tmp_path):
    output = new_output("stream", text="82%")
    cells = [
        new_markdown_cell("# The rules\n\nHow a **game**\nis [dealt](2-draws.ipynb). And more."),
        new_markdown_cell(LINKS),
        new_code_cell("quick()"),
        new_code_cell("slow()", metadata={"tags": ["stored"]}, outputs=[output]),
        new_markdown_cell("See the Run menu.", metadata={"tags": ["notebook-only"]}),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "1-rules.ipynb")
    for name in ("2-draws", "teachers", "play"):
        nbformat.write(new_notebook(), tmp_path / f"{name}.ipynb")
    return tmp_path


@pytest.fixture
def prepared(folder):
    notebook = nbformat.read(folder / "1-rules.ipynb", 4)
    prepare(notebook, "1-rules", lessons_in(folder))
    return notebook


def test_the_course_is_the_numbered_notebooks_with_their_opening_words(folder):
    assert lessons_in(folder) == [
        Lesson("1-rules", "The rules", "How a game is dealt."),
        Lesson("2-draws", "2-draws", ""),
    ]


def test_links_lead_to_served_lessons_and_never_to_a_missing_page(prepared):
    links = "[On](2-draws#Passes), answers, [far](https://example.org/a.ipynb)."
    assert prepared.cells[1].source == links
    assert prepared.metadata.lesson.next.name == "2-draws"


def test_a_stored_cell_is_not_run_and_keeps_its_output(prepared):
    quick, slow = prepared.cells[2:]
    assert (quick.source, slow.source) == ("quick()", "")
    assert (slow.metadata.code, slow.metadata.stored[0].text) == ("slow()", "82%")


def test_a_cell_that_holds_only_in_a_notebook_is_left_out(prepared):
    assert "Run menu" not in str(prepared.cells)


@pytest.mark.parametrize("lesson", lessons_in(shipped_folder()), ids=lambda lesson: lesson.name)
def test_no_served_lesson_tells_a_visitor_to_run_a_cell(lesson):
    notebook = nbformat.read(shipped_folder() / f"{lesson.name}.ipynb", 4)
    prepare(notebook, lesson.name, [lesson])
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.findall(r"(?i)run\s+all|run\W+menu|run\s+th\w+\s+cell|cell\s+has\s+run", prose)
