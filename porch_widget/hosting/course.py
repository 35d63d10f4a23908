"""The lessons as they are served: their list, and each one made ready for a visitor."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from nbformat import NotebookNode

_LINK = re.compile(r"\[([^\]]*)\]\(([^)]*)\)")


@dataclass(frozen=True)
class Lesson:
    name: str
    """The notebook's file name, less its ending."""
    title: str
    summary: str


def lessons_in(folder: Path) -> list[Lesson]:
    """The numbered notebooks, in order. The others hold answers, or need a keyboard for Python."""
    return [_lesson(path) for path in sorted(folder.glob("[0-9]*-*.ipynb"))]


def prepare(notebook: NotebookNode, name: str, lessons: list[Lesson]) -> None:
    """Add what pages/index.html.j2 shows of a lesson, and spare the server its slow cells."""
    names = [lesson.name for lesson in lessons]
    lesson, *later = lessons[names.index(name) :]
    notebook.metadata["lesson"] = {**asdict(lesson), "next": asdict(later[0]) if later else None}

    def relink(link: re.Match[str]) -> str:
        target, ending, place = link[2].partition(".ipynb")
        if not ending or "://" in target:
            return link[0]
        return f"[{link[1]}]({target}{place})" if target in names else link[1]

    notebook.cells = [cell for cell in notebook.cells if "notebook-only" not in _tags(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK.sub(relink, cell.source)
        elif "stored" in _tags(cell):
            cell.metadata["stored"] = {"source": cell.source, "outputs": cell.outputs}
            cell.source = ""


def _tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", ()))


def _lesson(path: Path) -> Lesson:
    cells = json.loads(path.read_bytes())["cells"]
    texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    prose = re.sub("[*`]", "", _LINK.sub(r"\1", "\n\n".join(texts)))
    opening = re.search(r"^# ([^\n]+)\s+(.*?[.?!])(?:\s|$)", prose, re.MULTILINE | re.DOTALL)
    if not opening:
        return Lesson(path.stem, path.stem, "")
    return Lesson(path.stem, opening[1], " ".join(opening[2].split()))
