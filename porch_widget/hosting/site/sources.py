"""The files that make this package, and those it needs, importable in a browser."""

from importlib import metadata
from pathlib import Path

from ...solver.loading import compiled_name

Files = dict[str, bytes]
"""By path, with forward slashes."""

PACKAGE = Path(__file__).parents[2]
KERNELS = Path(__file__).parent / "static" / "kernels"
_ENDINGS = {".py", ".bin", ".json", ".txt"}
_NOT_FOR_A_BROWSER = (
    "agents/",
    "cli/",
    "tutorials/",
    "hosting/jupyterlab/extensions/",
    "text/catalogues/",
)
_COMPILED = {".pyc", ".so", ".pyd", ".dll", ".dylib", ".exe"}


def wasm_kernels() -> dict[Path, Path]:
    """For each kernel's source, where the WebAssembly that is built from that very text belongs."""
    return {
        source: KERNELS / f"{compiled_name(source.stem, source)}.wasm"
        for source in sorted(PACKAGE.rglob("*kernel.py"))
        if _is_for_a_browser(source)
    }


def package_files() -> Files:
    """The package as Pyodide needs it. A kernel that was edited since its build runs uncompiled."""
    paths = [
        *(path for path in PACKAGE.rglob("*") if path.suffix in _ENDINGS),
        *(PACKAGE / "widgets" / "static").iterdir(),
    ]
    files = {_name(path): path.read_bytes() for path in sorted(paths) if _is_for_a_browser(path)}
    for source, built in wasm_kernels().items():
        if built.is_file():
            files[_name(source.with_name(f"{built.stem}.so"))] = built.read_bytes()
    return files


def installed_files(project: str) -> Files:
    """A pure-Python project as it is installed here, with its licence."""
    return {
        path.as_posix(): path.read_binary()
        for path in sorted(metadata.files(project) or ())
        if path.parts[0] != ".." and path.suffix not in _COMPILED and Path(path.locate()).is_file()
    }


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _is_for_a_browser(path: Path) -> bool:
    name = path.relative_to(PACKAGE).as_posix()
    # That one file says what the agents lack here.
    return name == "agents/__init__.py" or not name.startswith(_NOT_FOR_A_BROWSER)


def _name(path: Path) -> str:
    return path.relative_to(PACKAGE.parent).as_posix()
