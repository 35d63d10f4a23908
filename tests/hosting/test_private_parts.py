"""The undocumented parts of Voila, jupyter_server and anywidget that we use, and who uses each.

A new release that moves one would otherwise show as a page that hangs, or as no error at all.
"""

import inspect
import re
import tomllib
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from pkgutil import resolve_name

import anywidget
import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
SERVER = "porch_widget/hosting/voila/server.py"
KERNELS = "porch_widget/hosting/voila/kernels.py"
CHOOSING = "porch_widget/storage/host_store.py"
TEMPLATE = "porch_widget/hosting/pages/index.html.j2"
SCRIPT = "js/voila/parts.ts"
LOADER = "js/loader/model.ts"
LANGUAGES = [
    ["porch_widget/**/*.py"],
    ["porch_widget/hosting/pages/*.j2", "porch_widget/hosting/pages/*.html"],
    ["js/**/*.ts"],
]

APP = "voila.app:Voila"
MANAGER = "jupyter_server.services.kernels.kernelmanager:AsyncMappingKernelManager"
CONNECTION = "jupyter_server.services.kernels.connection.channels:ZMQChannelsWebsocketConnection"
METHODS = [
    (SERVER, APP, "setup_template_dirs", []),
    (SERVER, APP, "init_handlers", []),
    (SERVER, APP, "launch_browser", []),
    (SERVER, "voila.tornado.handler:TornadoVoilaHandler", "get_generator", ["path"]),
    (KERNELS, MANAGER, "new_kernel_id", ["kwargs"]),
    (KERNELS, MANAGER, "notify_connect", ["kernel_id"]),
    (KERNELS, MANAGER, "notify_disconnect", ["kernel_id"]),
    (KERNELS, MANAGER, "cull_kernels", []),
    (KERNELS, CONNECTION, "handle_outgoing_message", ["stream", "outgoing_msg"]),
]
"""Our file, their class, the method that we call or override, and its parameters."""

VOILAS_PAGE = "voila", "templates/base/static/*voila.js"
VOILAS_MANAGER = "voila", "@voila-dashboards/widgets-manager8/static/*.js"
ANYWIDGETS = "anywidget", "labextensions/anywidget/static/*.js"
WORDS = {
    (SERVER, "voila", "voila/app.py"): [
        *("template_paths", "voila_configuration", "config_file_paths", "tornado_settings"),
        *("kernel_websocket_connection_class", "voila_jinja2_env", "/api/kernels/"),
        *("/voila/labextensions/", "/voila/static/", "/voila/templates/", "/voila/api/shutdown/"),
    ],
    (SERVER, "voila", "voila/configuration.py"): [
        *("kernel_spec_manager_class", "multi_kernel_manager_class"),
    ],
    (SERVER, "voila", "voila/execute.py"): ["VoilaExecutor", "startup_timeout"],
    (SERVER, "voila", "widgets-manager8/package.json"): ["@voila-dashboards/widgets-manager8"],
    (SERVER, "jupyter_server", "base/websocket.py"): ["ws_ping_interval", "ws_ping_timeout"],
    (KERNELS, "jupyter_server", "kernelmanager.py"): ["_kernel_connections", "last_activity"],
    (CHOOSING, "voila", "voila/handler.py"): [
        *("SERVER_SOFTWARE", "VOILA_PREHEAT", "VOILA_REQUEST_URL"),
    ],
    (CHOOSING, "voila", "voila/notebook_renderer.py"): ["VOILA_KERNEL_ID"],
    (TEMPLATE, "voila", "voila/notebook_renderer.py"): [
        *("kernel_start", "cell_generator", "main_js", "page_config"),
    ],
    (TEMPLATE, "voila", "voila/handler.py"): ["window.voila_heartbeat"],
    (TEMPLATE, "voila", "voila/utils.py"): ["fullStaticUrl"],
    (TEMPLATE, *VOILAS_PAGE): ["application/vnd.voila.cell-output+json", "jupyter-config-data"],
    (TEMPLATE, *VOILAS_MANAGER): ["kernelId"],
    (SCRIPT, *VOILAS_PAGE): ["window.jupyterapp", "widgetManager", "jupyter-config-data"],
    (SCRIPT, *VOILAS_MANAGER): ["restoredStatus", "voila/api/shutdown/"],
    (LOADER, *ANYWIDGETS): ["_handle_comm_msg"],
}
"""For our file, their project and its installed files: the words that both must have."""
EACH_WORD = [(*place, word) for place, words in WORDS.items() for word in words]
DEFINITIONS = [
    ('settings["voila"], of server.py', "voila", "voila/app.py", r"settings\[self\.name\] = self"),
    ("jupyterapp.widgetManager, of parts.ts", *VOILAS_PAGE, r"get widgetManager\(\)"),
    ("the option kernelId, of index.html.j2", *VOILAS_MANAGER, r'getOption\("kernelId"\)'),
    ("the shell #main, of page.css", *VOILAS_PAGE, r'this\.id="main"'),
    ("the light theme, of frame.html", "nbconvert", "lab/static/theme-light.css", "--jp-"),
    ("the dark theme, of frame.html", "nbconvert", "lab/static/theme-dark.css", "--jp-"),
    ("model.widget_manager, of js/loader", *ANYWIDGETS, r"widget_manager: ?\w+\.widget_manager"),
]
"""Where a word alone would also be found in other company."""


