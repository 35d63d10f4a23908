"""The lessons as they are served: their list, and each one made ready for a visitor."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from .tutorials import shipped_folder

Notebook = dict[str, Any]

_LINK = re.compile(r"\[([^\]]*)\]\(([^)]*)\)")
_EXERCISE = re.compile(r"""\bexercise\(["']([\w-]+)["']\)""")
_MOST_MEGABYTES = 20


@dataclass(frozen=True)
class Lesson:
    name: str
    """The notebook's file name, less its ending, as it stands in an address."""
    title: str
    summary: str
    path: Path = field(default=Path(), compare=False)
    exercises: tuple[str, ...] = field(default=(), compare=False)
    """The names of those of the course's exercises that it sets, in order."""


def lessons_in(folder: Path) -> list[Lesson]:
    """The numbered notebooks, in order. The others hold answers, or need a keyboard for Python."""
    paths = folder.glob("[0-9]*-*.ipynb")
    return [
        lesson_of(path) for path in sorted(paths, key=lambda path: (path.name.index("-"), path))
    ]


def all_lessons(own: Sequence[Path] = ()) -> list[Lesson]:
    """The course, and after it a teacher's own notebooks."""
    lessons = lessons_in(shipped_folder())
    for lesson in map(lesson_of, dict.fromkeys(own)):
        if any(other.name.casefold() == lesson.name.casefold() for other in lessons):
            raise ValueError(f"A lesson is named {lesson.name} already: rename {lesson.path}.")
        lessons.append(lesson)
    return lessons


def read_notebook(path: Path) -> Notebook:
    """The notebook, with each cell's source as one text. A `ValueError` says if it is none."""
    if not path.is_file():
        raise ValueError(f"There is no notebook {path}.")
    if path.stat().st_size > _MOST_MEGABYTES * 2**20:
        raise ValueError(f"{path} is too big for a lesson, which may have {_MOST_MEGABYTES} MB.")
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
            cell["metadata"] = dict(cell.get("metadata", {}))
            if cell["cell_type"] == "code":
                cell["outputs"] = [dict(output) for output in cell.get("outputs", ())]
        language = notebook.setdefault("metadata", {}).get("kernelspec", {}).get("language")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(f"{path} is not a Jupyter notebook (.ipynb), or is damaged.") from None
    if str(language or "python").lower() != "python":
        raise ValueError(f"{path} is written in {language}, and a lesson must be in Python.")
    return notebook


def prepare(notebook: Notebook, name: str, lessons: list[Lesson], address: str = "{}") -> None:
    """Add what a lesson's page shows of it, and spare the visitor its slow cells.

    `address` makes a lesson's name into the link to it from another lesson.
    """
    names = [lesson.name for lesson in lessons]
    lesson, *later = lessons[names.index(name) :]
    following = {"name": later[0].name, "title": later[0].title} if later else None
    notebook["metadata"]["lesson"] = {"name": name, "title": lesson.title, "next": following}

    def relink(link: re.Match[str]) -> str:
        file, ending, place = link[2].partition(".ipynb")
        if not ending or "://" in file:
            return link[0]
        target = name_of(Path(unquote(file + ending)))
        return f"[{link[1]}]({address.format(target)}{place})" if target in names else link[1]

    notebook["cells"] = list(filter(is_shown, notebook["cells"]))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = _LINK.sub(relink, cell["source"])
        elif cell["cell_type"] == "code" and "stored" in _tags(cell):
            cell["metadata"]["stored"] = {"source": cell["source"], "outputs": cell["outputs"]}
            cell["source"] = ""


def is_shown(cell: dict[str, Any]) -> bool:
    return "notebook-only" not in _tags(cell)


def _tags(cell: dict[str, Any]) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def name_of(path: Path) -> str:
    return "-".join(re.findall(r"\w+", path.stem)) or "lesson"


def lesson_of(path: Path) -> Lesson:
    cells = read_notebook(path)["cells"]
    texts = [cell["source"] for cell in cells if cell["cell_type"] == "markdown"]
    prose = re.sub("[*`]", "", _LINK.sub(r"\1", "\n\n".join(texts)))
    code = (cell["source"] for cell in cells if cell["cell_type"] == "code")
    exercises = tuple(dict.fromkeys(_EXERCISE.findall("\n".join(code))))
    if not (heading := re.search(r"^# +(.+)", prose, re.MULTILINE)):
        return Lesson(name_of(path), path.stem, "", path, exercises)
    opening = re.match(r"\s+([^#]*?[.?!])(?:\s|$)", prose[heading.end() :])
    summary = " ".join(opening[1].split()) if opening else ""
    return Lesson(name_of(path), heading[1].strip(), summary, path, exercises)
