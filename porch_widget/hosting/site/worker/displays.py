"""Stands in for `IPython.display`, with what a lesson needs of it."""

import base64
from collections.abc import Callable
from html import escape
from pathlib import Path

sinks: list[Callable[..., None]] = []
"""That of the cell which is running."""


def display(*values: object, **_options: object) -> None:
    for sink in sinks:
        sink(*values)


class HTML:
    kind = "text/html"

    def __init__(self, data: str) -> None:
        self.data = data

    def _repr_mimebundle_(self) -> dict[str, str]:
        return {self.kind: self.data}


class Markdown(HTML):
    kind = "text/markdown"


class Latex(HTML):
    kind = "text/latex"


class Math(Latex):
    def __init__(self, data: str) -> None:
        super().__init__(f"$${data.strip('$')}$$")


class SVG(HTML):
    def __init__(self, data: str = "", filename: str = "") -> None:
        super().__init__(data if "<" in data else Path(filename or data).read_text("utf-8"))


class Image(HTML):
    def __init__(
        self,
        data: str | bytes = "",
        url: str = "",
        filename: str = "",
        width: int | None = None,
        alt: str = "",
        **_options: object,
    ) -> None:
        if not url and isinstance(data, str) and "://" in data:
            url = data
        elif not url:
            picture = data if isinstance(data, bytes) else Path(filename or data).read_bytes()
            # A browser tells one kind of picture from another by its first bytes.
            url = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
        size = f' width="{int(width)}"' if width else ""
        super().__init__(f'<img src="{escape(url)}" alt="{escape(alt)}"{size}>')
