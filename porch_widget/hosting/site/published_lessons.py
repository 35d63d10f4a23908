"""Reading a teacher's lessons back from a site of version 1, which kept nothing but their pages."""

import re
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ..notebook_files import Notebook
from .lesson_cells import html_output

_LISTED = re.compile(
    r'<li><a class="site-card" href="([^"./][^"/]*)/">\s*<strong>(.*?)</strong> <span>(.*?)</span>'
)
_BODY = re.compile(
    r'data-lesson="[^"]*">(?:\n<p class="site-waiting".*?</p>)?(.*?)'
    r'(?:\n<p>To change this lesson.s Python[^\n]*)?(?:\n<p class="site-onward">[^\n]*)?\n</main>',
    re.DOTALL,
)
_CODE_CELL = re.compile(
    r'\n<div class="site-cell"( data-source="[^"]*")?>\n<details[^\n]*?<pre tabindex="0">(.*?)'
    r'</pre></details>(.*?)\n</div>(?=\n<div>|\n<div class="site-cell"|\Z)',
    re.DOTALL,
)


def lessons_listed(contents: str) -> list[dict[str, str]]:
    return [
        {"name": unquote(name), "title": unescape(title), "summary": unescape(summary)}
        for name, title, summary in _LISTED.findall(contents)
    ]


def notebook_of_page(page: Path) -> Notebook:
    """A notebook that makes the same page. Its prose is HTML, since the Markdown is lost."""
    if not (body := _BODY.search(page.read_text(encoding="utf-8"))):
        raise ValueError(f"{page} cannot be read as a lesson. Give its notebook with --lesson.")
    cells, start = [], 0
    for found in _CODE_CELL.finditer(body[1]):
        cells += [*_prose(body[1][start : found.start()]), _code(*found.groups())]
        start = found.end()
    cells += _prose(body[1][start:])
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


def _prose(html: str) -> list[dict[str, Any]]:
    # On one line, so that Markdown takes all of it as HTML.
    source = html.strip().replace("\n", "&#10;")
    return [{"cell_type": "markdown", "metadata": {}, "source": source}] if source else []


def _code(runs: str | None, source: str, outputs: str) -> dict[str, Any]:
    shown = [one.removesuffix("</div>") for one in outputs.split('\n<div class="site-output">')[1:]]
    return {
        "cell_type": "code",
        "execution_count": 1,
        "metadata": {} if runs else {"tags": ["stored"]},
        "source": unescape(source),
        "outputs": list(map(html_output, shown)),
    }
