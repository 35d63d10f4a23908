import random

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


def pytest_addoption(parser):
    parser.addoption("--seed", default="0", help="another draws other deals, puzzles and drills")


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


@pytest.fixture(autouse=True)
def lot_seed(request, monkeypatch):
    """What is drawn by lot is the same at every run of a test, so that a failure repeats."""
    seed = f"{request.config.getoption('seed')} {request.node.nodeid}"
    lot = random.Random(seed)
    monkeypatch.setattr(random, "SystemRandom", lambda: lot)
    random.seed(seed)
    return seed
