"""A cell's output as HTML, whether it was saved in the notebook or has just been made."""

from collections.abc import Mapping
from html import escape
from typing import Any


def html_of(data: Mapping[str, Any]) -> str:
    """The richest form in a mime bundle that a plain page can show."""
    texts = {
        kind: "".join(value)
        for kind, value in data.items()
        if isinstance(value, str | list) and "json" not in kind
    }
    plain = texts.get("text/plain", "")
    if markup := texts.get("text/html") or texts.get("image/svg+xml"):
        return markup
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in texts:
            source = escape("".join(texts[kind].split()))
            return f'<img src="data:{kind};base64,{source}" alt="{escape(plain.strip("<>"))}">'
    return f'<pre tabindex="0">{escape(plain)}</pre>' if plain.strip() else ""
