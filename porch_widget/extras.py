"""The optional parts of an install, and what to say when one is missing."""

import sys
from importlib.util import find_spec

PACKAGES = {
    "notebook": ("ipywidgets", "jupyterlab"),
    "dashboard": ("voila", "ipykernel", "ipywidgets", "jupyter-server", "psutil"),
    "lab": ("cloudpickle", "joblib", "matplotlib", "pandas"),
    "agents": ("gymnasium", "pillow"),
    "class": ("tornado", "psutil"),
    "site": (
        *("cloudpickle", "ipywidgets", "joblib", "jupyter-server", "packaging"),
        *("jupyterlite-core", "jupyterlite-pyodide-kernel"),
    ),
}
"""What each extra in pyproject.toml installs."""
_IMPORTED_AS = {"pillow": "PIL"}
_SPARED_IN_A_BROWSER = ("matplotlib", "pandas")
"""There the lab draws its own charts, and only `to_frame` is lost."""


class MissingExtra(ImportError):
    """An optional package is not installed. The message gives the command that installs it."""


def require_extra(extra: str) -> None:
    """Raise `MissingExtra` unless every package of this extra is there. It imports none of them."""
    missing = [package for package in PACKAGES[extra] if not _is_installed(package)]
    if sys.platform == "emscripten":
        if missing := [package for package in missing if package not in _SPARED_IN_A_BROWSER]:
            text = f"This needs {' and '.join(missing)}, which Python in the browser does not have."
            raise MissingExtra(text, name=missing[0])
    elif missing:
        raise MissingExtra(
            f"This needs the {extra!r} extra, porch-widget[{extra}]. "
            f"Install what is missing with: {_installer()} {' '.join(missing)}"
        )


def _is_installed(package: str) -> bool:
    return bool(find_spec(_IMPORTED_AS.get(package, package.replace("-", "_"))))


def _installer() -> str:
    # The packages are named one by one, and so is this Python, so that the command works from
    # any folder, however porch-widget itself was installed.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
