"""JupyterLite, with the package and the tutorials, needing nothing from another host."""

import json
import sys
import tempfile
from functools import partial
from importlib import metadata
from pathlib import Path

from jupyter_core.paths import jupyter_path

from ..lessons import Lesson
from ..notebook_files import Notebook, files_for_code, read_notebook
from ..tutorials import shipped_folder
from .archives import digest, read_files
from .cache import cached
from .html_pages import HOSTING
from .notebook_patches import patched
from .programs import run_program
from .runtime import FILES, lock_of
from .sources import Files, write_files
from .wheels import PACKAGE, all_wheels

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = {
    _KERNEL: "jupyterlite-pyodide-kernel",
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab-widgets",
    "anywidget": "anywidget",
}
"""Each with the project that installs it."""
_PICTURES = HOSTING / "jupyterlab" / "extensions" / "porch-pictures"
_BESIDE_THE_LESSONS = ("play", "embedding", "widgets", "my-lesson")
"""The teachers' notebook holds answers."""


def notebook_files(pyodide: Path, lessons: list[Lesson]) -> Files:
    contents = {f"{lesson.name}.ipynb": lesson.path for lesson in lessons}
    for name in _BESIDE_THE_LESSONS:
        contents.setdefault(f"{name}.ipynb", shipped_folder() / f"{name}.ipynb")
    notebooks: Files = {}
    for name, path in contents.items():
        notebook = read_notebook(path)
        notebooks |= {**files_for_code(notebook), name: _for_this_kernel(notebook)}
    projects = ("jupyterlite-core", *_EXTENSIONS.values())
    versions = {name: metadata.version(name).encode() for name in projects}
    key = digest(notebooks | versions | read_files(_PICTURES))
    files = patched(read_files(cached("jupyterlite", key, partial(_build, notebooks))))

    runtime = _runtime(pyodide)
    folder = f"runtime-{digest(runtime)}"
    config = json.loads(files["jupyter-lite.json"])
    plugins = config["jupyter-config-data"].setdefault("litePluginSettings", {})
    plugins.setdefault(f"{_KERNEL}:kernel", {}).update(
        pyodideUrl=f"./{folder}/guarded.mjs",
        disablePyPIFallback=True,
        loadPyodideOptions={"packages": [PACKAGE, "comm", "ipython", "jedi", "micropip"]},
    )
    files["jupyter-lite.json"] = json.dumps(config, indent=1).encode()
    return {f"{folder}/{name}": data for name, data in runtime.items()} | files


def _for_this_kernel(notebook: Notebook) -> bytes:
    """JupyterLite would ask which kernel to use for a notebook that names another."""
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    notebook["metadata"]["kernelspec"] = kernel
    return json.dumps(notebook, indent=1).encode()


def _runtime(pyodide: Path) -> Files:
    wheels = list(all_wheels())
    lock = {**lock_of(pyodide), "packages": {wheel.name: wheel.as_listed() for wheel in wheels}}
    return {
        **{name: (pyodide / name).read_bytes() for name in FILES},
        **{wheel.file_name: wheel.data for wheel in wheels},
        "wasm-gc.mjs": (HOSTING / "site" / "static" / "wasm-gc.js").read_bytes(),
        "guarded.mjs": b'import "./wasm-gc.mjs";\nexport * from "./pyodide.mjs";\n',
        "pyodide-lock.json": json.dumps(lock).encode(),
    }


def _build(notebooks: Files, output: Path) -> None:
    extensions = [*map(_installed, _EXTENSIONS), _PICTURES]
    config = {
        "apps": ["lab"],
        "output_dir": str(output),
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        # Whatever other extensions are installed here may need a server, or the internet.
        "ignore_sys_prefix": True,
        "federated_extensions": list(map(str, extensions)),
    }
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch, "files"), notebooks)
        Path(scratch, "jupyter_lite_config.json").write_text(
            json.dumps({"LiteBuildConfig": config})
        )
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        run_program("JupyterLite's build", command, folder=Path(scratch))


def _installed(extension: str) -> Path:
    for folder in jupyter_path("labextensions", extension):
        if Path(folder, "package.json").is_file():
            return Path(folder)
    raise OSError(f"The extension {extension} is missing: reinstall {_EXTENSIONS[extension]}.")
