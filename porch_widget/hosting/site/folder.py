"""Writing the site.

Scripts and archives go in folders that are named after their contents, and each page names its
own. So no cache, however it behaves, can give a visitor parts of two versions.
"""

import gzip
import json
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...extras import require_extra
from ...text import ENGLISH, catalogue
from ..lesson_check import TrialRun, checked_lessons
from ..lessons import Lesson, all_lessons
from ..markdown import math_font
from ..notebook_files import Notebook
from .archives import digest, python_archives, read_files
from .cache import cached
from .downloads import Announce
from .html_pages import HOSTING, first_tables, html_pages
from .runtime import find_pyodide, lock_of
from .sources import PACKAGE, Files
from .trial_runs import trial_run
from .updates import earlier_site

_HERE = Path(__file__).parent
_PAGES_FILES = ("contents.js", "icon.svg", "links.js", "page.css")


def write_site(
    folder: Path,
    lessons: Sequence[Path] = (),
    pyodide: Path | None = None,
    notebooks: bool | None = None,
    announce: Announce = lambda _step: None,
    removed: Sequence[str] = (),
    address: str | None = None,
) -> None:
    """Write the site into a new or empty folder, or over an earlier one. Other files are kept.

    So are its lessons, unless they are `removed`, and its notebooks, unless `notebooks` is False.
    `address` is where it will be, which chats need in order to show a link's picture.
    """
    earlier, course = earlier_site(folder), all_lessons()
    given = all_lessons(lessons)[len(course) :]
    earlier = earlier if address is None else replace(earlier, address=address)
    keeps_notebooks = notebooks is None and earlier.has_notebooks
    if with_notebooks := bool(notebooks or keeps_notebooks):
        require_extra("site")
    with tempfile.TemporaryDirectory() as scratch:
        own = earlier.lessons_after(given, removed, Path(scratch))
        for change in _changes(earlier.lessons, own, given):
            announce(change)
        if keeps_notebooks:
            announce("Keeping the notebooks")
        announce(
            f"Getting Python for the browser{'' if pyodide else ' (downloaded the first time)'}"
        )
        pyodide = find_pyodide(pyodide, announce)
        own = _checked(own, pyodide, announce)
        files = _site_files(course + own, pyodide, with_notebooks, announce, earlier.address)
        announce("Writing the files")
        earlier.write_over(files, own)


def _changes(before: list[Lesson], after: list[Lesson], given: list[Lesson]) -> Iterator[str]:
    titles = {lesson.name: lesson.title for lesson in before}
    for lesson in after:
        old, named = titles.pop(lesson.name, None), f'"{lesson.title}" at lessons/{lesson.name}/'
        if old is None:
            yield f"Adding {named}"
        elif any(lesson.path == one.path for one in given):
            yield f'Replacing "{old}" with {named}'
        else:
            yield f"Keeping {named} as it was (after an edit, give its --lesson again)"
    for name, title in titles.items():
        yield f'Removing "{title}" from lessons/{name}/'


def _checked(lessons: list[Lesson], pyodide: Path, announce: Announce) -> list[Lesson]:
    """A lesson with a fault is still published, since the rest of it may be needed today."""

    def run(lesson: Lesson, notebook: Notebook) -> TrialRun:
        announce(f'Checking "{lesson.title}"')
        return trial_run(pyodide, notebook, announce)

    lessons, faults = checked_lessons(lessons, run)
    for fault in faults:
        warnings.warn(fault, stacklevel=1)
    return lessons


def _site_files(
    lessons: list[Lesson], pyodide: Path, notebooks: bool, announce: Announce, address: str
) -> Files:
    announce("Packing the game (slow the first time, and after an upgrade)")
    runtime = _named("runtime", _runtime(pyodide))
    catalogues = {code: _catalogues(code) for code in catalogue.language_names() if code != ENGLISH}
    words = {name: data for some in catalogues.values() for name, data in some.items()}
    app = _named("app", _app() | words | python_archives(pyodide, announce))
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
    pages = html_pages(lessons, app_folder, downloads, notebooks, address)
    files = runtime | app | _installation(app_folder)
    for some in pages.values():
        files |= some
    by_language = {
        code: [*pages[code], *(f"{app_folder}/{name}" for name in own)]
        for code, own in catalogues.items()
    }
    files |= {".nojekyll": b"", "offline.js": _service_worker(files, app_folder, by_language)}
    if not notebooks:
        return files
    from .notebooks import notebook_files

    announce("Building JupyterLite (slow the first time)")
    lite = notebook_files(pyodide, lessons)
    return {f"notebooks/{name}": data for name, data in lite.items()} | files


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


def _app() -> Files:
    paths = [
        *(HOSTING / "pages" / name for name in _PAGES_FILES),
        *(_HERE / "static" / name for name in ("site.css", "site.js", "worker.js")),
        *(_HERE / "pages").glob("*.png"),
        _HERE / "pages" / "credits.txt",
        PACKAGE / "widgets" / "static" / "porch.css",
    ]
    built = read_files(HOSTING / "classroom" / "static")
    classroom = {f"classroom/{name}": data for name, data in built.items()}
    return {path.name: path.read_bytes() for path in paths} | classroom | {"math.ttf": math_font()}


def _catalogues(code: str) -> Files:
    texts = {f"{code}.json": catalogue.read_file(f"{code}.json")}
    texts[f"{code}-tables.json"] = first_tables(code)
    return {f"catalogues/{name}": text.encode() for name, text in texts.items()}


def _installation(app: str) -> Files:
    """What lets a phone put the site on its home screen."""
    icons = [
        {"src": f"{app}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    manifest = {
        "name": "Porch Swing Solitaire",
        "short_name": "Solitaire",
        # Not every host has a page for a folder.
        "start_url": "index.html",
        "scope": ".",
        "display": "standalone",
        "background_color": "#f3ebd9",
        "theme_color": "#24694a",
        "icons": icons,
    }
    return {"manifest.json": json.dumps(manifest, indent=1).encode()}


def _service_worker(files: Files, app: str, by_language: dict[str, list[str]]) -> bytes:
    shared = sorted(set(files).difference(*by_language.values()))
    version = {"name": digest(files), "app": app, "files": shared, "byLanguage": by_language}
    script = (_HERE / "static" / "offline.js").read_bytes()
    return f"const VERSION = {json.dumps(version)};\n".encode() + script
