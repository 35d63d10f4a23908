"""Stands in for ipywidgets and anywidget, which would bring all of IPython with them.

It has what the package's own widgets and the dashboard use. js/site/models.ts is its other end.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, ClassVar, Self

import traitlets
from traitlets import Bool, Int, Tuple, Unicode, dlink, link

__all__ = ["HTML", "Button", "HBox", "Label", "Textarea", "VBox", "dlink", "link"]

_log = logging.getLogger("porch_widget")
_numbers = count(1)

widget_serialization: dict[str, object] = {}


class CallbackDispatcher:
    def __init__(self) -> None:
        self.callbacks: list[Callable[..., object]] = []

    def register_callback(self, callback: Callable[..., object], remove: bool = False) -> None:
        if remove and callback in self.callbacks:
            self.callbacks.remove(callback)
        elif not remove and callback not in self.callbacks:
            self.callbacks.append(callback)

    def __call__(self, *arguments: object) -> None:
        for callback in self.callbacks:
            try:
                callback(*arguments)
            except Exception:
                _log.exception("A callback failed.")


class Widget(traitlets.HasTraits):
    """A model. The page hears of it when it is first named to the page, and then of its changes."""

    post: ClassVar[Callable[[dict[str, object]], None]]
    known_to_page: ClassVar[dict[str, Widget]] = {}
    _kind = "model"
    comm: object = None
    """None once it is closed."""
    model_id = ""
    _held: set[str] | None = None

    def __init__(self, model_id: str | None = None, layout: object = None, **traits: Any) -> None:
        super().__init__(**traits)
        self.model_id = model_id or f"model-{next(_numbers)}"
        self.comm, self.layout = True, None
        self._on_message = CallbackDispatcher()

    def reference(self) -> str:
        """Its name on the page."""
        if self.comm and self.model_id not in self.known_to_page:
            self.known_to_page[self.model_id] = self
            self._tell("open", kind=self._kind, state=self._state(self._shared()))
        return self.model_id

    def send(self, content: object) -> None:
        self._tell("message", content=content)

    def on_msg(self, callback: Callable[..., object], remove: bool = False) -> None:
        self._on_message.register_callback(callback, remove)

    def hear(self, content: object) -> None:
        self._on_message(self, content, [])

    def close(self) -> None:
        self._tell("close")
        self.known_to_page.pop(self.model_id, None)
        self.comm = None

    @contextmanager
    def hold_sync(self) -> Iterator[None]:
        if self._held is not None:
            yield
            return
        self._held = set()
        try:
            yield
        finally:
            changed, self._held = self._held, None
            if self.model_id in self.known_to_page and (names := changed & self._shared()):
                self._tell("change", state=self._state(names))

    def notify_change(self, change: Any) -> None:
        with self.hold_sync():
            assert self._held is not None
            self._held.add(change["name"])
        super().notify_change(change)

    def _shared(self) -> set[str]:
        return set(self.trait_names(sync=True))

    def _state(self, names: set[str]) -> dict[str, object]:
        return {name: getattr(self, name) for name in names}

    def _tell(self, type: str, **details: object) -> None:
        if self.model_id in self.known_to_page:
            Widget.post({"type": type, "id": self.model_id, **details})


class DOMWidget(Widget):
    classes = Tuple().tag(sync=True)

    def add_class(self, name: str) -> Self:
        self.classes = (*self.classes, name)
        return self


class AnyWidget(DOMWidget):
    """One of the package's own widgets. The page has their script already."""

    _kind = "scene"

    def __init__(self, **options: Any) -> None:
        if not self.has_trait("_snapshot"):
            raise ImportError("The site can show no anywidget but the package's own.")
        super().__init__(**options)
        # A table that is not showing still needs the browser's saves.
        self.reference()

    def _shared(self) -> set[str]:
        return super()._shared() & {"_snapshot", "_words"}


class VBox(DOMWidget):
    _kind = "vbox"
    children = Tuple().tag(sync=True)

    def __init__(self, children: object = (), **traits: Any) -> None:
        super().__init__(children=children, **traits)


class HBox(VBox):
    _kind = "hbox"


class Label(DOMWidget):
    _kind = "label"
    value = Unicode().tag(sync=True)

    def __init__(self, value: str = "", **traits: Any) -> None:
        super().__init__(value=value, **traits)


class HTML(Label):
    _kind = "html"


class Textarea(Label):
    _kind = "textarea"
    description = Unicode().tag(sync=True)
    placeholder = Unicode().tag(sync=True)
    rows = Int(2).tag(sync=True)

    def hear(self, content: object) -> None:
        # Sending the text back would undo whatever has been typed since.
        self._held = set()
        try:
            self.value = str(content)
        finally:
            self._held = None


class Button(DOMWidget):
    _kind = "button"
    description = Unicode().tag(sync=True)
    disabled = Bool(False).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._on_click = CallbackDispatcher()

    def on_click(self, callback: Callable[[Button], object], remove: bool = False) -> None:
        self._on_click.register_callback(callback, remove)

    def hear(self, content: object) -> None:
        self._on_click(self)


def __getattr__(name: str) -> object:
    if name[:1].isupper():
        raise ImportError(f"The site has no ipywidgets.{name}.", name=f"ipywidgets.{name}")
    raise AttributeError(name)
