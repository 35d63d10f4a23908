"""Getting Pyodide, the CPython that runs in a browser."""

import hashlib
import json
import shutil
import tarfile
import tempfile
import zlib
from functools import partial
from pathlib import Path, PurePosixPath

from .cache import cached
from .downloads import Announce, by_npm, by_url

VERSION = "314.0.8"
RELEASE = (
    f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"
)
_SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
"""Of each file that holds code. Its makers put the same ones in their release and on npm."""
_ABI = "2026_0"
"""The kernels load in any Pyodide that has this one."""

FILES = (*_SHA256, "pyodide-lock.json")
_HOW_TO_GET_IT = f"Save {RELEASE} by other means, and name that file after --pyodide."


def find_pyodide(named: Path | None = None, announce: Announce = lambda _step: None) -> Path:
    """The folder that holds Pyodide's files: from the folder or archive named, or fetched once."""
    if named is None:
        return cached("pyodide", VERSION, partial(_fetch, announce))
    if named.is_file():
        key = hashlib.sha256(named.read_bytes()).hexdigest()[:12]
        return cached("pyodide", key, partial(_unpack, named))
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


def _fetch(announce: Announce, folder: Path) -> None:
    # npm comes first, since it knows of a school's own mirror or proxy.
    sources = [partial(by_npm, f"pyodide@{VERSION}")] if shutil.which("npm") else []
    causes = []
    for source in (*sources, partial(by_url, RELEASE, announce)):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                return _unpack(source(Path(scratch)), folder)
            except (OSError, ValueError) as error:
                causes.append(str(error))
    raise OSError(f"Pyodide {VERSION} could not be fetched. {' '.join(causes)} {_HOW_TO_GET_IT}")


def _unpack(archive: Path, folder: Path) -> None:
    found = {}
    try:
        with tarfile.open(archive) as members:
            for member in members:
                name = PurePosixPath(member.name).name
                if name in FILES and (file := members.extractfile(member)):
                    found[name] = file.read()
    except (tarfile.TarError, EOFError, zlib.error):
        raise ValueError(f"{archive.name} is damaged, or is not an archive of Pyodide.") from None
    for name in FILES:
        if name not in found:
            raise ValueError(f"{archive.name} is not Pyodide: it has no {name}.")
        if name in _SHA256 and hashlib.sha256(found[name]).hexdigest() != _SHA256[name]:
            raise ValueError(f"{name} in {archive.name} has not the checksum of Pyodide {VERSION}.")
        (folder / name).write_bytes(found[name])
