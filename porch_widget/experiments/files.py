"""Strategies that are kept in Python files."""

import runpy
import sys
import traceback
from collections.abc import Mapping
from importlib import import_module
from inspect import isfunction
from pathlib import Path

from .strategies import AnyStrategy, Unfit


def load_strategy(place: str, name: str = "") -> tuple[str, AnyStrategy]:
    """Run FILE.py or import a module, and give the function of this name, with the name.

    With no name, it is the one called `strategy`, or else the only one that is defined there.
    """
    names = _run_code(place)
    name = name or _strategy_among(names, place)
    function = names.get(name)
    if not callable(function):
        raise Unfit(f"there is no function called {name} in {place}")
    return name, function


def _strategy_among(names: Mapping[str, object], place: str) -> str:
    if callable(names.get("strategy")):
        return "strategy"
    own = [k for k, v in names.items() if isfunction(v) and v.__module__ == names["__name__"]]
    if len(own) != 1:
        choices = f"Give that name to one of {', '.join(own)}" if own else "It defines none"
        raise Unfit(f"{Path(place).name} has no function called strategy. {choices}.")
    return own[0]


def _run_code(place: str) -> dict[str, object]:
    is_file = place.endswith(".py")
    # As for `python FILE` and `python -m MODULE`, the code may import its neighbours.
    sys.path.append(str(Path(place).resolve().parent if is_file else Path.cwd()))
    try:
        return runpy.run_path(place) if is_file else vars(import_module(place))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" (line {frame.lineno})" for frame in frames if frame.filename == place]
        cause = f"{type(error).__name__}: {error}{''.join(lines[-1:])}"
        raise Unfit(f"cannot load {Path(place).name}: {cause}") from error
