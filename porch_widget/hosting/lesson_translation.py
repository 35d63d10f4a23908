"""A lesson in another language, made from its English notebook, so code and figures stand once."""

import copy
import json
from collections.abc import Iterator
from pathlib import Path

from ..text import ENGLISH, catalogue
from .lesson_code import code_messages, translated_code
from .lesson_outputs import pictures_alone, remade_outputs, stored_cells
from .lesson_prose import prose_messages, translated_prose
from .notebook_files import Notebook, read_notebook, runs
from .tutorials import shipped_folder

TRANSLATED = (
    "play",
    "1-rules",
    "2-draw-and-scoring",
    "3-strategy",
    "4-mistakes",
    "7-getting-better",
    "8-draw-3",
)
"""Those that a player needs. The rest teach programming."""

_REMARK = "*This translation is by a model, and has not been checked by a native speaker.*"


def lesson_messages() -> Iterator[tuple[str, str, str]]:
    """For the catalogue: each message, the name of its lesson, and a comment for translators."""
    for name in TRANSLATED:
        for cell in _with_remark(read_notebook(shipped_folder() / f"{name}.ipynb"))["cells"]:
            messages = code_messages if cell["cell_type"] == "code" else prose_messages
            yield from ((message, name, comment) for message, comment in messages(cell["source"]))


def translated(notebook: Notebook, code: str) -> Notebook:
    """A new notebook, with no English in its saved outputs."""
    if code == ENGLISH:
        return copy.deepcopy(notebook)
    remade = remade_outputs(notebook, code)
    notebook = reworded(notebook, code)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"] = pictures_alone(cell["outputs"], code)
    for index, cell in enumerate(stored_cells(notebook)):
        if remade:
            cell["outputs"] = remade[index]
        else:
            # The prose speaks of what it shows, so the visitor has to wait for it.
            cell["metadata"]["tags"].remove("stored")
    return notebook


def translated_file(path: Path, code: str) -> bytes:
    """A shipped notebook, for a reader's own copy."""
    if code == ENGLISH or path.stem not in TRANSLATED:
        return path.read_bytes()
    notebook = translated(json.loads(path.read_bytes()), code)
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def reworded(notebook: Notebook, code: str) -> Notebook:
    """A new notebook with its prose and strings translated, as far as the catalogue goes."""
    known = json.loads(catalogue.read_file(f"{code}-lessons.json"))
    words = {english: forms[0] for english, forms in known.items() if forms and forms[0]}
    notebook = _with_remark(copy.deepcopy(notebook))
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell["source"] = translated_code(source, words)
        else:
            cell["source"] = translated_prose(source, words, catalogue.catalogue_of(code))
    # js/jupyterlab/opener.ts knows these lines. The first cell may not be run for a visitor.
    asking = f"import porch_widget\n\nporch_widget.set_language({json.dumps(code)})\n\n"
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        cell["source"] = asking + cell["source"]
        if runs(cell):
            break
    return notebook


def _with_remark(notebook: Notebook) -> Notebook:
    has_ids = notebook.get("nbformat_minor", 0) >= 5
    remark = {"cell_type": "markdown", "metadata": {}, "source": _REMARK}
    notebook["cells"].append(remark | {"id": "translation"} if has_ids else remark)
    return notebook
