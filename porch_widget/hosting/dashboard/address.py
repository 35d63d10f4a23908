"""The parts of the page's address that change during a visit, and that a reload keeps."""

import datetime
from contextlib import suppress

import ipywidgets
import traitlets

from .tab_table import TABS


class Address(ipywidgets.Widget):  # type: ignore[misc]
    """A model with no view. js/pages/address.ts keeps the address and tabs in step with it."""

    _model_name = traitlets.Unicode("WidgetModel").tag(sync=True)
    _model_module = traitlets.Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = traitlets.Unicode("2.0.0").tag(sync=True)

    tab = traitlets.Enum(list(TABS), "play").tag(sync=True)
    resume = traitlets.Bool(False).tag(sync=True)
    moved_on = traitlets.Bool(False).tag(sync=True)
    language = traitlets.Unicode().tag(sync=True)
    """The visitor's setting, once that is known and no link's language goes before it."""
    usable = traitlets.Bool(True).tag(sync=True)

    def __init__(self, **traits: object) -> None:
        super().__init__(**traits)
        self.date = datetime.date.today()
        """The visitor's own, when they last chose a tab."""
        self.on_choice = ipywidgets.CallbackDispatcher()
        """Called when the visitor chooses a tab, even the one that is showing."""
        self.on_msg(self._receive)

    def choose(self, tab: str) -> None:
        self.tab = tab
        self.on_choice()

    # A message and not a trait: once a change is lost in a cut, a model holds back all the rest.
    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        match content:
            case {"tab": str(tab), "day": [int(year), int(month), int(day)]} if tab in TABS:
                with suppress(ValueError, OverflowError):
                    self.date = datetime.date(year, month, day)
                self.choose(tab)
                self.send({"opened": tab})
