"""Voila, cut down to the dashboard and the lessons, in pages of our own.

Voila does not document the classes that are extended here, so no other module imports it.
"""

import json
import logging
import secrets
import shutil
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from tornado import web
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from ...text import ENGLISH, catalogue
from ...text.languages import best_language
from ..accept_language import tags_in
from ..dashboard.tab_table import HEADER
from ..invitation import invite, is_loopback, own_link
from ..lesson_check import TrialRun, checked_lessons
from ..lesson_translation import translated
from ..lessons import Lesson, all_lessons, prepare
from ..markdown import math_font
from ..notebook_files import Notebook, files_for_code, read_notebook, runs
from ..outputs import html_of
from ..site.sources import write_files
from ..sockets import lift_socket_limit, prepare_system
from ..tutorials import DASHBOARD, shipped_folder
from .kernels import Connection, Kernels, Seat, ThisPython
from .trial_runs import for_a_visitor, trial_run

_PAGES = Path(__file__).parents[1] / "pages"
_RETRY_SECONDS = 10
_SECONDS_TO_START = 300
"""A class that arrives all at once keeps two cores busy for a good while."""
_PING_MS = 15_000
_FILES_A_KERNEL = 64
_VISITOR_COOKIE = "porch-visitor"
_LANGUAGE_COOKIE = "porch-language"
_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
# Of Voila's routes, these are all that a page needs. The others list, run and hand out files.
_VOILA_ROUTES = (
    "/api/kernels/",
    "/voila/labextensions/",
    "/voila/static/",
    "/voila/templates/",
)


def serve(
    host: str,
    port: int | None,
    open_browser: bool,
    kernels: int,
    idle: int,
    own_lessons: Sequence[Path] = (),
    complain: Callable[[str], object] = print,
) -> None:
    """Serve until Ctrl+C, with at most `kernels` pages open, each for `idle` untouched seconds.

    `complain` is first told of each fault in `own_lessons`.
    """
    course, lessons = all_lessons(), all_lessons(own_lessons)
    notebooks = _gathered(lessons)

    def run(lesson: Lesson, notebook: Notebook) -> TrialRun:
        print(f"Checking the lesson {lesson.name}...", flush=True)
        return trial_run(Path(notebooks.name, _file_of(lesson)).parent, notebook)

    own, faults = checked_lessons(lessons[len(course) :], run)
    for fault in faults:
        complain(fault)
    config = Config(
        {
            "Voila": {
                "ip": host,
                "root_dir": notebooks.name,
                "log_level": logging.ERROR,
                # Neither the folder that this was started in nor the user's own Voila has a say.
                "config_file_paths": [],
                "tornado_settings": {
                    # A web page elsewhere could otherwise reach this under a name of its own.
                    "allow_remote_access": not is_loopback(host),
                    # A tablet that goes to sleep closes nothing: only a missed ping tells of it.
                    "ws_ping_interval": _PING_MS,
                    # Jupyter counts this from the last answer, which is an interval old at best.
                    "ws_ping_timeout": 3.5 * _PING_MS,
                    "log_function": lambda _request: None,
                },
                **({"port": port, "port_retries": 0} if port else {}),
            },
            "VoilaConfiguration": {
                "allow_template_override": "NO",
                "allow_theme_override": "NO",
                "extension_allowlist": _EXTENSIONS,
                "http_keep_alive_timeout": 5,
                "kernel_spec_manager_class": ThisPython,
                "multi_kernel_manager_class": Kernels,
                "prelaunch_hook": _prepare_notebook,
            },
            "MappingKernelManager": {"cull_idle_timeout": idle, "cull_interval": min(idle, 5)},
            # A restarted kernel would have no table in it, so the page has to reload in any case.
            "KernelManager": {"autorestart": False},
            "VoilaExporter": {"filters": {"html_of": html_of}},
            "VoilaExecutor": {"startup_timeout": _SECONDS_TO_START},
            # Past this limit a snapshot would be dropped, and a move never confirmed.
            "ZMQChannelsWebsocketConnection": {"limit_rate": False},
        }
    )
    # Tornado warns of a timeout longer than the interval, though it is not the one that pings.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    prepare_system(open_files=256 + _FILES_A_KERNEL * kernels)
    server = _Server(config=config)
    server.seats, server.wants_browser = kernels, open_browser
    server.lessons = course + own
    server.kernel_websocket_connection_class = Connection
    server.initialize([])
    lift_socket_limit()
    with notebooks:
        server.start()


def _gathered(lessons: list[Lesson]) -> tempfile.TemporaryDirectory[str]:
    """Voila runs the notebooks of one folder, and a teacher's may be anywhere."""
    folder = tempfile.TemporaryDirectory(prefix="porch-serve-", ignore_cleanup_errors=True)
    shutil.copyfile(shipped_folder() / DASHBOARD, Path(folder.name, DASHBOARD))
    for lesson in lessons:
        notebook, copy = read_notebook(lesson.path), Path(folder.name, _file_of(lesson))
        files = {**files_for_code(notebook), copy.name: json.dumps(notebook).encode()}
        write_files(copy.parent, files)
    return folder


