import pytest


@pytest.fixture(autouse=True)
def porch_home(tmp_path, monkeypatch):
    """No test may touch the saved games of whoever runs it."""
    monkeypatch.setenv("PORCH_HOME", str(tmp_path / "porch-home"))
    return tmp_path / "porch-home"
