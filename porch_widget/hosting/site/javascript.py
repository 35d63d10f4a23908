"""Running the site's Python here: under Node, or else Deno, which pip fetches from its makers."""

import shutil
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from .cache import cached
from .downloads import Announce, by_pip
from .programs import run_program
from .sources import Files, write_files
from .worker.lazy_imports import LIBRARY

_DENO = "2.9.9"
_DENO_OPTIONS = ("--quiet", "--no-config", "--allow-read", "--allow-write", "--allow-env")
_SECONDS_TO_RUN = 600
_CALL_PYTHON = f"""
import process from "node:process";
process.on("uncaughtException", (error) => {{
  console.error(error.message);
  process.exit(1);
}});
const [pyodide, sources, folder, module, name, seconds] = process.argv.slice(2);
const {{ loadPyodide }} = await import(pyodide);
const python = await loadPyodide({{ env: {{ PYTHONDONTWRITEBYTECODE: "1" }} }});
python.pyimport("sys").path.append("{LIBRARY.as_posix()}");
python.mountNodeFS("{LIBRARY.as_posix()}", sources);
python.mountNodeFS("/output", folder);
python.setStdin({{ error: true }});
// Python looks here for a signal as it runs, and clears the one that it has taken.
let deadline = Date.now() + 1000 * seconds;
python.setInterruptBuffer({{
  get 0() {{
    if (Date.now() < deadline) return 0;
    deadline = Infinity;
    return 2;
  }},
  set 0(_) {{}},
}});
python.pyimport(`{__package__}.worker.${{module}}`)[name]("/output");
process.exit();
"""


def run_in_pyodide(
    pyodide: Path,
    installed: Files,
    function: str,
    folder: Path,
    announce: Announce,
    seconds: int = _SECONDS_TO_RUN,
) -> None:
    """Call "module:function" of the worker with `folder`. It is interrupted after `seconds`."""
    with tempfile.TemporaryDirectory() as sources:
        write_files(Path(sources), installed)
        loader = (pyodide / "pyodide.mjs").resolve().as_uri()
        arguments = [loader, sources, str(folder), *function.split(":"), str(seconds)]
        run_script(_CALL_PYTHON, arguments, announce)


def run_script(source: str, arguments: list[str], announce: Announce) -> None:
    """Run a module that is written for Node. An `OSError` says why neither could."""
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "script.mjs")
        script.write_text(source, encoding="utf-8")
        if node := shutil.which("node"):
            # It may be too old.
            with suppress(OSError):
                return run_program("Node", [node, str(script), *arguments], seconds=_SECONDS_TO_RUN)

        def fetch(folder: Path) -> None:
            announce("Fetching Deno, to stand in for Node (about 45 MB, the first time only)")
            _fetch_deno(folder)
            announce("Packing the game with it")

        (deno,) = cached("deno", _DENO, fetch).glob("deno*")
        settings = {"DENO_DIR": scratch, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        command = [str(deno), "run", *_DENO_OPTIONS, str(script), *arguments]
        return run_program("Deno", command, seconds=_SECONDS_TO_RUN, settings=settings)


def _fetch_deno(folder: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(by_pip(f"deno=={_DENO}", Path(scratch))) as wheel,
    ):
        (member,) = (name for name in wheel.namelist() if ".data/scripts/deno" in name)
        program = folder / PurePosixPath(member).name
        program.write_bytes(wheel.read(member))
        program.chmod(0o755)
