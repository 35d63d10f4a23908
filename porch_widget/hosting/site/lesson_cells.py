"""A lesson's cells as its page first shows them: prose, code, and the outputs that were saved."""

from typing import Any, NamedTuple

from ..notebook_files import Notebook, is_shown
from ..outputs import html_of_saved

_SHOWN_PARTS = ("cell_type", "source", "attachments")
_SHOWN_METADATA = ("tags", "jupyter", "pictures")


class Cell(NamedTuple):
    html: list[str]
    """The prose, or else each output."""
    code: str | None = None
    """What a visitor can unfold. None for prose."""
    source: str = ""
    """What is run."""
    pictures: object = None


def cells_of(notebook: Notebook) -> list[Cell]:
    """Of one that has been prepared."""
    cells = []
    for cell in notebook["cells"]:
        about = cell["metadata"]
        if cell["cell_type"] == "markdown":
            cells.append(Cell([about["html"]]))
        elif cell["cell_type"] == "code":
            outputs = list(filter(None, map(html_of_saved, about.get("stored", cell["outputs"]))))
            source = cell["source"] if cell["source"].strip() else ""
            if outputs or source or about["code"]:
                cells.append(Cell(outputs, about["code"], source, about.get("pictures")))
    return cells


def as_shown(notebook: Notebook) -> Notebook:
    """The notebook with no more in it than its page shows, since all of a site is public."""
    cells = []
    for cell in filter(is_shown, notebook["cells"]):
        kept = {part: cell[part] for part in _SHOWN_PARTS if part in cell}
        kept["metadata"] = {k: v for k, v in cell["metadata"].items() if k in _SHOWN_METADATA}
        if cell["cell_type"] == "code":
            outputs = [
                html_output(html) for output in cell["outputs"] if (html := html_of_saved(output))
            ]
            cells.append(
                kept | {"execution_count": cell.get("execution_count"), "outputs": outputs}
            )
        elif cell["cell_type"] == "markdown":
            cells.append(kept)
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


def html_output(html: str) -> dict[str, Any]:
    return {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}
