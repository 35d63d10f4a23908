import nbformat
import pytest
from nbclient import NotebookClient

CELLS = [
    """
from functools import cache
from porch_widget.advice import simple_habits
from porch_widget.experiments import compare

@cache
def limit(n):
    return 1 + limit(n - 1) if n else 0

def mine(view):
    return simple_habits(view) if view.pass_number < limit(50) else None
""",
    'results = compare("simple", mine, deals=10, jobs=2)\nresults',
    "results.plot()",
]


@pytest.mark.slow
def test_a_strategy_written_in_a_cell_runs_on_workers_and_shows_steady_output():
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    NotebookClient(notebook, timeout=120).execute()
    (bar, table), (chart,) = (cell.outputs for cell in notebook.cells[1:])
    assert bar.data["text/plain"] == ""
    assert "application/vnd.jupyter.widget-view+json" in bar.data
    assert "mine against simple  0 to 0" in table.data["text/plain"]
    assert "<table" in table.data["text/html"]
    assert chart.data["text/plain"] == "<Chart: Games won: 10 deals, Draw 1>"
    assert "image/png" in chart.data