@cache
def installed(project, pattern):
    files = [file for file in distribution(project).files if file.match(pattern)]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def has(text, word):
    """Whether the word is there whole, and not as a piece of a longer name."""
    before, after = (r"\b" * bool(re.match(r"\w", end)) for end in (word[0], word[-1]))
    # The plain search finds the places quickly in megabytes of script.
    places = (found.start() for found in re.finditer(re.escape(word), text))
    whole = re.compile(before + re.escape(word) + after)
    return any(whole.match(text, place) for place in places)


@pytest.mark.parametrize(("ours", "owner", "name", "parameters"), METHODS)
def test_a_method_that_we_extend_is_still_there(ours, owner, name, parameters):
    method = getattr(resolve_name(owner), name, None)
    assert method, f"{owner} has lost {name}, which {ours} uses"
    found = list(inspect.signature(method).parameters)[1:]
    assert found == parameters, f"{owner}.{name}, which {ours} uses, has other parameters"


@pytest.mark.parametrize(("ours", "project", "pattern", "word"), EACH_WORD)
def test_a_name_that_we_use_is_still_there(ours, project, pattern, word):
    is_there = has(installed(project, pattern), word)
    assert is_there, f"{project}'s {pattern} has lost {word}, which {ours} uses"


@pytest.mark.parametrize(("use", "project", "pattern", "definition"), DEFINITIONS)
def test_a_part_with_a_common_name_is_still_defined(use, project, pattern, definition):
    is_there = re.search(definition, installed(project, pattern)) is not None
    assert is_there, f"{project}'s {pattern} has lost {use}"


def test_anywidget_still_shows_itself_as_data_and_metadata():
    widget = anywidget.AnyWidget()
    bundle = widget._repr_mimebundle_()
    widget.close()
    assert isinstance(bundle, tuple), "widgets/base.py adds a picture to _repr_mimebundle_()[0]"


def test_each_part_is_used_by_one_file_of_a_language():
    parts = {(ours, word) for ours, _, _, word in EACH_WORD}
    parts |= {(ours, name) for ours, _, name, _ in METHODS}
    for patterns in LANGUAGES:
        texts = {
            path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
            for pattern in patterns
            for path in ROOT.glob(pattern)
        }
        homes = {word: [ours] for ours, word in parts if ours in texts}
        users = {word: [name for name in texts if has(texts[name], word)] for word in homes}
        assert users == homes


@pytest.mark.parametrize("name", ["anywidget", "jupyter-server", "voila"])
def test_each_project_has_an_upper_bound(name):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = [*project["dependencies"], *project["optional-dependencies"]["dashboard"]]
    (versions,) = (need.specifier for need in map(Requirement, needs) if need.name == name)
    assert "<" in {clause.operator for clause in versions}
