"""Getting Pyodide, the CPython that runs in a browser."""

import base64
import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from .cache import cached

VERSION = "314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
"""Of the npm package, which Pyodide's makers publish."""
_ABI = "2026_0"
"""The kernels load in any Pyodide that has this one."""
_SECONDS_TO_FETCH = 300

FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_HOW_TO_GET_IT = (
    f"Either install Node.js, whose npm fetches it, or unpack pyodide-core-{VERSION}.tar.bz2 from "
    f"https://github.com/pyodide/pyodide/releases/tag/{VERSION} and add --pyodide FOLDER."
)


def find_pyodide(named: Path | None = None) -> Path:
    """The folder that holds Pyodide's files: the one named, or else a copy fetched once."""
    if named is None:
        return cached("pyodide", VERSION, _fetch)
    # The two archives that it comes in each unpack to a folder of their own.
    choices = (named, named / "pyodide", named / "package")
    folder = next((one for one in choices if (one / FILES[0]).is_file()), named)
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise ValueError(f"{named} is not Pyodide: it has no {missing[0]}. {_HOW_TO_GET_IT}")
    try:
        about = lock_of(folder)["info"]
        fits, python = about["abi_version"] == _ABI, about["python"]
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{folder / 'pyodide-lock.json'} is damaged. {_HOW_TO_GET_IT}") from None
    if not fits:
        raise ValueError(
            f"{named} holds a Pyodide for Python {python}, and the site needs Pyodide {VERSION}. "
            f"{_HOW_TO_GET_IT}"
        )
    return folder


def lock_of(pyodide: Path) -> dict[str, dict[str, object]]:
    """Its list of packages, and under "info" its versions."""
    lock: dict[str, dict[str, object]] = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return lock


def _fetch(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        package = _download(Path(scratch))
        if base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode() != _SHA512:
            raise _not_had("what npm fetched does not have the expected checksum")
        with tarfile.open(package) as archive:
            for name in FILES:
                file = archive.extractfile(f"package/{name}")
                assert file
                (folder / name).write_bytes(file.read())


def _download(folder: Path) -> Path:
    if not (npm := shutil.which("npm")):
        raise _not_had("there is no npm on the PATH")
    command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--fetch-retries=1"]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_SECONDS_TO_FETCH)
    except subprocess.TimeoutExpired:
        raise _not_had("npm took too long") from None
    package = folder / f"pyodide-{VERSION}.tgz"
    if not package.is_file():
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise _not_had(f"npm failed ({said or f'status {done.returncode}'})")
    return package


def _not_had(cause: str) -> OSError:
    return OSError(f"Pyodide {VERSION} could not be fetched: {cause}. {_HOW_TO_GET_IT}")
