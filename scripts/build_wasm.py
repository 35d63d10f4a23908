"""Compile the kernels to WebAssembly, for `porch site`: python -m scripts.build_wasm

Run it after editing a kernel, and commit what it writes. The first run takes Emscripten and
Python's headers from conda-forge, with micromamba, mamba or conda.
"""

import argparse
import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from porch_widget.hosting.site.cache import cache_folder
from porch_widget.hosting.site.runtime import find_pyodide
from porch_widget.hosting.site.sources import KERNELS, PACKAGE, wasm_kernels

EMSCRIPTEN, PYTHON = "4.0.9", "3.14"
_SETTING = re.compile(r"^(?:#define (\w+) .*|/\* #undef (\w+) \*/)$", re.MULTILINE)


def find_tools() -> Path:
    tools = cache_folder() / f"emscripten-{EMSCRIPTEN}-python-{PYTHON}"
    if not (tools / "bin" / "emcc").exists():
        conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if conda is None:
            sys.exit("This needs micromamba, mamba or conda on PATH, to fetch Emscripten.")
        packages = [f"emscripten={EMSCRIPTEN}", f"python={PYTHON}"]
        options = ["--yes", "--quiet", "--override-channels", "--channel=conda-forge"]
        subprocess.run([conda, "create", *options, "--prefix", tools, *packages], check=True)
    return tools


def pyodide_settings() -> dict[str, object]:
    """What `sysconfig` gives in Pyodide."""
    with zipfile.ZipFile(find_pyodide() / "python_stdlib.zip") as library:
        (name,) = (name for name in library.namelist() if name.startswith("_sysconfigdata"))
        tree = ast.parse(library.read(name))
    table = next(node for node in ast.walk(tree) if isinstance(node, ast.Dict))
    # The few that are computed are paths, which no header has.
    pairs = zip(table.keys, table.values, strict=True)
    return {name.value: value.value for name, value in pairs if isinstance(value, ast.Constant)}


def write_headers(tools: Path, folder: Path) -> None:
    """Python's headers are the same everywhere, but for the pyconfig.h that describes a machine."""
    shutil.copytree(tools / "include" / f"python{PYTHON}", folder)
    settings = pyodide_settings()

    def for_pyodide(line: re.Match[str]) -> str:
        name = line[1] or line[2]
        if name not in settings:
            return line[0]
        return f"#define {name} {settings[name]}" if settings[name] else ""

    config = folder / "pyconfig.h"
    config.write_text(_SETTING.sub(for_pyodide, config.read_text()))


def build(source: Path, built: Path, tools: Path, scratch: Path) -> None:
    def run(*command: object) -> None:
        path = f"{tools / 'bin'}{os.pathsep}{os.environ['PATH']}"
        environment = {**os.environ, "PATH": path, "CONDA_PREFIX": str(tools)}
        subprocess.run(list(map(str, command)), cwd=scratch, env=environment, check=True)

    # Under relative names, so that no path of this computer gets into the result.
    shutil.copy(source, scratch)
    module = ".".join(source.with_name(built.stem).relative_to(PACKAGE.parent).parts)
    run(
        sys.executable, "-m", "cython", "-3", "--module-name", module, source.name, "-o", "kernel.c"
    )
    run("emcc", "-O3", "-g0", "-DNDEBUG", "-fPIC", "-Iinclude", "-c", "kernel.c")
    # conda-forge's wasm-opt is too old for this Emscripten, and -O0 does not call it.
    export = f"-sEXPORTED_FUNCTIONS=_PyInit_{built.stem}"
    run("emcc", "-O0", "-g0", "-sSIDE_MODULE=2", export, "kernel.o", "-o", "kernel.wasm")
    built.write_bytes((scratch / "kernel.wasm").read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also those that are up to date")
    everything = parser.parse_args().all
    kernels, tools = wasm_kernels(), find_tools()
    KERNELS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        write_headers(tools, Path(scratch, "include"))
        for source, built in kernels.items():
            if everything or not built.exists():
                build(source, built, tools, Path(scratch))
                print(f"Built {built.name}")
    for stale in set(KERNELS.iterdir()) - set(kernels.values()):
        stale.unlink()


if __name__ == "__main__":
    main()
