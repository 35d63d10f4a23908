"""Every way of installing gives a table that plays. Each test makes an environment of its own."""

import json
import os
import re
import secrets
import shlex
import shutil
import sys
import tarfile
import tomllib
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect, sync_playwright

from porch_widget.hosting.lessons import lessons_in
from tests.browser.commands import Visitor, fetch, porch, porch_serve, printed
from tests.browser.hosts import free_port, launch_chromium, server
from tests.browser.test_other_hosts import TABLE, play_and_take_help

from .environments import (
    COMPILERS,
    NODE,
    ROOT,
    Environment,
    copy_of_the_project,
    from_conda_forge,
    run,
    uv,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="hides tools by linking to all the others"),
]

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
BOTH_HOSTS = "porch-widget[notebook,dashboard]"
ONE_BROWSER_GAME = "tests/browser/test_whole_games.py::test_a_whole_game_is_won[keys-3-reduce]"
COLAB = [
    *("ipywidgets==7.7.1", "traitlets==5.7.1"),
    *("ipykernel==6.17.1", "ipython==7.34.0", "notebook==6.5.7"),
]
LAB_CELL = "from porch_widget.experiments import compare; compare('simple', deals=2)"
REVIEW = """import porch_widget as porch
game = porch.Game(porch.Deal.numbered(815))
game.play("d")
print(porch.review(game))"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist, and the wheel that is made from it."""
    source = copy_of_the_project(tmp_path_factory.mktemp("source"))
    uv("build", "--python", sys.executable, cwd=source)
    return {kind: next(source.glob(f"dist/*.{kind}")) for kind in ("whl", "tar.gz")}


def try_every_command(environment):
    """Play under `porch` and `porch serve`, and solve a deal. Returns what the coach said."""
    solved = environment.run("porch", "solve", "815", "--json")
    assert json.loads(solved)["verdict"] == "winnable"
    options = {"command": [environment.programs / "porch"], **environment.variables}
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for host in (porch, porch_serve):
            with host(environment.folder, **options) as url, Visitor(browser) as visitor:
                player = visitor.open(url)
                player.play_by_drag("d")
                expect(player.facts).to_contain_text("1 move")
                expect(player.press_button("Menu", "Ask the coach").note).to_contain_text("%")
                words = player.note.text_content()
    return words


def test_the_wheel_and_the_sdist_hold_every_file_of_the_package_and_the_tutorials(built):
    tracked = run("git", "ls-files", "porch_widget", "tutorials", cwd=ROOT).splitlines()
    with tarfile.open(built["tar.gz"]) as sdist, zipfile.ZipFile(built["whl"]) as wheel:
        in_sdist = {name.partition("/")[2] for name in sdist.getnames()}
        in_wheel = {
            name.replace("porch_widget/tutorials", "tutorials") for name in wheel.namelist()
        }
    assert not set(tracked) - in_sdist
    assert not set(tracked) - in_wheel
    assert not [name for name in in_sdist if name.endswith((".c", ".so"))]
    shared = {name.partition("/share/jupyter/labextensions/")[2] for name in in_wheel}
    assert {"porch-pictures/package.json", "porch-pictures/static/pictures.js"} <= shared


def test_the_kernels_build_on_paths_that_windows_allows(tmp_path):
    source = copy_of_the_project(tmp_path)
    run(sys.executable, "setup.py", "build_ext", cwd=source)
    built = [str(path.relative_to(source)) for path in source.glob("build/**/*")]
    kernels = list(source.glob("porch_widget/**/*kernel.py"))
    # Of Windows' 260 characters, pip's temporary folder takes about 100.
    assert sum(name.endswith(".so") for name in built) == len(kernels) > 0
    assert max(map(len, built)) < 140


def test_the_manuals_git_line_works_with_the_pip_that_python_brings(tmp_path):
    manual = (ROOT / "docs" / "installing.md").read_text(encoding="utf-8")
    line = re.search(r'^pip install "(.*git\+file.*)"', manual, re.MULTILINE)[1]
    environment = Environment(tmp_path)
    environment.run("python", "-m", "ensurepip")
    wanted = line.replace("/path/to/the/clone", str(ROOT))
    environment.run("python", "-m", "pip", "install", "--no-compile", wanted)
    assert "(compiled kernel)" in environment.run("porch", "--version")
    installed = environment.run("python", "-m", "pip", "list").lower()
    assert ("jupyterlab " in installed, "cython" in installed) == (True, False)


