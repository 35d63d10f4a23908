"""Fetching one file into an empty folder. Each way gives its path, or says why not by `OSError`."""

import http.client
import shutil
import ssl
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import truststore

from .programs import run_program

Announce = Callable[[str], object]
"""Is told each step, in words, as it begins."""

_MEGABYTE = 10**6
_MOST_MEGABYTES = 50
_SECONDS_OF_SILENCE = 30
_SECONDS_IN_ALL = 900


def by_url(url: str, announce: Announce, folder: Path) -> Path:
    path = folder / url.rpartition("/")[2]
    # Python's own list of authorities is empty on a new Mac, and lacks that of a school's filter.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with (
            urllib.request.urlopen(url, timeout=_SECONDS_OF_SILENCE, context=trust) as answer,
            path.open("wb") as file,
        ):
            whole = f" of {answer.length / _MEGABYTE:.1f}" if answer.length else ""
            for megabytes in range(_MOST_MEGABYTES):
                announce(f"Downloading: {megabytes}{whole} MB")
                if file.write(answer.read(_MEGABYTE)) < _MEGABYTE:
                    return path
    except (OSError, http.client.HTTPException) as error:
        raise OSError(f"The download failed: {getattr(error, 'reason', error)}.") from None
    raise OSError(f"The download went on past {_MOST_MEGABYTES} MB.")


def by_npm(package: str, folder: Path) -> Path:
    pack = [shutil.which("npm") or "npm", "pack", package, "--loglevel=error", "--fetch-retries=1"]
    return _by_program("npm", pack, folder, cause_line=0)


def by_pip(requirement: str, folder: Path, *options: str) -> Path:
    download = ["-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--retries=1"]
    one_wheel = ["--no-deps", "--only-binary=:all:", *options, requirement]
    with _python_with_pip() as python:
        return _by_program("pip", [python, *download, *one_wheel], folder)


@contextmanager
def _python_with_pip() -> Iterator[str]:
    """An environment that uv has made has no pip, but its Python can make one that has."""
    if find_spec("pip"):
        yield sys.executable
        return
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([sys.executable, "-m", "venv", scratch], capture_output=True)
        yield str(Path(scratch, "Scripts" if sys.platform == "win32" else "bin", "python"))


def _by_program(name: str, command: list[str], folder: Path, cause_line: int = -1) -> Path:
    run_program(name, command, seconds=_SECONDS_IN_ALL, folder=folder, cause_line=cause_line)
    files = list(folder.iterdir())
    if len(files) != 1:
        raise OSError(f"{name} fetched {len(files)} files, and not one.")
    return files[0]
