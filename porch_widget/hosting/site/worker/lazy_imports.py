"""Modules that a first move does not need wait in archives, each fetched when it is wanted."""

import sys
import zipimport
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from ....text import catalogue, tr

LIBRARY = Path("/lib/site")
_MODULE_ENDINGS = (".pyc", ".py", ".so")


class NotDownloaded(ConnectionError):
    """js/site/python.ts knows it by its name, and calls again once the archive has come."""

    def __init__(self) -> None:
        super().__init__(tr("That needs a connection the first time. Try again when it is back."))


class LazyArchive:
    """The last place where an import looks: a zip of files that belong in `LIBRARY`."""

    def __init__(self, names: Iterable[str], path: str, fetch: Callable[[], bool]) -> None:
        self._names = set(names)
        self._path = path
        self._fetch = fetch
        """Puts the zip at its path if it can, and gives whether it is there."""

    def find_spec(
        self, module: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (names := files_of(module, self._names)):
            return None
        if not self._fetch():
            raise NotDownloaded
        # A project may look up its own version as it is imported.
        names += (n for n in self._names if n.startswith(f"{module}-") and n.endswith("/METADATA"))
        archive = zipimport.zipimporter(self._path)
        for name in names:
            (LIBRARY / name).parent.mkdir(parents=True, exist_ok=True)
            (LIBRARY / name).write_bytes(archive.get_data(name))
        for finder in filter(None, sys.path_importer_cache.values()):
            if not isinstance(finder, zipimport.zipimporter):
                finder.invalidate_caches()  # type: ignore[attr-defined]
        return PathFinder.find_spec(module, path)


def add_archive(names: str, path: str, fetch: Callable[[], bool]) -> None:
    sys.meta_path.append(LazyArchive(names.split("\n"), path, fetch))


def download_catalogues(download: Callable[[str], str]) -> None:
    """They are in no archive, so that a visitor has only their own."""

    def read_file(name: str) -> str:
        if text := download(name):
            return text
        raise NotDownloaded

    catalogue.read_file = read_file


def files_of(module: str, names: set[str]) -> list[str]:
    """The module's own file among these. A package also has the data files in its folder."""
    stem = module.replace(".", "/")
    if found := [stem + ending for ending in _MODULE_ENDINGS if stem + ending in names]:
        return found
    if found := list(names & {f"{stem}/__init__.py", f"{stem}/__init__.pyc"}):
        data = (name for name in names if not name.endswith(_MODULE_ENDINGS))
        return found + [name for name in data if name.rpartition("/")[0] == stem]
    return []