@pytest.mark.parametrize("way", ["whl", "tar.gz", "git"])
def test_an_install_without_node_plays_and_is_compiled(way, request, tmp_path):
    source = f"git+{ROOT.as_uri()}"
    if way != "git":
        source = request.getfixturevalue("built")[way].as_uri()
    environment = Environment(tmp_path).install(f"{BOTH_HOSTS} @ {source}")
    assert "(compiled kernel)" in environment.run("porch", "--version")
    assert "fewer guesses" not in try_every_command(environment)


def test_an_install_with_no_c_compiler_plays_and_says_that_it_works_with_less(built, tmp_path):
    # A copy, so that no wheel that was built before is found in the installer's cache.
    sdist = tmp_path / built["tar.gz"].name
    shutil.copy(built["tar.gz"], sdist)
    environment = Environment(tmp_path, without=NODE + COMPILERS)
    environment.install(f"{BOTH_HOSTS} @ {sdist.as_uri()}")
    assert "(uncompiled kernel)" in environment.run("porch", "--version")
    assert "fewer guesses" in try_every_command(environment)
    assert "This install reviews with less" in environment.run("python", "-c", REVIEW)


def test_a_missing_extra_gives_a_command_that_installs_it(built, tmp_path):
    environment = Environment(tmp_path).install(built["whl"], "pip")
    assert "winnable" in environment.run("porch", "solve", "815")
    for extra, command in {"notebook": [], "lab": ["lab", "hint"], "dashboard": ["serve"]}.items():
        said = environment.run("porch", *command, status=2)
        assert f"porch-widget[{extra}]" in said
        assert "Traceback" not in said
    environment.run(*shlex.split(said.rpartition(": ")[2]), "--no-compile")
    options = {"command": [environment.programs / "porch"], **environment.variables}
    with porch_serve(tmp_path, **options) as url:
        for lesson in lessons_in(ROOT / "tutorials"):
            status, page = fetch(f"{url}/lessons/{lesson.name}")
            assert (status, "Something went wrong here" in page) == (200, False), printed(tmp_path)


def lowest_versions():
    extras = [PROJECT["optional-dependencies"][name] for name in ("notebook", "dashboard", "lab")]
    needs = [need for group in (PROJECT["dependencies"], *extras) for need in group]
    assert all(">=" in need for need in needs)
    # An extra may ask for more than the core does, and comes later.
    return ["==".join(floor) for floor in dict(need.split(">=") for need in needs).items()]


def test_a_table_plays_with_colabs_versions_and_leaves_them_alone(built, tmp_path):
    """Colab itself cannot be run here. Notebook 6 is the host that goes with its packages."""
    environment = Environment(tmp_path).install(
        *COLAB, f"porch-widget[lab] @ {built['whl'].as_uri()}"
    )
    cells = [new_code_cell(LAB_CELL), new_code_cell(f"from porch_widget import Table; {TABLE}")]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / "a.ipynb")
    port, token = free_port(), secrets.token_hex(8)
    url = f"http://127.0.0.1:{port}"
    options = ["--ip=127.0.0.1", f"--port={port}", f"--NotebookApp.token={token}", "--allow-root"]
    command = [environment.python, "-m", "notebook", "--no-browser", *options]
    with (
        server(command, f"{url}/api", tmp_path, **environment.variables),
        sync_playwright() as playwright,
        Visitor(launch_chromium(playwright)) as visitor,
    ):
        page = visitor.page
        page.goto(f"{url}/notebooks/a.ipynb?token={token}")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        expect(page.locator(".output").first).to_contain_text("win rate", timeout=90_000)
        play_and_take_help(visitor.player())


def pass_the_tests(python, pins, folder):
    source = copy_of_the_project(folder / "source")
    if (ROOT / "node_modules").exists():
        (source / "node_modules").symlink_to(ROOT / "node_modules")
    environment = Environment(folder, python, without=())
    environment.install("--editable", f"{source}[test]", *pins)
    print(environment.run("python", "--version"))
    for chosen in (["-n", "auto", "--ignore=tests/browser"], [ONE_BROWSER_GAME]):
        print(environment.run("pytest", "-q", "--tb=short", *chosen, cwd=source)[-500:])


def test_the_tests_pass_on_the_oldest_python_with_the_lowest_versions(tmp_path):
    oldest = PROJECT["requires-python"].removeprefix(">=")
    python = sys.executable
    if not sys.version.startswith(f"{oldest}."):
        python = from_conda_forge(f"python={oldest}", tmp_path) / "python"
    pass_the_tests(python, lowest_versions(), tmp_path)


def test_the_tests_pass_on_the_newest_python(tmp_path):
    python = os.environ.get("PORCH_NEWEST_PYTHON")
    pass_the_tests(python or from_conda_forge("python", tmp_path) / "python", [], tmp_path)
