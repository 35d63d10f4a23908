"""A package whose names are imported when they are first used."""

import sys
from collections.abc import Mapping
from importlib import import_module


def load_on_first_use(package: str, homes: Mapping[str, str]) -> None:
    """`homes` gives, for each name, the module that has it, as from inside the package."""
    names = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        names[name] = getattr(import_module(homes[name], package), name)
        return names[name]

    names.update(__getattr__=find, __dir__=lambda: names["__all__"])
