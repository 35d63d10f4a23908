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
from ...text import ENGLISH, language, tr
from ...text.catalogue import language_names
from ..dashboard.tab_table import HEADER
from ..dashboard.tabs import CONTROLS
from ..lessons import Lesson, prepare
from .lesson_cells import cells_of
from .sources import Files

_HERE = Path(__file__).parent
HOSTING = _HERE.parent
_CLASSROOM_PAGES = HOSTING / "classroom" / "pages"


def html_pages(
    lessons: list[Lesson], app: str, downloads: object, has_notebooks: bool, public: str = ""
) -> dict[str, Files]:
    """Each page as an index.html, which every host serves at its folder's address.

    They go by the language that needs them; every visitor needs the English ones.
    `public` is the site's own address, if that is known.
    """
    folders = [_HERE / "pages", HOSTING / "pages", _CLASSROOM_PAGES]
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(folders), autoescape=True)
    classroom_pages = sorted(_CLASSROOM_PAGES.glob("[!_]*.html"))
    templates.globals["guard"] = (_HERE / "static" / "guard.js").read_text(encoding="utf-8").strip()
    templates.globals |= {"tabs": HEADER, "languages": language_names(), "tr": str}
    files: dict[str, Files] = {code: {} for code in language_names()}

    def write(address: str, template: str, code: str = ENGLISH, **values: object) -> None:
        root = "../" * address.count("/") or "./"
        site = {
            "downloads": downloads,
            "has_class": any(page.stem == "class" for page in classroom_pages),
            "has_notebooks": has_notebooks,
        }
        shared = {"root": root, "assets": f"{root}{app}/", "site": site, "lessons": lessons}
        shared["picture"] = f"{public or root}{app}/icon-512.png"
        page = templates.get_template(template).render(shared | values)
        files[code][f"{address}index.html"] = page.encode(errors="replace")

    write("", "dashboard.html", tables=first_tables(ENGLISH))
    write("embed/", "dashboard.html", tables=first_tables(ENGLISH), embedded=True)
    write("lessons/", "contents.html")
    for lesson in lessons:
        codes = language_names() if lesson.is_translated else [ENGLISH]
        addresses = {code: f"lessons/{lesson.name}/{_folder_of(code)}" for code in codes}
        for code, address in addresses.items():
            notebook, up = lesson.notebook(code), "../" * (address.count("/") - 1)
            prepare(notebook, lesson.name, lessons, up + "{}/", code, up + "{}/" + _folder_of(code))
            others = {other: where for other, where in addresses.items() if other != code}
            about, cells = notebook["metadata"]["lesson"], cells_of(notebook)
            write(address, "lesson.html", code, lesson=about, cells=cells, translations=others)
    for page in classroom_pages:
        write(f"{page.stem}/", page.name)
    return files


def _folder_of(code: str) -> str:
    return "" if code == ENGLISH else f"{code}/"


def first_tables(code: str) -> str:
    """As JSON, the snapshots that show while Python loads."""
    with language(code):
        return json.dumps({"undealt": _undealt(), "first": _first()})


def _first() -> object:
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
    return json.loads(shown[-1]) | unsent


def _undealt() -> object:
    """The snapshot of the table that shows while Python loads."""
    note = Note(
        tr("Solitaire that teaches you to win. Your games stay on this device."), tr("Welcome")
    )
    return {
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
