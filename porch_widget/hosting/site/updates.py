"""What a folder holds of an earlier site, and writing over that with nothing lost."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..lessons import Lesson, all_lessons, name_of
from ..notebook_files import read_notebook
from .lesson_cells import as_shown
from .published_lessons import lessons_listed, notebook_of_page
from .sources import Files

MANIFEST = "porch-site.json"
VERSIONED = re.compile(r"(notebooks/)?(app|runtime)-")
"""The files that are named after their contents, and that an open page may still ask for."""
_VERSION = 2
_OWNERS_FILES = {"CNAME", "Thumbs.db", "desktop.ini"}
"""With hidden files, these do not make a folder somebody's own work."""


@dataclass(frozen=True)
class EarlierSite:
    folder: Path
    files: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Files of the version before, for pages that still name them."""
    lessons: list[Lesson] = field(default_factory=list)
    """The teacher's own. Each one's path is that of its page."""
    address: str = ""

    @property
    def has_notebooks(self) -> bool:
        return "notebooks/jupyter-lite.json" in self.files

    def lessons_after(
        self, given: Sequence[Lesson], removed: Sequence[str], scratch: Path
    ) -> list[Lesson]:
        """The teacher's lessons after an update. One given again keeps its place and address."""
        earlier = {lesson.name.casefold(): lesson for lesson in self.lessons}
        fresh = {lesson.name.casefold(): lesson for lesson in given}
        if removed and not self.files:
            raise ValueError(f"There is no site in {self.folder} to remove a lesson from.")
        for name in removed:
            key = name_of(Path(name.removesuffix(".ipynb") + ".ipynb")).casefold()
            if key in fresh:
                raise ValueError(f"The lesson {name} is both given and removed.")
            if not earlier.pop(key, None):
                has = ", ".join(lesson.name for lesson in self.lessons) or "none"
                raise ValueError(f"The site has no lesson {name} of your own. It has {has}.")
        lessons = [
            replace(fresh.pop(key), name=old.name) if key in fresh else self._again(old, scratch)
            for key, old in earlier.items()
        ]
        return [*lessons, *fresh.values()]

    def _again(self, lesson: Lesson, scratch: Path) -> Lesson:
        """From the fullest copy of its notebook that the site has."""
        copies = (f"notebooks/files/{lesson.name}.ipynb", _copy_of(lesson))
        paths = [self.folder / name for name in copies if name in self.files]
        if not (path := next(filter(Path.is_file, paths), None)):
            path = scratch / f"{lesson.name}.ipynb"
            path.write_bytes(_json(notebook_of_page(lesson.path)))
        return replace(lesson, path=path)

    def write_over(self, files: Files, lessons: Sequence[Lesson]) -> None:
        """Pages are written after what they name, so that the folder can be served meanwhile."""
        copies = {_copy_of(one): _json(as_shown(read_notebook(one.path))) for one in lessons}
        files = copies | files
        names = sorted(files)
        left = [name for name in self.files if name not in files]
        kept = [name for name in left if VERSIONED.match(name)] or self.kept
        stale = {*self.files, *self.kept} - {*files, *kept}
        listed = [{"name": one.name, "title": one.title, "summary": one.summary} for one in lessons]

        def note(kept: list[str]) -> None:
            manifest = {"version": _VERSION, "files": names, "kept": kept, "lessons": listed}
            manifest |= {"address": self.address} if self.address else {}
            _write(self.folder / MANIFEST, _json(manifest))

        # First of all, so that a run that is cut short leaves a folder that is known as a site.
        note([*kept, *stale])
        for name, data in files.items():
            _write(self.folder / name, data)
        for name in stale:
            (self.folder / name).unlink(missing_ok=True)
            with suppress(OSError):
                os.removedirs((self.folder / name).parent)
        note(kept)


def earlier_site(folder: Path) -> EarlierSite:
    """A `ValueError` says why the folder cannot take a site."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, and the site needs a folder.")
    if (folder / MANIFEST).is_file():
        return _from_manifest(folder)
    for path in sorted(folder.glob("[!.]*")):
        if path.name not in _OWNERS_FILES:
            raise ValueError(
                f"{folder} holds other files, such as {path.name}. Name a new or empty folder."
            )
    return EarlierSite(folder)


def _from_manifest(folder: Path) -> EarlierSite:
    inside = folder.resolve()
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if not (newer := manifest["version"] > _VERSION):
            files, kept = (
                [name for name in manifest[part] if inside in (folder / name).resolve().parents]
                for part in ("files", "kept")
            )
            listed = manifest["lessons"] if manifest["version"] > 1 else _own_listed(folder, files)
            lessons = [
                Lesson(**about, path=folder / "lessons" / about["name"] / "index.html")
                for about in listed
                if re.fullmatch(r"[\w-]+", about["name"])
            ]
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{folder / MANIFEST} is damaged. Name a new or empty folder.") from None
    if newer:
        raise ValueError(f"A later release wrote {folder}. Upgrade porch-widget to update it.")
    # A lesson whose page has been deleted by hand stays deleted.
    lessons = [one for one in lessons if one.path.is_file()]
    return EarlierSite(folder, files, kept, lessons, str(manifest.get("address", "")))


def _own_listed(folder: Path, files: list[str]) -> list[dict[str, str]]:
    """Version 1 of the manifest did not name the lessons, but the page of contents does."""
    contents = folder / "lessons" / "index.html"
    if "lessons/index.html" not in files or not contents.is_file():
        return []
    course = {lesson.name for lesson in all_lessons()}
    return [one for one in lessons_listed(contents.read_text("utf-8")) if one["name"] not in course]


def _copy_of(lesson: Lesson) -> str:
    return f"lessons/{lesson.name}/lesson.ipynb"


def _json(value: object) -> bytes:
    return json.dumps(value).encode()


def _write(path: Path, data: bytes) -> None:
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(data)
    draft.replace(path)
