import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from porch_widget.hosting.course import Lesson, lessons_in, prepare

LINKS = "[On](2-draws.ipynb#Passes), [answers](teachers.ipynb), [far](https://example.org/a.ipynb)."


@pytest.fixture
def folder(tmp_path):
    output = new_output("stream", text="82%")
    cells = [
        new_markdown_cell("# The rules\n\nHow a **game**\nis [dealt](2-draws.ipynb). And more."),
        new_markdown_cell(LINKS),
        new_code_cell("quick()"),
        new_code_cell("slow()", metadata={"tags": ["stored"]}, outputs=[output]),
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
    assert (slow.metadata.stored.source, slow.metadata.stored.outputs[0].text) == ("slow()", "82%")
