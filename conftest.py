import tempfile

import pytest


def pytest_configure(config):
    """Keep the kernels of `--nbval`, which no fixture reaches, away from real saved games."""
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    patch = pytest.MonkeyPatch()
    patch.setenv("PORCH_HOME", folder.name)
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
