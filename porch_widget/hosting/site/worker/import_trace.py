"""A visit acted out while the site is written, to see which modules it takes and when.

Byte code must come from the very Python that will run it, so that is made here too.
"""

import json
import marshal
import sys
import zipimport
from collections.abc import Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from .lazy_imports import LIBRARY

_NO_SOURCE_CHECK = bytes(12)
_WITHOUT_DOCSTRINGS = 2


def first_move() -> None:
    from .calls import connect

    connect(lambda _: None)
    from ...dashboard import Dashboard

    for query in ("", "deal=1", "tab=today"):
        table = Dashboard(query).table
        stamp = {"sender": "page", "revision": 1, "date": "2026-01-01"}
        table.hear({"type": "storage", "body": {"type": "opening"}, "number": 1, **stamp})
        for ticket in range(1, 9):
            answer = {"type": "answer", "ticket": ticket}
            table.hear({"type": "storage", "body": answer, "number": ticket + 1, **stamp})
        table.play("d")


def the_rest() -> None:
    # Only a lesson that makes Markdown needs it, so it can wait in the last archive.
    sys.modules["mistune"] = None  # type: ignore[assignment]
    for path in sorted((LIBRARY / "porch_widget").rglob("*.py")):
        module = ".".join(path.relative_to(LIBRARY).with_suffix("").parts).removesuffix(".__init__")
        try:
            import_module(module)
        except ImportError:
            continue  # It is for a server, or needs an extra.


def write_byte_code(modules: Iterable[str], folder: Path) -> None:
    standard = zipimport.zipimporter("/lib/python314.zip")
    for name in modules:
        origin = _origin_of(name)
        # A kernel's source is how its compiled form is found.
        if not origin.endswith(".py") or origin.endswith("kernel.py"):
            continue
        path = origin.removeprefix(f"{standard.archive}/").removeprefix(f"{LIBRARY}/")
        installed = origin.startswith(f"{LIBRARY}/")
        source = (LIBRARY / path).read_bytes() if installed else standard.get_data(path)
        level = 0 if "porch_widget/" in path else _WITHOUT_DOCSTRINGS
        code = compile(source, path, "exec", dont_inherit=True, optimize=level)
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{path}c").write_bytes(MAGIC_NUMBER + _NO_SOURCE_CHECK + marshal.dumps(code))


def _imported_from_files() -> set[str]:
    return {name for name in sys.modules if _origin_of(name).startswith("/")}


def _origin_of(module: str) -> str:
    return getattr(getattr(sys.modules[module], "__spec__", None), "origin", None) or ""


def trace(folder: str) -> None:
    """Write the byte code, and the names of the modules that were needed first and later."""
    first_move()
    first = _imported_from_files()
    the_rest()
    stages = {"first": sorted(first), "later": sorted(_imported_from_files() - first)}
    write_byte_code(list(sys.modules), Path(folder, "code"))
    Path(folder, "modules.json").write_text(json.dumps(stages))
