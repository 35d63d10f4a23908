"""The parts of the worker's Python, and of a lesson's page, that need no browser."""

import sys
import threading
from importlib import import_module
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from porch_widget.experiments import Difference, WinRate
from porch_widget.hosting.lessons import Lesson, prepare
from porch_widget.hosting.site.lesson_cells import cells_of
from porch_widget.hosting.site.worker import cells, widgets
from porch_widget.hosting.site.worker.lazy_imports import files_of
from porch_widget.reporting import charts, svg_charts
from porch_widget.scenes import runner


@pytest.fixture
def posted(monkeypatch):
    messages = []
    monkeypatch.setattr(widgets.Widget, "post", messages.append, raising=False)
    monkeypatch.setattr(widgets.Widget, "known_to_page", {})
    return messages


@pytest.fixture
def run_cell(monkeypatch):
    for name in ("__main__", "IPython", "IPython.display"):
        monkeypatch.setitem(sys.modules, name, import_module(name))
    return cells.run_cell


def test_the_page_hears_of_a_widget_once_it_is_named_and_until_it_is_closed(posted):
    button = widgets.Button(description="Go")
    button.description = "Stop"
    assert not posted
    button.reference()
    with button.hold_sync():
        button.description, button.disabled = "Wait", True
    button.close()
    button.disabled = False
    assert [message["type"] for message in posted] == ["open", "change", "close"]
    assert posted[0]["state"]["description"] == "Stop"
    assert posted[1]["state"] == {"description": "Wait", "disabled": True}


def test_typed_text_is_not_sent_back_over_what_is_typed_next(posted):
    field = widgets.Textarea()
    field.reference()
    field.hear("porch1-")
    assert (field.value, len(posted)) == ("porch1-", 1)


def test_a_cell_shows_what_it_prints_and_its_last_value_as_text(run_cell):
    assert run_cell("name = '<b>'; name;") == {"outputs": [], "error": None, "missing": None}
    shown = run_cell("print(name)\ndisplay(1)\nprint(2)\n[name]")["outputs"]
    texts = ["&lt;b&gt;\n", "1", "2\n", "[&#x27;&lt;b&gt;&#x27;]"]
    assert shown == [{"html": f'<pre tabindex="0">{text}</pre>'} for text in texts]


def test_a_cell_that_stops_says_why(run_cell):
    assert (
        run_cell("import no_such_module as m, math\nsize = m.size")["missing"] == "no_such_module"
    )
    assert run_cell("size + 1")["missing"] == "no_such_module"
    assert run_cell("math.pi")["error"] is None
    assert run_cell("%%bash\nls")["error"].startswith("SyntaxError")
    outcome = run_cell("print('so far')\n1 / 0")
    assert "so far" in outcome["outputs"][0]["html"]
    assert (outcome["error"], outcome["missing"]) == ("ZeroDivisionError: division by zero", None)


def test_lines_for_ipython_are_passed_over_and_python_that_looks_like_them_is_not(run_cell):
    source = "%matplotlib inline\n!pip install x\nif 1:\n    %time n = 7\n(n\n % 4)"
    assert run_cell(source)["outputs"] == [{"html": '<pre tabindex="0">3</pre>'}]


def test_a_lessons_prose_keeps_its_pasted_pictures_and_a_cell_its_saved_output():
    picture = {"my card.png": {"image/png": "QUJD"}}
    prose = new_markdown_cell("## Two *Kings*\n![](attachment:my%20card.png)", attachments=picture)
    code = new_code_cell("print(1 < 2)", outputs=[new_output("stream", text="1 < 2")])
    prepare(notebook := new_notebook(cells=[prose, code]), "kings", [Lesson("kings", "Kings", "")])
    first, second = cells_of(notebook)
    assert '<h2 id="Two-Kings">' in first.html[0]
    assert 'src="data:image/png;base64,QUJD"' in first.html[0]
    assert second == (['<pre tabindex="0">1 &lt; 2</pre>'], "print(1 < 2)", "print(1 < 2)", None)


def test_a_package_comes_off_the_shelf_with_its_data_but_not_its_modules():
    names = {"a/__init__.pyc", "a/b.pyc", "a/data.txt", "a/c/__init__.py", "a/c/more.txt"}
    assert files_of("a", names) == ["a/__init__.pyc", "a/data.txt"]
    assert (files_of("a.b", names), files_of("a.data", names)) == (["a/b.pyc"], [])


@pytest.mark.parametrize(("seconds_a_step", "steps_a_task"), [(0.005, 1), (0.0015, 3)])
def test_in_a_browser_searches_take_turns_on_the_event_loop(
    monkeypatch, seconds_a_step, steps_a_task
):
    tasks, heard = [], []
    clock = SimpleNamespace(perf_counter=lambda: len(heard) * seconds_a_step)
    monkeypatch.setattr(runner, "time", clock)
    loop = SimpleNamespace(call_soon=tasks.append)
    for thread in threading.enumerate():
        if thread.name == "porch-runner":
            thread.join()
    monkeypatch.setattr("asyncio.get_event_loop", lambda: loop)
    monkeypatch.setattr(runner, "sys", SimpleNamespace(platform="emscripten"))
    for word in ("ab", "xy"):
        runner.start(runner.Job((sign for sign in word), lambda *told: heard.append(told[2])))
    while tasks:
        before = len(heard)
        tasks.pop()()
        assert len(heard) == min(before + steps_a_task, 6) and len(tasks) <= 1
    assert heard == ["a", "x", "b", "y", None, None]


def test_a_chart_with_no_matplotlib_is_drawn_to_scale_and_keeps_names_as_text(monkeypatch):
    monkeypatch.setattr(charts, "Chart", svg_charts.Chart)
    rates = {"<mine>": WinRate(20, 100), "hint": WinRate(60, 100)}
    chart = charts.rates_chart("100 deals", rates, [Difference("hint", "<mine>", 45, 5, 100)])
    drawn = ElementTree.fromstring(chart.svg)
    assert {"<mine>", "60.0%", "hint against <mine>"} <= set(drawn.itertext())
    bars = [line.get("d") for line in drawn if line.get("stroke-width") == "20"]
    short, long = (int(bar.partition("H")[2]) - int(bar[1:].split()[0]) for bar in bars)
    assert long == pytest.approx(3 * short, abs=3)
    assert "never" in charts.counts_chart("Mistakes", {"never": 0}, "games").svg
