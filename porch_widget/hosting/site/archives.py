"""Python's files, packed in the order in which a visit needs them.

`first.bin`, a gzipped zip, holds what a first move takes; `later.zip` the rest of what the package
imports; and `spare.zip` all else. A trace in Pyodide finds those and makes their byte code.
Where nothing can run it they are source, and the first has the whole of the standard library.
"""

import gzip
import hashlib
import io
import json
import tempfile
import warnings
import zipfile
from contextlib import suppress
from importlib.metadata import PackageNotFoundError
from pathlib import Path

from .cache import cached
from .downloads import Announce
from .javascript import run_in_pyodide
from .sources import Files, installed_files, package_files, write_files
from .worker.lazy_imports import files_of

_PROJECTS = (
    "traitlets",
    "charset_normalizer",
    "striprtf",
    "tqdm",
    "segno",
    "cloudpickle",
    "joblib",
    "openpyxl",
    "et_xmlfile",
    "mistune",
    "latex2mathml",
)


def importable_files() -> Files:
    """All that a site's Python has, beside the standard library."""
    installed = package_files()
    for project in _PROJECTS:
        with suppress(PackageNotFoundError):
            installed |= installed_files(project)
    return installed


def python_archives(pyodide: Path, announce: Announce) -> Files:
    installed = importable_files()
    standard = (pyodide / "python_stdlib.zip").read_bytes()

    def make(folder: Path) -> None:
        stages = _by_need(_unzipped(standard) | installed, *_trace(pyodide, installed, announce))
        write_files(folder, _packed(*stages))

    try:
        return read_files(cached("python", digest({**installed, "standard": standard}), make))
    except OSError as error:
        warnings.warn(f"The site will start slowly, as it has no byte code: {error}", stacklevel=1)
        return _packed(_unzipped(standard) | installed, {}, {})


def digest(files: Files) -> str:
    """A short name that changes whenever one of the files does."""
    summary = hashlib.sha256()
    for name in sorted(files):
        summary.update(name.encode() + hashlib.sha256(files[name]).digest())
    return summary.hexdigest()[:12]


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """The same bytes for the same files, whenever they are zipped."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method)
    return file.getvalue()


def read_files(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _trace(
    pyodide: Path, installed: Files, announce: Announce
) -> tuple[Files, dict[str, list[str]]]:
    with tempfile.TemporaryDirectory() as output:
        run_in_pyodide(pyodide, installed, "import_trace:trace", Path(output), announce)
        return read_files(Path(output, "code")), json.loads(
            Path(output, "modules.json").read_bytes()
        )


def _by_need(sources: Files, code: Files, modules: dict[str, list[str]]) -> list[Files]:
    files = {name: data for name, data in sources.items() if f"{name}c" not in code} | code
    names = set(files)
    first, later = (
        {name for module in modules[stage] for name in files_of(module, names)}
        for stage in ("first", "later")
    )
    # The page has the front end's other files, and a compiled kernel is found by its source.
    first |= {name for name in names if name.endswith("/widgets/static/loader.js")}
    first |= {f"{name.rpartition('_')[0]}.py" for name in first if name.endswith(".so")}
    later |= {name for name in names if "porch_widget/" in name and "/static/" not in name}
    stages = (first, later - first, names - first - later)
    return [{name: files[name] for name in sorted(stage)} for stage in stages]


def _packed(first: Files, later: Files, spare: Files) -> Files:
    """The first is compressed whole, which is smaller, and which a browser undoes as it comes."""
    lazy = {"later.zip": later, "spare.zip": spare}
    index = json.dumps({name: "\n".join(files) for name, files in lazy.items()})
    whole = zipped({**first, "lazy.json": index.encode()}, zipfile.ZIP_STORED)
    zips = {name: zipped(files) for name, files in lazy.items()}
    return {"first.bin": gzip.compress(whole, mtime=0), **zips}
