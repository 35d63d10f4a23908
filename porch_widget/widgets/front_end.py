"""The script and styles that draw every widget, sent to the page once for each kernel."""

from __future__ import annotations

from pathlib import Path
from typing import ClassVar

import ipywidgets
import traitlets

STATIC = Path(__file__).parent / "static"


def built(name: str) -> str:
    """A file that `npm run build` made."""
    return (STATIC / name).read_text(encoding="utf-8")


class FrontEnd(ipywidgets.Widget):  # type: ignore[misc]
    """A model with no view, which `js/loader` reads.

    It is state and not a message, so that a table also appears while Python is busy, and in a
    notebook exported with its widgets.
    """

    script = traitlets.Unicode(read_only=True).tag(sync=True)
    styles = traitlets.Unicode(read_only=True).tag(sync=True)

    _shared: ClassVar[FrontEnd | None] = None
    _built_at: ClassVar[list[int]] = []

    @classmethod
    def shared(cls) -> FrontEnd:
        """A new one after each build, so that the next widget shows an edit with no restart."""
        built_at = [path.stat().st_mtime_ns for path in sorted(STATIC.glob("porch.*"))]
        # `Widget.close_all()` closes this one too.
        if cls._shared is None or cls._shared.comm is None or built_at != cls._built_at:
            cls._shared, cls._built_at = cls(), built_at
        return cls._shared

    @traitlets.default("script")
    def _read_script(self) -> str:
        return built("porch.js")

    @traitlets.default("styles")
    def _read_styles(self) -> str:
        return built("porch.css")

    def set_state(self, sync_data: object) -> None:
        """No page may change the script that other pages run."""

    def __repr__(self) -> str:
        return "<FrontEnd>"
