"""Folders that are slow to make, kept from one `porch site` to the next."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

_KEPT_OF_A_KIND = 12


def cache_folder() -> Path:
    return Path(os.environ.get("PORCH_CACHE") or user_cache_path("porch-widget", appauthor=False))


def cached(kind: str, key: str, make: Callable[[Path], object]) -> Path:
    """The folder of this kind and key. If there is none, `make` is given an empty one to fill."""
    folder = cache_folder() / kind / key
    if folder.is_dir():
        folder.touch()
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        draft = Path(scratch, key)
        draft.mkdir()
        make(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process has just made the same.
                raise
    by_last_use = sorted(folder.parent.glob("[!.]*"), key=lambda one: one.stat().st_mtime)
    for old in by_last_use[:-_KEPT_OF_A_KIND]:
        shutil.rmtree(old, ignore_errors=True)
    return folder
