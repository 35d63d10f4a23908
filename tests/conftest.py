import pytest

LENGTHY = (
    "tests/browser/test_soak.py",
    # Long proofs, of which the usual run has short forms.
    *("tests/advice/", "tests/dealer/", "tests/klondike/", "tests/puzzles/", "tests/solver/"),
    "tests/test_measurements.py",
    # These need other Pythons, other browsers, Wine or PyTorch.
    *("tests/install/", "tests/windows/", "tests/browser/test_other_browsers.py"),
    "tests/agents/test_libraries.py",
)
"""Where the slow tests are that CI has no time for."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow") and item.nodeid.startswith(LENGTHY):
            item.add_marker("lengthy")


@pytest.fixture(autouse=True)
def porch_home(tmp_path, monkeypatch):
    """No test may touch the saved games of whoever runs it."""
    monkeypatch.setenv("PORCH_HOME", str(tmp_path / "porch-home"))
    return tmp_path / "porch-home"
