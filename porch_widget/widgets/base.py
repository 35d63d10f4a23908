"""The anywidget that every widget here is built on."""

from __future__ import annotations

import inspect
import json
import os
from functools import cache
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets

from ..klondike.pictures import only_a_picture
from ..scenes.messages import Message
from ..scenes.stage import Scene, Stage, checked_height
from ..storage import Store, open_store
from ..text import ENGLISH, language
from ..text.catalogue import catalogue_of
from .front_end import FrontEnd, built
from .live_traits import Live


class SceneWidget(anywidget.AnyWidget):
    """The anywidget that shows a `Stage`. Subclasses add the public methods and traits."""

    _esm = built("loader.js")
    _front_end = traitlets.Instance(FrontEnd).tag(sync=True, **ipywidgets.widget_serialization)
    _own_id = traitlets.Unicode().tag(sync=True)

    # A trait and not a message, because a reloaded page gets traits back. It is JSON text because
    # ipywidgets would walk a dictionary in Python, several times, on every move.
    _snapshot = traitlets.Unicode().tag(sync=True)
    _words = traitlets.Unicode().tag(sync=True)
    """What the page says for itself, in the widget's language, as JSON. English has none."""

    height = Live(lambda self: self._stage.height, lambda self, value: self._set_height(value))

    _stage: Stage
    _own_layout: ipywidgets.Layout | None = None

    _live_traits: ClassVar[list[Live]] = []
    _fixed_arguments: ClassVar[set[str]] = set()
    """Those that are no traits. Python would let them be set, to no effect."""

    @classmethod
    def _take_stock(cls) -> None:
        traits = cls.class_traits()
        cls._live_traits = [trait for trait in traits.values() if isinstance(trait, Live)]
        # Ours alone: a subclass may well keep its own arguments under their own names.
        with_init = (one for one in cls.__mro__ if "__init__" in vars(one))
        ours = next(one for one in with_init if one.__module__.startswith("porch_widget."))
        arguments = inspect.signature(vars(ours)["__init__"]).parameters
        cls._fixed_arguments = arguments.keys() - {"layout", "settings", *traits}

    def _start(self, stage: Stage, scene: Scene, **widget_options: Any) -> None:
        """Open the widget on its first scene. Arguments are best checked before this."""
        if "_live_traits" not in vars(type(self)):
            self._take_stock()
        self._stage = stage
        # As under Voila, a visitor to the site has the whole window and no cell to run again.
        stage.extras["served"] |= "PORCH_SITE" in os.environ
        self._front_end = FrontEnd.shared()
        self._own_id = os.urandom(16).hex()
        # The first snapshot goes with the opening message, which even a slow page cannot miss.
        with stage.changing() as ends_here:
            stage.open(scene)
            if not ends_here:
                stage.publish()
        super().__init__(model_id=self._own_id, **widget_options)
        if self.layout is not widget_options.get("layout"):
            self._own_layout = self.layout
        self.on_msg(self._receive)

    def _stage_with_store(self, height: int | None, save: bool) -> tuple[Stage, Store]:
        store = open_store(lambda request: self.send({"type": "storage", "body": request}), save)
        return Stage(self, height, store), store

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        if content == {"type": "front-end"}:
            source = self._front_end
            self.send({"type": "front-end", "script": source.script, "styles": source.styles})
        else:
            self._stage.receive(content)

    def _show(self, snapshot: str) -> None:
        with self.hold_sync():
            self._words = _words_of_the_page(self._stage.language)
            self._snapshot = snapshot
            self._update_traits()
            for trait in self._live_traits:
                trait.update(self)

    def _heard(self, message: Message) -> None:
        """Sees each message, whichever scene is showing and however stale it is."""
        self._stage.serve_store(message)

    def _update_traits(self) -> None:
        """Bring the plain traits up to date with the scenes."""

    def _set_height(self, height: int | None) -> None:
        with self._stage.changing():
            self._stage.height = checked_height(height)

    def __setattr__(self, name: str, value: object) -> None:
        if name in self._fixed_arguments:
            kind = type(self).__name__
            raise AttributeError(f"A {kind} takes its {name} when it is made. Make another {kind}.")
        super().__setattr__(name, value)

    def set_state(self, sync_data: object) -> None:
        """Ignore the page's attempts to set traits: it may only ask, by message."""

    def close(self) -> None:
        if hasattr(self, "_stage"):
            self._stage.close()
        super().close()
        # A layout is a widget too, and ipywidgets would keep it open for ever.
        if self._own_layout is not None:
            self._own_layout.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle and self._stage.scenes:
            with language(self._stage.language):
                bundle[0]["text/html"] = self._stage.scene.picture() + only_a_picture()
        return bundle


@cache
def _words_of_the_page(code: str) -> str:
    return "" if code == ENGLISH else json.dumps({"code": code, "page": catalogue_of(code).page})
