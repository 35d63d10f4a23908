"""Writing the site.

Scripts and archives go in folders that are named after their contents, and each page names its
own. So no cache, however it behaves, can give a visitor parts of two versions.
"""

import gzip
import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ..course import all_lessons
from .archives import digest, python_archives, read_files
from .cache import cached
from .documents import HOSTING, documents
from .runtime import find_pyodide, lock_of
from .sources import PACKAGE, Files

_HERE = Path(__file__).parent
_PAGES_FILES = ("address.js", "contents.js", "icon.svg", "links.js", "page.css")
_LEDGER = "porch-site.json"
_LEDGER_VERSION = 1
_VERSIONED = re.compile(r"(notebooks/)?(app|runtime)-")
_OWNERS_FILES = {"CNAME", "Thumbs.db", "desktop.ini"}
"""With hidden files, these do not make a folder somebody's own work."""


def write_site(
    folder: Path,
    lessons: Sequence[Path] = (),
    pyodide: Path | None = None,
    notebooks: bool = False,
    announce: Callable[[str], object] = lambda _step: None,
) -> None:
    """Write the site into a new or empty folder, or over an earlier one. Other files are kept.

    `announce` is told each step, in words, as it begins.
    """
    earlier = _earlier_site(folder)
    course = all_lessons(lessons)
    announce("Getting Python for the browser (downloaded the first time)")
    pyodide = find_pyodide(pyodide)
    announce("Packing the game (slow the first time, and after an upgrade)")
    runtime, app = _named("runtime", _runtime(pyodide)), _named("app", _app(pyodide))
    downloads = {
        "lock": {"info": lock_of(pyodide)["info"], "packages": {}},
        "files": {
            name.partition("/")[2]: {"path": name, "size": len(data)}
            for name, data in (runtime | app).items()
            if name.endswith((".bin", ".zip"))
        },
    }
    announce("Making the pages")
    app_folder = next(iter(app)).partition("/")[0]
    pages = documents(course, app_folder, downloads, notebooks)
    offline = runtime | app | _installation(app_folder) | pages
    files = {**offline, ".nojekyll": b"", "offline.js": _service_worker(offline, app_folder)}
    if notebooks:
        from .notebooks import notebook_files

        announce("Building JupyterLite (slow the first time)")
        files = {
            f"notebooks/{name}": data for name, data in notebook_files(pyodide, course).items()
        } | files
    announce("Writing the files")
    _replace(folder, files, earlier)


def _named(kind: str, files: Files) -> Files:
    folder = f"{kind}-{digest(files)}"
    return {f"{folder}/{name}": data for name, data in files.items()}


def _runtime(pyodide: Path) -> Files:
    """Compressed already, since many hosts would not do it, or would get the types wrong."""
    parts = {
        "loader.bin": "pyodide.mjs",
        "glue.bin": "pyodide.asm.mjs",
        "wasm.bin": "pyodide.asm.wasm",
    }
    files = {name: (pyodide / source).read_bytes() for name, source in parts.items()}

    def compress(folder: Path) -> None:
        for name, data in files.items():
            (folder / name).write_bytes(gzip.compress(data, mtime=0))

    return read_files(cached("runtime", digest(files), compress))


def _app(pyodide: Path) -> Files:
    paths = [
        *(HOSTING / "pages" / name for name in _PAGES_FILES),
        *(_HERE / "static" / name for name in ("site.css", "site.js", "worker.js")),
        *(_HERE / "pages").glob("*.png"),
        _HERE / "pages" / "credits.txt",
        PACKAGE / "widgets" / "static" / "porch.css",
    ]
    desk = {f"desk/{name}": data for name, data in read_files(HOSTING / "desk" / "static").items()}
    return {path.name: path.read_bytes() for path in paths} | desk | python_archives(pyodide)


def _installation(app: str) -> Files:
    """What lets a phone put the site on its home screen."""
    icons = [
        {"src": f"{app}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    manifest = {
        "name": "Porch Swing Solitaire",
        "short_name": "Solitaire",
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": "#f3ebd9",
        "theme_color": "#24694a",
        "icons": icons,
    }
    return {"manifest.json": json.dumps(manifest, indent=1).encode()}


def _service_worker(files: Files, app: str) -> bytes:
    version = {"name": digest(files), "app": app, "files": sorted(files)}
    script = (_HERE / "static" / "offline.js").read_bytes()
    return f"const VERSION = {json.dumps(version)};\n".encode() + script


def _earlier_site(folder: Path) -> dict[str, list[str]]:
    """The files that were written here last time, and those kept from the time before."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, and the site needs a folder.")
    with suppress(OSError, ValueError, LookupError, TypeError):
        ledger = json.loads((folder / _LEDGER).read_bytes())
        if ledger["version"] == _LEDGER_VERSION:
            inside = folder.resolve()
            return {
                part: [name for name in ledger[part] if inside in (folder / name).resolve().parents]
                for part in ("files", "kept")
            }
    for path in sorted(folder.glob("[!.]*")):
        if path.name not in _OWNERS_FILES:
            raise ValueError(
                f"{folder} holds other files, such as {path.name}. Name a new or empty folder."
            )
    return {"files": [], "kept": []}


def _replace(folder: Path, files: Files, earlier: dict[str, list[str]]) -> None:
    """Pages are written after what they name, so that the folder can be served meanwhile."""
    # A page that is open, or in a cache, still names the last version's folders.
    left = [name for name in earlier["files"] if name not in files]
    kept = [name for name in left if _VERSIONED.match(name)] or earlier["kept"]
    stale = {*earlier["files"], *earlier["kept"]} - {*files, *kept}

    def note(kept: list[str]) -> None:
        ledger = {"version": _LEDGER_VERSION, "files": list(files), "kept": kept}
        _write(folder / _LEDGER, json.dumps(ledger).encode())

    # First of all, so that a run that is cut short leaves a folder that is known as a site.
    note([*kept, *stale])
    for name, data in files.items():
        _write(folder / name, data)
    for name in stale:
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            os.removedirs((folder / name).parent)
    note(kept)


def _write(path: Path, data: bytes) -> None:
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(data)
    draft.replace(path)
