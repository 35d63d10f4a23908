"""The project's own virtual environment, made on first use. Standard library only."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_HOME = ROOT / ".venv"
_PROGRAMS = _HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(_PROGRAMS / "python")


def run(*command: str) -> int:
    """Run a command at the project's root, with the environment's programs first on the path."""
    path = os.pathsep.join([str(_PROGRAMS), os.environ.get("PATH", "")])
    # Without bytecode, each kernel and server would compile all that it imports at every start.
    settings = {**os.environ, "PATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.call(command, cwd=ROOT, env=settings)


def program(name: str) -> str:
    return str(_PROGRAMS / name)


def install(extras: str) -> None:
    """Install the project with these extras, unless that is done and up to date."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check it)
        sys.exit("Porch Swing Solitaire needs Python 3.11 or later.")
    if not (_HOME / "pyvenv.cfg").exists():
        venv.create(_HOME, with_pip=True)
    stamp = _HOME / f"installed-{extras}"
    sources = [ROOT / "pyproject.toml", ROOT / "setup.py", *ROOT.glob("porch_widget/**/*kernel.py")]
    if stamp.exists() and all(path.stat().st_mtime < stamp.stat().st_mtime for path in sources):
        return
    print("Installing into .venv; the first time takes a minute or two.", flush=True)
    # Most of the installed files are never imported, and compiling them all takes most of a minute.
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--no-compile"]
    if run(*pip, "--editable", f".[{extras}]"):
        sys.exit("The install failed; pip's message above says why.")
    stamp.touch()
