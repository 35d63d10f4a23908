"""Import paths of earlier releases. They keep working, and lead to where the code is now.

This file stands outside the layers: it imports nothing of ours until an old path is asked for.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

MOVED_MODULES = {
    "porch_widget.analysis.peeking": "porch_widget.analysis.peek",
    "porch_widget.analysis.retrying": "porch_widget.analysis.retry",
    "porch_widget.analysis.reviewing": "porch_widget.analysis.review",
    "porch_widget.lessons": "porch_widget.puzzles",
}
MOVED_NAMES = {
    "porch_widget.experiments": dict.fromkeys(
        ("BadRow", "ClassResults", "HandIn", "pick_deals", "read_class"), "porch_widget.classroom"
    ),
}


class _MovedModules:
    """Answers an import of an old module with the new one itself."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED_MODULES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED_MODULES[module.__name__])


def forward_moved_modules() -> None:
    sys.meta_path.append(_MovedModules())


def forward_moved_names(namespace: dict[str, Any]) -> None:
    """Let the module with these globals answer for the names that have left it."""
    module = namespace["__name__"]
    homes = MOVED_NAMES[module]

    def moved(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module(homes[name]), name)

    namespace["__getattr__"] = moved
    namespace["__all__"] = sorted([*namespace["__all__"], *homes])
