"""Reading a lesson's notebook, with the pictures beside it taken in so that it stands alone."""

import base64
import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Notebook = dict[str, Any]
Cell = dict[str, Any]

_MOST_MEGABYTES = 20
_KINDS = {
    "png": "png",
    "jpg": "jpeg",
    "jpeg": "jpeg",
    "gif": "gif",
    "webp": "webp",
    "svg": "svg+xml",
}
_PICTURE = rf"""(?P<name>[^"'<>\[\]\n]{{1,200}}?\.(?P<ending>{"|".join(_KINDS)}))"""
_IN_PROSE = re.compile(rf"""(?P<lead>(?:\]\(|\]:) *<?|src=["']){_PICTURE}(?=[\s)"'>]|$)""", re.I)
_IN_CODE = re.compile(rf"""["']{_PICTURE}["']""", re.I)


def read_notebook(path: Path) -> Notebook:
    """With each cell's source as one text. A `ValueError` says if it is no notebook."""
    if not path.is_file():
        raise ValueError(f"There is no notebook {path}.")
    _require_room(path, size := path.stat().st_size)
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
    pictures = _Pictures(path, size)
    for cell in filter(is_shown, notebook["cells"]):
        if cell["cell_type"] == "markdown":
            pictures.attach_to(cell)
        elif runs(cell):
            pictures.keep_for(cell)
    return notebook


def is_shown(cell: Cell) -> bool:
    return "notebook-only" not in cell["metadata"].get("tags", ())


def runs(cell: Cell) -> bool:
    """Whether it is run for each visitor."""
    is_stored = "stored" in cell["metadata"].get("tags", ())
    return cell["cell_type"] == "code" and is_shown(cell) and not is_stored


def files_for_code(notebook: Notebook) -> dict[str, bytes]:
    """The pictures that its code opens, by the paths that it gives."""
    kept = (cell["metadata"].get("pictures", {}) for cell in notebook["cells"])
    named = {name: data for pictures in kept for name, data in pictures.items()}
    return {name: base64.b64decode(data) for name, data in named.items() if _stays_inside(name)}


class _Pictures:
    def __init__(self, notebook: Path, size: int) -> None:
        self._notebook, self._size = notebook, size

    def attach_to(self, cell: Cell) -> None:
        def attached(found: re.Match[str]) -> str:
            if not (data := self._read(unquote(found["name"]))):
                return found[0]
            attachments, ending = cell.setdefault("attachments", {}), found["ending"].lower()
            name = f"beside-{len(attachments)}.{ending}"
            attachments[name] = {f"image/{_KINDS[ending]}": data}
            return f"{found['lead']}attachment:{name}"

        cell["source"] = _IN_PROSE.sub(attached, cell["source"])

    def keep_for(self, cell: Cell) -> None:
        for name in filter(
            _stays_inside, (one["name"] for one in _IN_CODE.finditer(cell["source"]))
        ):
            if data := self._read(name):
                cell["metadata"].setdefault("pictures", {})[name] = data

    def _read(self, name: str) -> str | None:
        if ":" in name or name.startswith(("//", "\\\\")) or "\0" in name:
            return None
        if not (path := self._notebook.parent / name).is_file():
            return None
        self._size += path.stat().st_size
        _require_room(self._notebook, self._size)
        return base64.b64encode(path.read_bytes()).decode()


def _stays_inside(name: str) -> bool:
    return not re.search(r"^[/\\]|:|\.\.[/\\]", name)


def _require_room(path: Path, size: int) -> None:
    if size > _MOST_MEGABYTES * 2**20:
        raise ValueError(
            f"{path} is too big for a lesson, which may have {_MOST_MEGABYTES} MB in all."
        )
