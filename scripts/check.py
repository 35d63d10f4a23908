"""Install what is needed, then run every quick check, or else the slower tests."""

import argparse
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

from environment import PYTHON, install, program, run

_LAUNCH_CHROMIUM = """
import sys
from playwright.sync_api import Error, sync_playwright
from tests.browser.hosts import launch_chromium
with sync_playwright() as playwright:
    try:
        launch_chromium(playwright).close()
    except Error as error:
        sys.exit(error.message.splitlines()[0])
"""
_CONDAS = ("micromamba", "mamba", "conda")
_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_NO_CHROMIUM = """The browser tests need Chromium, and none could be started. Do one of these:
  sudo apt-get install chromium            (Debian; elsewhere, put chromium or Chrome on PATH)
  .venv/bin/python -m playwright install --with-deps chromium
  set PORCH_CHROMIUM to the path of a Chromium or Chrome"""

_LENGTHY_TESTS_PROGRAMS = {
    "wine": ["wine", "wine64"],
    "firefox-esr": ["firefox-esr"],
    "WebKitWebDriver": ["webkit2gtk-driver"],
    "Xvfb": ["xvfb"],
}
"""Each with the Debian packages that give it."""

_LENGTHY_TESTS_PACKAGES = ["torch==2.13.0", "sb3-contrib>=2.9", "moviepy>=2"]
"""Too large for the `dev` extra. Left to itself, sb3-contrib takes the newest torch, with CUDA."""

_SLOW_NOTEBOOKS = ["--ignore=tutorials/9-agents.ipynb", "--ignore=tutorials/10-vegas.ipynb"]
_END_A_HANG = ["-o", "faulthandler_timeout=300", "-o", "faulthandler_exit_on_timeout=true"]


def install_with_apt(*packages: str) -> bool:
    """Install the system's packages. False where there is no apt, or no right to use it."""
    allowed = bool(shutil.which("apt-get")) and hasattr(os, "geteuid") and os.geteuid() == 0
    if allowed:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", *packages)
    return allowed


def install_for_lengthy_tests() -> None:
    def missing() -> dict[str, list[str]]:
        return {name: of for name, of in _LENGTHY_TESTS_PROGRAMS.items() if not shutil.which(name)}

    if missing():
        install_with_apt(*chain(*missing().values()))
    if absent := missing():
        sys.exit(
            f"The lengthy tests need {', '.join(absent)} on PATH, and could not install that. "
            f"On Debian:\n  sudo apt-get install {' '.join(chain(*absent.values()))}"
        )
    for package in _LENGTHY_TESTS_PACKAGES:
        if run(PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", package):
            sys.exit(f"The lengthy tests need {package}; pip's message above says what failed.")


def install_beside_python(npm: str) -> None:
    """The front end's tools, and the system's Chromium if none is to be found."""
    if run(npm, "ci", "--silent"):
        sys.exit("npm could not install the front end's tools.")
    if not (os.environ.get("PORCH_CHROMIUM") or any(map(shutil.which, _CHROMIUMS))):
        install_with_apt(
            "--no-install-recommends", "chromium", "fonts-dejavu-core", "fonts-liberation"
        )


def require_chromium() -> None:
    """Where no Chromium starts, install Playwright's."""
    if run(PYTHON, "-c", _LAUNCH_CHROMIUM) == 0:
        return
    if not os.environ.get("PORCH_CHROMIUM"):
        run(PYTHON, "-m", "playwright", "install", "chromium")
    if run(PYTHON, "-c", _LAUNCH_CHROMIUM):
        sys.exit(_NO_CHROMIUM)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--slow", action="store_true", help="classes, offline play, bad days, hosts")
    which.add_argument(
        "--lengthy", action="store_true", help="soak, proofs, installs, Wine, other browsers"
    )
    asked = parser.parse_args()
    if (asked.slow or asked.lengthy) and not any(map(shutil.which, _CONDAS)):
        sys.exit("These tests need micromamba, mamba or conda on PATH, for VS Code and Pythons.")
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("The checks need Node 20 or later, with npm on PATH.")
    with ThreadPoolExecutor() as meanwhile:
        others = meanwhile.submit(install_beside_python, npm)
        install("dev")
        others.result()
    require_chromium()
    if asked.lengthy:
        install_for_lengthy_tests()

    pytest = [PYTHON, "-m", "pytest", "-q"]
    in_two = [*pytest, "--numprocesses=2", "--dist=loadfile", *_END_A_HANG]
    checks = [
        [program("ruff"), "check", "."],
        [program("ruff"), "format", "--check", "."],
        [program("mypy")],
        [program("lint-imports")],
        [npm, "run", "--silent", "check"],
        [*pytest, "--nbval", "--numprocesses=2", "--dist=loadscope", "tutorials", *_SLOW_NOTEBOOKS],
        # Apart, since a worker that leaves the browser tests must start JupyterLab again.
        [*in_two, "--ignore=tests/browser"],
        [*in_two, "tests/browser"],
    ]
    if asked.slow:
        checks = [[*in_two, "-m", "slow and not lengthy"]]
    elif asked.lengthy:
        checks = [[*pytest, "--numprocesses=2", "--dist=loadfile", "-m", "lengthy"]]
    failed = []
    for check in checks:
        name = " ".join([Path(check[0]).name, *check[1:]])
        print(f"\n== {name}", flush=True)
        if run(*check):
            failed.append(name)
    for name in failed:
        print(f"FAILED: {name}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
