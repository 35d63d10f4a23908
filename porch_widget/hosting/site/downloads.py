"""Fetching one file into an empty folder. Each way gives its path, or says why not by `OSError`."""

import http.client
import shutil
import ssl
import subprocess
import sys
import urllib.request
from collections.abc import Callable
from pathlib import Path

import truststore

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
    options = ["--loglevel=error", "--fetch-retries=1"]
    return _by_program("npm", [shutil.which("npm") or "npm", "pack", package, *options], folder)


def by_pip(requirement: str, folder: Path, *options: str) -> Path:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    one_wheel = ["--no-deps", "--only-binary=:all:", "--retries=1"]
    return _by_program("pip", [*pip, *one_wheel, *options, requirement], folder)


def _by_program(name: str, command: list[str], folder: Path) -> Path:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_SECONDS_IN_ALL)
    except subprocess.TimeoutExpired:
        raise OSError(f"{name} took too long.") from None
    files = list(folder.iterdir())
    if done.returncode or len(files) != 1:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        # npm gives its cause first, and pip last.
        said = lines[0 if name == "npm" else -1] if lines else f"status {done.returncode}"
        raise OSError(f"{name} failed: {said.rstrip('.')}.")
    return files[0]