def _file_of(lesson: Lesson) -> str:
    return f"{lesson.name}/lesson.ipynb"


class _Server(Voila):  # type: ignore[misc]
    name = "voila"
    template_paths: list[str]

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths = [str(_PAGES), *self.template_paths]

    def init_handlers(self) -> list[Any]:
        kept = [route for route in super().init_handlers() if route[0].startswith(_VOILA_ROUTES)]
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            *kept,
            (r"/porch/(\w+\.(?:css|js|svg))", web.StaticFileHandler, {"path": _PAGES}),
            (
                r"/porch/catalogues/([\w-]+\.json)",
                web.StaticFileHandler,
                {"path": catalogue.FOLDER},
            ),
            (r"/porch/(math\.ttf)", _Font),
            (r"/voila/api/shutdown/(.*)", _Goodbye),
            (r"/lessons", web.RedirectHandler, {"url": "/lessons/"}),
            (r"/(.*)", _Page, page),
        ]

    def launch_browser(self) -> None:
        """Voila calls this once it is listening, and so knows its port."""
        invite(self.ip, self.port, self.seats)
        if self.wants_browser:
            link = own_link(self.ip, self.port)
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


class _Page(TornadoVoilaHandler):  # type: ignore[misc]
    """Every page that a person sees."""

    _seat: Seat | None = None
    _abandoned = False

    async def get(self, path: str) -> None:
        server = self.settings["voila"]
        notebooks = {f"lessons/{one.name}": _file_of(one) for one in server.lessons}
        notebook = {"": DASHBOARD, **notebooks}.get(path)
        if path == "lessons/":
            self._write_page("contents.html", lessons=server.lessons)
        elif notebook is None:
            self._refuse(404)
        elif seat := await server.kernel_manager.find_seat(self._visitor(), server.seats):
            await self._run(notebook, seat, server.kernel_manager)
        else:
            self.set_header("Refresh", _RETRY_SECONDS)
            self._refuse(503)

    def language(self) -> str:
        chosen = [self.get_query_argument("lang", ""), self.get_cookie(_LANGUAGE_COOKIE, "")]
        accepted = tags_in(self.request.headers.get("Accept-Language", ""))
        return best_language([*chosen, *accepted]) or ENGLISH

    def _visitor(self) -> str:
        visitor: str = self.get_cookie(_VISITOR_COOKIE, "")
        if not visitor:
            visitor = secrets.token_hex(16)
            self.set_cookie(_VISITOR_COOKIE, visitor, httponly=True, samesite="Lax")
        return visitor

    async def _run(self, notebook: str, seat: Seat, kernels: Kernels) -> None:
        self._seat = seat
        given_up_at = time.monotonic() + _SECONDS_TO_START
        sent = False
        try:
            # A kernel can die as it starts, if another takes its port. Voila would wait for ever.
            async for html in self.get_generator(notebook):
                self.write(html)
                self.flush()
                if time.monotonic() > given_up_at or not await kernels.is_running(seat.kernel_id):
                    self.write('<meta http-equiv="refresh" content="2">')
                    break
            else:
                sent = True
        finally:
            seat.arriving = False
            if self._abandoned:
                await kernels.vacate(seat.kernel_id)
            elif not sent:
                await kernels.end(seat.kernel_id)

    def on_connection_close(self) -> None:
        self._abandoned = True
        if self._seat:
            self._seat.vacated = True

    def _refuse(self, status: int) -> None:
        self.set_status(status)
        self._write_page("refusal.html", is_full=status == 503)

    def _write_page(self, template: str, **values: object) -> None:
        page = self.settings["voila_jinja2_env"].get_template(template)
        # The page translates its own words.
        self.finish(page.render(values, tabs=HEADER, languages=catalogue.language_names(), tr=str))


class _Font(web.RequestHandler):
    def get(self, _name: str) -> None:
        self.set_header("Content-Type", "font/ttf")
        self.set_header("Cache-Control", "max-age=86400")
        self.write(math_font())


class _Goodbye(web.RequestHandler):
    """Hears that a page is closing. Only that page knows its kernel's id."""

    async def post(self, kernel_id: str) -> None:
        await self.settings["kernel_manager"].vacate(kernel_id)
        self.set_status(204)


def _prepare_notebook(page: _Page, notebook: NotebookNode, cwd: str) -> None:
    notebook.metadata["tabs"] = HEADER
    notebook.metadata["languages"] = catalogue.language_names()
    notebook.metadata["idle_seconds"] = page.kernel_manager.cull_idle_timeout
    if name := page.path_args[0].removeprefix("lessons/"):
        lessons, code = page.settings["voila"].lessons, page.language()
        if any(lesson.name == name and lesson.is_translated for lesson in lessons):
            notebook.cells = from_dict(translated(notebook, code)["cells"])  # type: ignore[no-untyped-call]
        prepare(notebook, name, lessons, code=code)
        for cell in filter(runs, notebook.cells):
            cell.source = for_a_visitor(cell.source)
            # Or Voila would leave out the rest of the lesson.
            cell.metadata["tags"] = ["raises-exception"]
