"""The site's HTML pages."""

import json
from pathlib import Path

import jinja2

from ...scenes.snapshot import UNDEALT, Note, look_of
from ...storage import Settings
from ..dashboard.tab_table import HEADER
from ..lessons import Lesson, prepare
from ..notebook_files import read_notebook
from .lesson_cells import cells_of
from .sources import Files

_HERE = Path(__file__).parent
HOSTING = _HERE.parent
_CLASSROOM_PAGES = HOSTING / "classroom" / "pages"


def html_pages(lessons: list[Lesson], app: str, downloads: object, has_notebooks: bool) -> Files:
    """Each page as an index.html, which every host serves at its folder's address."""
    folders = [_HERE / "pages", HOSTING / "pages", _CLASSROOM_PAGES]
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(folders), autoescape=True)
    classroom_pages = sorted(_CLASSROOM_PAGES.glob("[!_]*.html"))
    templates.globals["guard"] = (_HERE / "static" / "guard.js").read_text(encoding="utf-8").strip()
    templates.globals["tabs"] = HEADER
    files = {}

    def write(address: str, template: str, **values: object) -> None:
        root = "../" * address.count("/") or "./"
        site = {
            "downloads": downloads,
            "has_class": any(page.stem == "class" for page in classroom_pages),
            "has_notebooks": has_notebooks,
        }
        shared = {"root": root, "assets": f"{root}{app}/", "site": site, "lessons": lessons}
        page = templates.get_template(template).render(shared | values)
        files[f"{address}index.html"] = page.encode(errors="replace")

    write("", "dashboard.html", undealt=_undealt())
    write("embed/", "dashboard.html", undealt=_undealt(), embedded=True)
    write("lessons/", "contents.html")
    for lesson in lessons:
        notebook = read_notebook(lesson.path)
        prepare(notebook, lesson.name, lessons, "../{}/")
        about = notebook["metadata"]["lesson"]
        write(f"lessons/{lesson.name}/", "lesson.html", lesson=about, cells=cells_of(notebook))
    for page in classroom_pages:
        write(f"{page.stem}/", page.name)
    return files


def _undealt() -> str:
    """The snapshot of the table that shows while Python loads."""
    note = Note("Python is starting in your browser. Your games stay on this device.", "Welcome")
    snapshot = {
        "received": 0,
        "revision": 0,
        "answered": {},
        "said": {"count": 0, "text": ""},
        "dealing": "none",
        "board": UNDEALT,
        "facts": [],
        "buttons": [],
        "keys": {},
        "note": note.as_json(),
        "look": look_of(Settings()),
        "served": True,
    }
    return json.dumps(snapshot)
