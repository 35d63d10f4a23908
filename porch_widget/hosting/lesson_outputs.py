"""What a translated lesson shows of its saved outputs, which hold English."""

import base64
import hashlib
import json
import re
from typing import Any

from ..klondike.pictures import only_a_picture
from ..text import catalogue, language
from .lesson_prose import HAS_WORDS
from .notebook_files import Cell, Notebook, is_shown, runs

Outputs = list[dict[str, Any]]

_PICTURE = re.compile(r'(<img src="data:image/svg\+xml;base64,([^"]*)" alt=")([^"]*)("[^>]*>)')
_WORDS_IN_SVG = re.compile(r">[^<]*[a-z]{2}[^<]*</(?:text|tspan|title)>")


def stored_cells(notebook: Notebook) -> list[Cell]:
    cells = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    return [cell for cell in cells if is_shown(cell) and not runs(cell)]


def digest_of(english: Notebook) -> str:
    """It changes with the code of a stored cell, and with what that gives."""
    texts = [
        "".join(text)
        for cell in stored_cells(english)
        for text in [cell["source"], *map(_text_of, cell["outputs"])]
    ]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def remade_outputs(english: Notebook, code: str) -> list[Outputs] | None:
    """Those of each stored cell, if `scripts/translate.py` has run them as they now are."""
    try:
        remade: dict[str, list[Outputs]] = json.loads(catalogue.read_file(f"{code}-outputs.json"))
    except FileNotFoundError:
        return None
    return remade.get(digest_of(english))


def pictures_alone(outputs: Outputs, code: str) -> Outputs:
    """The cards, with no word of English, to stand there until the cell has run."""
    html = "".join("".join(output.get("data", {}).get("text/html", "")) for output in outputs)
    pictures = "".join(
        f"<div>{start}{'' if HAS_WORDS.search(alt) else alt}{end}</div>"
        for start, drawing, alt, end in _PICTURE.findall(html)
        if not _WORDS_IN_SVG.search(base64.b64decode(drawing).decode())
    )
    if not pictures:
        return []
    if 'class="porch-picture"' in html:
        with language(code):
            pictures += only_a_picture()
    return [{"output_type": "display_data", "metadata": {}, "data": {"text/html": pictures}}]


def _text_of(output: dict[str, Any]) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
