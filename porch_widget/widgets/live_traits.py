"""Traits that stand for something in a widget's scenes, and so hold no truth of their own."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import traitlets

# It is not generic in the traitlets that Colab has.
if TYPE_CHECKING:
    _Trait = traitlets.TraitType[Any, Any]
else:
    _Trait = traitlets.TraitType


class Live(_Trait):
    """Reading it asks the widget, and so does setting it. With no `write` it is read-only.

    A plain trait would take a value first, and keep it even if the widget then refused.
    """

    allow_none = True
    default_value = None

    def __init__(
        self, read: Callable[[Any], object], write: Callable[[Any, Any], object] | None = None
    ) -> None:
        super().__init__(read_only=write is None)
        self._read, self._write = read, write

    def get(self, obj: traitlets.HasTraits, cls: type[Any] | None = None) -> Any:
        return self._read(obj)

    def set(self, obj: traitlets.HasTraits, value: Any) -> None:
        if self._write:
            self._write(obj, value)

    def update(self, widget: traitlets.HasTraits) -> None:
        """Tell its observers, if it has changed since they were last told."""
        super().set(widget, self._read(widget))


class Costly(Live):
    """One that takes work. For observers, `so_far` starts that, and gives NaN until it is done."""

    def __init__(self, read: Callable[[Any], object], so_far: Callable[[Any], object]) -> None:
        super().__init__(read)
        self._so_far = so_far

    def update(self, widget: traitlets.HasTraits) -> None:
        # One who observes every trait has not asked for this one.
        is_watched = any(widget._trait_notifiers.get(str(self.name), {}).values())
        value = self._so_far(widget) if is_watched else None
        if is_watched and not (isinstance(value, float) and math.isnan(value)):
            traitlets.TraitType.set(self, widget, value)
        else:
            # NaN equals nothing, so the next value is news even if it is the same as the last.
            widget._trait_values[str(self.name)] = value
