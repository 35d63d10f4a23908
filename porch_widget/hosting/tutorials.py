"""The notebooks that ship with the package, and the user's own copies of them."""

import hashlib
import itertools
import json
import os
from collections.abc import Callable
from pathlib import Path

DASHBOARD = "dashboard.ipynb"
"""Only `porch serve` can show this one, so it is not copied."""

_PACKAGE = Path(__file__).resolve().parent.parent
_LEDGER = ".porch-copies.json"
_VERSION = 1


def shipped_folder() -> Path:
    """Inside the package once it is installed, and beside it in a checkout."""
    installed = _PACKAGE / "tutorials"
    return installed if installed.is_dir() else _PACKAGE.parent / "tutorials"


def default_folder() -> Path:
    if home := os.environ.get("PORCH_HOME"):
        return Path(home).expanduser() / "tutorials"
    return Path.home() / "porch-tutorials"


def copy_tutorials(
    source: Path, folder: Path, read: Callable[[Path], bytes] = Path.read_bytes
) -> list[str]:
    """Bring the copies in `folder` up to date, but for those that the user has changed.

    Returns the names of the changed copies for which there is a newer original.
    """
    folder.mkdir(parents=True, exist_ok=True)
    copied = _read_ledger(folder)
    before = dict(copied)
    held_back = []
    for original in sorted(set(source.glob("*.ipynb")) - {source / DASHBOARD}):
        name, content = original.name, read(original)
        copy, newest = folder / name, _digest(content)
        present = _digest(copy.read_bytes()) if copy.exists() else None
        if present in (None, newest, copied.get(name)):
            if present != newest:
                _write_whole(copy, content)
            copied[name] = newest
        elif copied.get(name) != newest:
            held_back.append(name)
    if copied != before:
        _write_whole(folder / _LEDGER, json.dumps({"version": _VERSION, "copied": copied}).encode())
    return held_back


def set_aside_if_damaged(copy: Path) -> Path | None:
    """Rename a file that JupyterLab could not open as a notebook, and return its new path."""
    try:
        if isinstance(json.loads(copy.read_bytes())["cells"], list):
            return None
    except FileNotFoundError:
        return None
    except (ValueError, LookupError, TypeError):
        pass
    names = (copy.with_name(f"{copy.name}.damaged-{number}") for number in itertools.count(1))
    return copy.rename(next(name for name in names if not name.exists()))


def _read_ledger(folder: Path) -> dict[str, str]:
    """What each copy held when it was made. Without that, one that differs counts as changed."""
    try:
        ledger = json.loads((folder / _LEDGER).read_bytes())
        return dict(ledger["copied"]) if ledger["version"] == _VERSION else {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _write_whole(path: Path, content: bytes) -> None:
    """Half a file would pass for a changed one ever after."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
