"""A cell's output as HTML, whether it was saved in the notebook or has just been made."""

from collections.abc import Mapping
from html import escape
from typing import Any

from ..reporting.formulas import LOST_BACKSLASH, WRITE_IT_RAW, fault_mark

WIDGET = "application/vnd.jupyter.widget-view+json"


def html_of(data: Mapping[str, Any]) -> str:
    """The richest form in a mime bundle that a plain page can show."""
    texts = {
        kind: "".join(value)
        for kind, value in data.items()
        if isinstance(value, str | list) and "json" not in kind
    }
    # A saved widget's text is the Python that made it.
    plain = "" if WIDGET in data else texts.get("text/plain", "")
    if markup := texts.get("text/html"):
        return markup
    if prose := texts.get("text/markdown") or texts.get("text/latex"):
        from .markdown import html_of_markdown  # On the site it is a download.

        is_garbled = LOST_BACKSLASH.search(prose)
        return html_of_markdown(prose) + (fault_mark(WRITE_IT_RAW) if is_garbled else "")
    if drawing := texts.get("image/svg+xml"):
        return drawing
    for kind in ("image/png", "image/jpeg", "image/gif", "image/webp"):
        if kind in texts:
            source = escape("".join(texts[kind].split()))
            return f'<img src="data:{kind};base64,{source}" alt="{escape(plain.strip("<>"))}">'
    return f'<pre tabindex="0">{escape(plain)}</pre>' if plain.strip() else ""


def html_of_saved(output: Mapping[str, Any]) -> str:
    """Of one item of a cell's outputs. Errors and warnings give none."""
    printed = output.get("text", "") if output.get("name") == "stdout" else ""
    return html_of(output.get("data") or {"text/plain": printed})
