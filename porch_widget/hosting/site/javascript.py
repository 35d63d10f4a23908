"""Running a script with Node, or else with Deno, which pip can fetch from its makers."""

import os
import shutil
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from .cache import cached
from .downloads import Announce, by_pip

_DENO = "2.9.9"
_DENO_OPTIONS = ("--quiet", "--no-config", "--allow-read", "--allow-write", "--allow-env")
_SECONDS_TO_RUN = 600


def run_script(source: str, arguments: list[str], announce: Announce) -> None:
    """Run a module that is written for Node. An `OSError` says why neither could."""
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "script.mjs")
        script.write_text(source, encoding="utf-8")
        if node := shutil.which("node"):
            # It may be too old.
            with suppress(OSError):
                return _run([node, str(script), *arguments], {})

        def fetch(folder: Path) -> None:
            announce("Fetching Deno, to stand in for Node (about 45 MB, the first time only)")
            _fetch_deno(folder)
            announce("Packing the game with it")

        (deno,) = cached("deno", _DENO, fetch).glob("deno*")
        settings = {"DENO_DIR": scratch, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        return _run([str(deno), "run", *_DENO_OPTIONS, str(script), *arguments], settings)


def _run(command: list[str], settings: dict[str, str]) -> None:
    name = Path(command[0]).stem
    try:
        done = subprocess.run(
            command, env=os.environ | settings, capture_output=True, timeout=_SECONDS_TO_RUN
        )
    except subprocess.TimeoutExpired:
        raise OSError(f"{name} took too long.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise OSError(f"{name} failed: {said}")


def _fetch_deno(folder: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(by_pip(f"deno=={_DENO}", Path(scratch))) as wheel,
    ):
        (member,) = (name for name in wheel.namelist() if ".data/scripts/deno" in name)
        program = folder / PurePosixPath(member).name
        program.write_bytes(wheel.read(member))
        program.chmod(0o755)
