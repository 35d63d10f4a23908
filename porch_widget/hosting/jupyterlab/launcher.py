"""JupyterLab, open on a table."""

import os
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from jupyterlab.labapp import LabApp

_EXTENSIONS = Path(__file__).parent / "extensions"
# A workspace of its own leaves the tabs of the user's everyday JupyterLab as they are.
_FIRST_PAGE = "/lab/workspaces/porch/tree/play.ipynb"


def run_lab(folder: Path, port: int | None, open_browser: bool) -> None:
    """Serve `folder` on the loopback address, until Ctrl+C."""
    # Otherwise a "python3" kernel that the user once registered could hide this Python's.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    _hide_deprecations()
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
        "ServerApp.open_browser": open_browser,
        "LabApp.log_level": "ERROR",
        "LabApp.default_url": _FIRST_PAGE,
        "LabApp.extra_labextensions_path": _EXTENSIONS,
        "LabApp.extension_manager": "readonly",
        **({"ServerApp.port": port, "ServerApp.port_retries": 0} if port else {}),
    }
    arguments = [f"--{name}={value}" for name, value in options.items()]
    LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]


def _hide_deprecations() -> None:
    """Jupyter's parts warn of each other's old ways, which a player can do nothing about."""
    # Voila turns such warnings on as it is imported, and the latest filter wins.
    with warnings.catch_warnings(record=True), suppress(ImportError):
        import_module("voila")
    warnings.filterwarnings("ignore", category=DeprecationWarning)
