"""Windows' own Python, run under Wine on Linux.

Setting it up takes minutes, so it is kept in the user's cache folder, or in PORCH_WINE_CACHE.
The project is not installed there: it runs uncompiled, from this checkout.
"""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path
from zlib import crc32

from platformdirs import user_cache_path

from porch_widget import __version__
from tests.install.environments import ROOT, conda_forge, run, uv

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDS = [
    *PROJECT["dependencies"],
    *PROJECT["optional-dependencies"]["dashboard"],
    *PROJECT["optional-dependencies"]["lab"],
    *("hypothesis", "playwright", "pysol_cards", "pytest"),
    # Later releases of these call functions that Wine 8 lacks.
    *("jsonschema==4.25.1", "pywinpty==2.0.13", "rpds-py==0.18.0"),
]


def on_windows(path):
    """The name by which a Windows program knows one of our files."""
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self):
        assert shutil.which("wine"), "These tests need Wine: scripts/check.py --slow installs it."
        cache = Path(os.environ.get("PORCH_WINE_CACHE") or user_cache_path("porch-widget-wine"))
        self.prefix, self.home = cache / "prefix", cache / "python"
        recipe = repr([__version__, NEEDS])
        # Checkouts that need different packages share the cache.
        self.packages = cache / f"packages-{crc32(recipe.encode()):08x}"
        programs = [self.home, self.home / "Library" / "bin"]
        self.variables = {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # NumPy aborts in Wine's own C library. The other two would ask to download themselves.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
            "WINEPATH": ";".join(map(on_windows, programs)),
            "PYTHONPATH": ";".join(map(on_windows, [ROOT, self.packages])),
            "PYTHONPYCACHEPREFIX": on_windows(cache / "bytecode"),
            "LC_ALL": "C.UTF-8",
        }
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "lock").open("wb") as lock:
            import fcntl  # Only here, so that Windows itself can collect the tests and skip them.

            fcntl.flock(lock, fcntl.LOCK_EX)
            _once(self.home, PROJECT["requires-python"], self._install_python)
            _once(self.packages, recipe, self._install_packages)
            _once(self.prefix, run("wine", "--version", env=self._environment()), self._boot)

    def start(self, *arguments, cwd=ROOT, env=(), **streams):
        """Windows' Python with these arguments. Wine needs each stream to be a pipe or a file."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = ["wine", self.home / "python.exe", *arguments]
        return subprocess.Popen(command, cwd=cwd, env=self._environment() | dict(env), **pipes)

    def python(self, *arguments, status=0, **options):
        """What it printed, as bytes, on its two streams."""
        with self.start(*arguments, **options) as process:
            out, err = process.communicate()
        assert process.returncode == status, (out + err).decode(errors="replace")[-20_000:]
        return out, err

    def _environment(self):
        return {**os.environ, **self.variables}

    def _install_python(self):
        oldest = PROJECT["requires-python"].removeprefix(">=")
        conda_forge(f"python={oldest}", self.home, platform="win-64")
        # Pure packages land in a Linux-style folder, which Windows would confuse with Lib.
        shutil.rmtree(self.home / "lib", ignore_errors=True)

    def _install_packages(self):
        oldest = PROJECT["requires-python"].removeprefix(">=")
        platform = ["--python-platform", "windows", "--python-version", oldest]
        uv("pip", "install", *platform, "--target", self.packages, *NEEDS)
        for shared in ("etc", "share"):
            shutil.copytree(self.packages / shared, self.home / shared, dirs_exist_ok=True)
        about = self.packages / f"porch_widget-{__version__}.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(
            f"Name: {PROJECT['name']}\nVersion: {__version__}\n", encoding="utf-8"
        )

    def _boot(self):
        run("wine", "winecfg", "-v", "win10", env=self._environment())


def _once(folder, recipe, make):
    """Make a folder anew, unless it was made whole by this same recipe."""
    stamp = folder.with_suffix(".made")
    if not (stamp.exists() and stamp.read_text(encoding="utf-8") == recipe):
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        make()
        stamp.write_text(recipe, encoding="utf-8")
