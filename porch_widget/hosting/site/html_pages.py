"""The site's HTML pages."""

import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jinja2

from ...scenes.help import KINDS_OF_HELP
from ...scenes.snapshot import UNDEALT, Note, look_of
from ...scenes.stage import Stage
from ...scenes.table import TableScene
from ...scenes.table_games import Request, TableGames
from ...storage import Settings, Store
from ...storage.backend import InMemory
from ..dashboard.tab_table import HEADER
from ..dashboard.tabs import CONTROLS
from ..lessons import Lesson, prepare
from ..notebook_files import read_notebook
from .lesson_cells import cells_of
from .sources import Files

_HERE = Path(__file__).parent
HOSTING = _HERE.parent
_CLASSROOM_PAGES = HOSTING / "classroom" / "pages"


def html_pages(
    lessons: list[Lesson], app: str, downloads: object, has_notebooks: bool, public: str = ""
) -> Files:
    """Each page as an index.html, which every host serves at its folder's address.

    `public` is the site's own address, if that is known.
    """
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
        shared["picture"] = f"{public or root}{app}/icon-512.png"
        page = templates.get_template(template).render(shared | values)
        files[f"{address}index.html"] = page.encode(errors="replace")

    write("", "dashboard.html", undealt=_undealt(), first=_first())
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


def _first() -> str:
    """The snapshot of a stranger's table, which can be played while Python loads."""
    shown: list[str] = []
    host: Any = SimpleNamespace(_show=shown.append)
    stage, request = Stage(host), Request({}, welcomes=True)
    scene = TableScene(
        stage, TableGames(Store(InMemory()), request, KINDS_OF_HELP), CONTROLS, False
    )
    with stage.changing():
        stage.open(scene)
        scene.open()
    unsent = {"revision": 0, "dealing": "early", "served": True, "line": None}
    return json.dumps(json.loads(shown[-1]) | unsent)


def _undealt() -> str:
    """The snapshot of the table that shows while Python loads."""
    note = Note("Solitaire that teaches you to win. Your games stay on this device.", "Welcome")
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
