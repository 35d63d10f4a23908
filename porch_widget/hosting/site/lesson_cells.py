"""A lesson's cells as its page first shows them: prose, code, and the outputs that were saved."""

import re
from html import escape
from typing import Any, NamedTuple

import mistune

from ..lessons import Notebook, is_shown
from .worker.outputs import html_of

_TAG = re.compile(r"<[^>]*>")
_SHOWN_PARTS = ("cell_type", "source", "attachments")


class Cell(NamedTuple):
    html: list[str]
    """The prose, or else each output."""
    code: str | None = None
    runs: bool = False


class _Renderer(mistune.HTMLRenderer):
    def heading(self, text: str, level: int, **_: Any) -> str:
        """With the id that Jupyter gives it, which links to a section use."""
        name = _TAG.sub("", text).replace(" ", "-").replace('"', "&quot;")
        return f'<h{level} id="{name}">{text}</h{level}>\n'


def cells_of(notebook: Notebook) -> list[Cell]:
    # A notebook is its author's own, and runs its Python on the page in any case.
    markdown = mistune.create_markdown(
        renderer=_Renderer(escape=False, allow_harmful_protocols=True),
        plugins=["strikethrough", "table", "url"],
    )
    cells = []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cells.append(Cell([_with_attachments(str(markdown(cell["source"])), cell)]))
        elif cell["cell_type"] == "code":
            saved = cell["metadata"].get("stored", cell)
            outputs = [html for output in saved["outputs"] if (html := _saved_html(output))]
            if saved["source"].strip():
                cells.append(Cell(outputs, saved["source"], runs=saved is cell))
    return cells


def as_shown(notebook: Notebook) -> Notebook:
    """The notebook with no more in it than its page shows, since all of a site is public."""
    cells = []
    for cell in filter(is_shown, notebook["cells"]):
        kept = {part: cell[part] for part in _SHOWN_PARTS if part in cell}
        kept["metadata"] = {"tags": cell["metadata"].get("tags", [])}
        if cell["cell_type"] == "code":
            outputs = [
                html_output(html) for output in cell["outputs"] if (html := _saved_html(output))
            ]
            cells.append(kept | {"execution_count": None, "outputs": outputs})
        elif cell["cell_type"] == "markdown":
            cells.append(kept)
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


def html_output(html: str) -> dict[str, Any]:
    return {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}


def _saved_html(output: dict[str, Any]) -> str:
    printed = output.get("text", "") if output.get("name") == "stdout" else ""
    return html_of(output.get("data") or {"text/plain": printed})


def _with_attachments(html: str, cell: dict[str, Any]) -> str:
    """A picture that is pasted into a cell is kept in the notebook."""
    for name, forms in cell.get("attachments", {}).items():
        for kind, data in forms.items():
            address = escape(f"data:{kind};base64,{''.join(''.join(data).split())}")
            html = html.replace(f'"{mistune.escape_url(f"attachment:{name}")}"', f'"{address}"')
    return html
