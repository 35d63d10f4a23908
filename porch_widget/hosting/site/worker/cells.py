"""Running a lesson's cells, as a kernel would."""

import ast
import base64
import io
import linecache
import os
import sys
from contextlib import redirect_stdout
from itertools import count
from types import ModuleType
from typing import Any

from .lazy_imports import NotDownloaded
from .outputs import html_of
from .widgets import Widget

Output = dict[str, object]
"""Has "html" or "widget"."""

_FORMS = {"text/html": "_repr_html_", "image/svg+xml": "_repr_svg_", "image/png": "_repr_png_"}
_numbers = count(1)
_lesson = ModuleType("__main__")


def run_cell(source: str) -> dict[str, object]:
    """What the cell showed. If it stopped, also its "error", and what it found "missing"."""
    outputs: list[Output] = []
    printed = io.StringIO()

    def display(*values: object) -> None:
        if text := printed.getvalue():
            outputs.append({"html": html_of({"text/plain": text})})
            printed.seek(0)
            printed.truncate()
        outputs.extend(_output_of(value) for value in values if value is not None)

    sys.modules["__main__"] = _lesson
    vars(_lesson)["display"] = display
    try:
        with redirect_stdout(printed):
            display(_value_of(source))
    except NotDownloaded:
        raise
    except (Exception, SystemExit) as error:
        display()
        missing = error.name if isinstance(error, ImportError) else None
        return {"outputs": outputs, "error": f"{type(error).__name__}: {error}", "missing": missing}
    return {"outputs": outputs}


def keep_apart() -> None:
    """For set work: the lesson's tables neither show nor add to what this browser has saved."""
    os.environ["PORCH_UNSAVED"] = "1"


def show_as_done(exercise: str) -> None:
    """Mark the widget of this id, which the student got right at an earlier visit."""
    if stage := getattr(Widget.known_to_page[exercise], "_stage", None):
        with stage.changing():
            stage.extras["done"] = True


def _value_of(source: str) -> object:
    name = f"<cell {next(_numbers)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, name)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or source.rstrip().endswith(";"):
        exec(compile(tree, name, "exec"), vars(_lesson))
        return None
    tree.body.pop()
    exec(compile(tree, name, "exec"), vars(_lesson))
    return eval(compile(ast.Expression(last.value), name, "eval"), vars(_lesson))


def _output_of(value: object) -> Output:
    if isinstance(value, Widget):
        return {"widget": value}
    data = {"text/plain": repr(value)}
    if not isinstance(value, type):
        if hasattr(value, "_repr_mimebundle_"):
            data |= _without_metadata(value._repr_mimebundle_()) or {}
        for kind, method in _FORMS.items():
            if hasattr(value, method) and (form := _without_metadata(getattr(value, method)())):
                data[kind] = base64.b64encode(form).decode() if isinstance(form, bytes) else form
    return {"html": html_of(data)}


def _without_metadata(form: Any) -> Any:
    return form[0] if isinstance(form, tuple) else form
