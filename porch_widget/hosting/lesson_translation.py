"""A lesson in another language, made from its English notebook, so code and figures stand once."""

import copy
import json
from collections.abc import Iterator

from ..text import ENGLISH, catalogue
from .lesson_code import code_messages, translated_code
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
    """A new notebook. Whatever has no translation stays as it is."""
    notebook = copy.deepcopy(notebook)
    if code == ENGLISH:
        return notebook
    known = json.loads(catalogue.read_file(f"{code}-lessons.json"))
    words = {english: forms[0] for english, forms in known.items() if forms and forms[0]}
    cells = _with_remark(notebook)["cells"]
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell["source"] = translated_code(source, words)
            cell["outputs"] = []
        else:
            cell["source"] = translated_prose(source, words, catalogue.catalogue_of(code))
    # The first may be one that is not run for a visitor.
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        asking = f"import porch_widget\n\nporch_widget.set_language({json.dumps(code)})\n\n"
        cell["source"] = asking + cell["source"]
        if runs(cell):
            break
    return notebook


def _with_remark(notebook: Notebook) -> Notebook:
    has_ids = notebook.get("nbformat_minor", 0) >= 5
    remark = {"cell_type": "markdown", "metadata": {}, "source": _REMARK}
    notebook["cells"].append(remark | {"id": "translation"} if has_ids else remark)
    return notebook
