"""A statistics teacher's notebooks: one that is sound, and one with a fault in most cells."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import porch_widget.hosting.site

PICTURE = Path(porch_widget.hosting.site.__file__).parent / "pages" / "icon-192.png"
ODDS = r"""Question(
    r"What is $\frac{6}{45}$ as a percentage?", answer="13.3%", tolerance=0.005, right="Just so.",
    wrong={"6%": "Divide by 45."},
)"""
COLOUR = 'Question("Which fits on 9♥?", {"8♦": "Both are red.", "8♣": "Yes."}, answer="8♣")'
SIXES = 'Task(3331, "Which 6?", line="6C-5", right="Deep.", wrong={"6S-5": "Shallow."})'


def _write(path, cells):
    nbformat.write(new_notebook(cells=cells), path)
    return path


def sound_lesson(folder):
    (folder / "our pictures").mkdir()
    for name in ("our pictures/a fan.png", "fan.png"):
        (folder / name).write_bytes(PICTURE.read_bytes())
    prose = (
        "# Odds with Mr. Lee\n\nMr. Lee sets $p$ for $5. Then more.\n\n$$p = \\frac{6}{45}$$\n\n"
        '![A fan](our%20pictures/a%20fan.png) <img src="fan.png" alt="Again" width="40">'
    )
    code = [
        "%matplotlib inline\n%pip install porch-widget\n"
        "from IPython.display import Image, Markdown, display\n"
        "from porch_widget.course import Question, Task",
        'display(Markdown(r"**Live** $\\sqrt{2}$"))\nImage("fan.png")',
        ODDS,
        SIXES,
        COLOUR,
    ]
    output = new_output("display_data", {"text/markdown": "**Saved** $x^2$"})
    stored = new_code_cell("slow()", metadata={"tags": ["stored"]}, outputs=[output])
    cells = [new_markdown_cell(prose), *map(new_code_cell, code), stored]
    return _write(folder / "week-1.ipynb", cells)


def faulty_lesson(folder):
    cells = [
        new_markdown_cell("# Week 2\n\n$\\nosuch{1}$, ![](gone.png) and [data](class.csv)."),
        new_code_cell("import not_installed as plots\nfrom porch_widget.course import Question"),
        new_code_cell("chart = plots.bar()"),
        new_code_cell("import ipywidgets\nipywidgets.RadioButtons(options=[1, 2])"),
        new_code_cell("open('class.csv')"),
        new_code_cell("slow()", metadata={"tags": ["stored"]}),
        new_code_cell("1 / 0", metadata={"tags": ["notebook-only"]}),
        new_code_cell("object()"),
        new_code_cell("import porch_widget.course as c\nc.Question('Unseen?', answer=1)\nslow()"),
        new_code_cell("from IPython.display import Markdown\nMarkdown('$\\frac12$')"),
        new_code_cell(
            "import porch_widget.course as c\nc.Question('Well?', answer=1, name='home')"
        ),
    ]
    return _write(folder / "week-2.ipynb", cells)
