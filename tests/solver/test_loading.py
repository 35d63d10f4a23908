import importlib
import subprocess
import sys

import pytest

from porch_widget import Deal, solve
from porch_widget.solver.loading import compiled_name, is_compiled, load_kernel


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A kernel, with a plain module standing in for the extension built from it."""
    path = tmp_path / "toy_kernel.py"
    path.write_bytes(b"ANSWER = 'source'\n")
    (tmp_path / f"{compiled_name('toy_kernel', path)}.py").write_bytes(b"ANSWER = 'built'\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("PORCH_UNCOMPILED", raising=False)
    importlib.invalidate_caches()
    yield path
    for name in [name for name in sys.modules if name.startswith("toy_kernel")]:
        del sys.modules[name]


def loaded():
    kernel = load_kernel("toy_kernel")
    return kernel.ANSWER, is_compiled(kernel)


def test_an_extension_built_from_this_source_is_used(source):
    assert loaded() == ("built", True)


def test_an_edited_source_wins_over_a_stale_extension(source):
    source.write_bytes(b"ANSWER = 'edited'\n")
    assert loaded() == ("edited", False)


def test_windows_line_endings_are_no_edit(source):
    source.write_bytes(b"ANSWER = 'source'\r\n")
    assert loaded() == ("built", True)


WITHOUT_CYTHON = """
import sys
sys.modules["cython"] = sys.modules["Cython"] = None
from porch_widget import Deal, Game, coach, solve
solution = solve(Deal.numbered(2).position(), 2000)
print(solution.verdict, solution.nodes, coach(Game(Deal.numbered(2))).reduced)
"""


def test_all_three_kernels_run_uncompiled_where_there_is_no_cython(monkeypatch):
    nodes = solve(Deal.numbered(2).position(), 2000).nodes
    monkeypatch.setenv("PORCH_UNCOMPILED", "1")
    said = subprocess.check_output([sys.executable, "-c", WITHOUT_CYTHON], text=True)
    assert said.split() == ["winnable", str(nodes), "True"]


def test_the_environment_can_ask_for_the_source(source, monkeypatch):
    monkeypatch.setenv("PORCH_UNCOMPILED", "1")
    assert loaded() == ("source", False)
