"""What the page asks of Python. js/site/protocol.ts lists the messages."""

import json
import logging
import os
import sys
from collections.abc import Callable, Generator
from importlib import import_module
from typing import Any

from ....scenes import runner
from ....text import ENGLISH, in_language, set_language
from ....text.languages import asked_language
from . import widgets
from .widgets import Widget

_log = logging.getLogger("porch_widget")


def connect(post: Callable[[str], object]) -> Callable[[str], None]:
    """Make this Python a page's. Gives the function that takes the page's messages."""
    sys.modules["ipywidgets"] = sys.modules["anywidget"] = widgets
    os.environ["PORCH_SITE"] = "1"

    def as_json(message: dict[str, object]) -> None:
        post(json.dumps(message, default=_reference))

    Widget.post = as_json
    return _receive


def _receive(text: str) -> None:
    match json.loads(text, object_hook=_revived):
        case {"type": "message", "id": id, "content": content} if id in Widget.known_to_page:
            Widget.known_to_page[id].hear(content)
        case {"type": "call", "id": id, "name": name, "arguments": arguments, **rest}:
            if code := rest.get("language"):
                set_language(str(code))
            _call(id, name, arguments)


def _call(id: int, name: str, arguments: list[object]) -> None:
    def report(_job: object, kind: str, value: Any) -> None:
        if kind == "done":
            try:
                _tell({"type": "result", "id": id, "value": value})
            except TypeError as error:
                report(None, "failed", error)
        elif kind == "failed":
            if not isinstance(value, ValueError):
                _log.error("%s failed.", name, exc_info=value)
            _tell({"type": "error", "id": id, "name": type(value).__name__, "text": str(value)})

    module, _, function = name.partition(":")
    try:
        result = getattr(import_module(module), function)(*arguments)
    except Exception as error:
        report(None, "failed", error)
    else:
        if isinstance(result, Generator):
            runner.start(runner.Job(result, report))
        else:
            report(None, "done", result)


def _tell(message: dict[str, object]) -> None:
    """In the page's language. A widget says its own messages in its own."""
    Widget.post(in_language(message, asked_language() or ENGLISH))


def _reference(value: object) -> str:
    if not isinstance(value, Widget):
        raise TypeError(f"A {type(value).__name__} cannot be sent to the page.")
    return value.reference()


def _revived(found: dict[str, Any]) -> object:
    match found:
        case {"$function": int(id)}:
            return lambda *values: _tell({"type": "callback", "id": id, "arguments": values})
        case {"$bytes": str(text)}:
            return text.encode("latin-1")
    return found
