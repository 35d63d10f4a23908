"""Running a lesson's cells, as a kernel would."""

import ast
import base64
import io
import json
import linecache
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, TypedDict

from ...outputs import html_of
from . import displays
from .lazy_imports import NotDownloaded
from .widgets import Widget

Output = dict[str, object]
"""Has "html" or "widget"."""

_FORMS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
}
_CELL_AS_TEXT = re.compile(r"\s*%%(html|markdown|latex)\b.*\n", re.IGNORECASE)
_MAGIC = re.compile(r"(\s*)(?:%time +(.+)|%%(?:time|capture)\b.*|(?!%%)[%!].*)")
_numbers = count(1)
_lesson = ModuleType("__main__")
_ipython = ModuleType("IPython")
vars(_ipython).update(display=displays, get_ipython=lambda: None)
_lacking: dict[str, str] = {}
"""By each name that could not be set, what the site lacks for it."""


class Outcome(TypedDict):
    outputs: list[Output]
    error: str | None
    missing: str | None
    """What the site lacks, if that is why the cell stopped."""


def run_cell(source: str, pictures: Mapping[str, str] = {}) -> Outcome:
    """`pictures` are the files that it opens, in base 64."""
    outputs: list[Output] = []
    printed = io.StringIO()

    def display(*values: object) -> None:
        if text := printed.getvalue():
            outputs.append({"html": html_of({"text/plain": text})})
            printed.seek(0)
            printed.truncate()
        outputs.extend(_output_of(value) for value in values if value is not None)

    for name, data in pictures.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(base64.b64decode(data))
    sys.modules["__main__"] = _lesson
    sys.modules["IPython"], sys.modules["IPython.display"] = _ipython, displays
    vars(_lesson).setdefault("display", displays.display)
    displays.sinks[:] = [display]
    try:
        with redirect_stdout(printed):
            display(_value_of(source))
    except NotDownloaded:
        raise
    except (Exception, SystemExit) as error:
        display()
        words = f"{type(error).__name__}: {error}"
        return {"outputs": outputs, "error": words, "missing": _missing_for(error, source)}
    return {"outputs": outputs, "error": None, "missing": None}


def try_all(folder: str) -> None:
    """For hosting/site/trial_runs.py, which runs a lesson while the site is written."""
    from .calls import connect

    connect(lambda _: None)
    outcomes: list[dict[str, object]] = []
    shown: list[Any] = []
    try:
        for source, pictures in json.loads(Path(folder, "cells.json").read_bytes()):
            outcome = run_cell(source, pictures)
            pages = [output["html"] for output in outcome["outputs"] if "html" in output]
            outcomes.append({**outcome, "outputs": pages})
            shown += (output["widget"] for output in outcome["outputs"] if "widget" in output)
    except KeyboardInterrupt:
        outcomes.append({"outputs": [], "error": "KeyboardInterrupt", "missing": None})
    from ....course.exercise_widget import exercises_set

    for widget in shown:
        shown += getattr(widget, "children", ())
    ids = {widget.model_id for widget in shown}
    exercises = [(name, question, id in ids) for name, question, id in exercises_set()]
    found = {"outcomes": outcomes, "exercises": exercises}
    Path(folder, "outcomes.json").write_text(json.dumps(found))


def _value_of(source: str) -> object:
    if whole := _CELL_AS_TEXT.match(source):
        kind = displays.HTML if whole[1].lower() == "html" else displays.Markdown
        return kind(source[whole.end() :])
    name, space = f"<cell {next(_numbers)}>", vars(_lesson)
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    statements = list(_one_import_at_a_time(_parsed(source, name)))
    for statement in statements:
        is_shown = statement is statements[-1] and not source.rstrip().endswith(";")
        if is_shown and isinstance(statement, ast.Expr):
            return eval(compile(ast.Expression(statement.value), name, "eval"), space)
        try:
            exec(compile(ast.Module([statement], []), name, "exec"), space)
        except ImportError as error:
            # Only the cells that use it need fail, and not all that use the imports after it.
            if not (isinstance(statement, ast.Import | ast.ImportFrom) and _is_lacked(error)):
                raise
            (alias,) = statement.names
            _lacking[alias.asname or alias.name.partition(".")[0]] = str(error.name)
    return None


def _parsed(source: str, name: str) -> ast.Module:
    """A line for IPython alone, such as `%matplotlib inline`, is passed over."""
    lines = source.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            place = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _MAGIC.fullmatch(lines[place])):
                raise
            lines[place] = magic[1] + (magic[2] or "pass")


def _one_import_at_a_time(tree: ast.Module) -> Iterator[ast.stmt]:
    for statement in tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                yield type(statement)(**{**vars(statement), "names": [alias]})
        else:
            yield statement


def _is_lacked(error: ImportError) -> bool:
    """And not a slip of the author's, in a package that is here."""
    return bool(error.name) and (
        isinstance(error, ModuleNotFoundError) or str(error.name).startswith("ipywidgets.")
    )


def _missing_for(error: BaseException, source: str) -> str | None:
    """Whatever this cell would have set is then lacking for the same cause."""
    missing = None
    if isinstance(error, NameError):
        missing = _lacking.get(str(error.name)) or _lacking.get("*")
    elif isinstance(error, ImportError) and _is_lacked(error):
        missing = error.name
    if missing:
        for node in ast.walk(_parsed(source, "")):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                _lacking[node.id] = missing
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                _lacking[node.name] = missing
    return missing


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
