"""A lesson's Markdown as HTML, with its formulas, the same on the site and under Voila."""

import re
from collections.abc import Mapping
from html import escape
from importlib import metadata
from typing import Any

import mistune

from ..reporting.formulas import FORMULA, drawn

# Markdown would take a formula's stars and underscores for its own, so each is put aside first.
_CODE = re.compile(r"^ *(`{3,}|~{3,}).*?(?:^ *\1|\Z)|(`+)[^`].*?\2|<pre.*?</pre>", re.M | re.S)
_ASIDE = re.compile("\ue000([0-9]+)\ue001")
_TAG = re.compile(r"<[^>]*>")


class _Renderer(mistune.HTMLRenderer):
    def heading(self, text: str, level: int, **_: Any) -> str:
        """With the id that Jupyter gives it, which links to a section use."""
        name = _TAG.sub("", text).replace(" ", "-").replace('"', "&quot;")
        return f'<h{level} id="{name}">{text}</h{level}>\n'


# A notebook is its author's own, and runs its Python on the page in any case.
_markdown = mistune.create_markdown(
    renderer=_Renderer(escape=False, allow_harmful_protocols=True),
    plugins=["strikethrough", "table", "url"],
)


def math_font() -> bytes:
    """STIX Two Math. Without such a font a browser cannot stretch a root's sign over a fraction."""
    (font,) = (file for file in metadata.files("ziamath") or () if file.suffix == ".ttf")
    return font.read_binary()


def html_of_markdown(source: str, attachments: Mapping[str, Mapping[str, Any]] = {}) -> str:
    formulas: list[re.Match[str]] = []

    def put_aside(formula: re.Match[str]) -> str:
        formulas.append(formula)
        return f"\ue000{len(formulas) - 1}\ue001"

    def as_written(tag: re.Match[str]) -> str:
        return _ASIDE.sub(lambda mark: escape(formulas[int(mark[1])][0]), tag[0])

    source, parts, start = re.sub("[\ue000\ue001]", "", source), [], 0
    for code in _CODE.finditer(source):
        parts += [FORMULA.sub(put_aside, source[start : code.start()]), code[0]]
        start = code.end()
    html = str(_markdown("".join([*parts, FORMULA.sub(put_aside, source[start:])])))
    html = _ASIDE.sub(lambda mark: drawn(formulas[int(mark[1])]), _TAG.sub(as_written, html))
    for name, forms in attachments.items():
        for kind, data in forms.items():
            address = escape(f"data:{kind};base64,{''.join(''.join(data).split())}")
            for spelled in (f"attachment:{name}", mistune.escape_url(f"attachment:{name}")):
                html = re.sub(f"""(["']){re.escape(spelled)}\\1""", f'"{address}"', html)
    return html
