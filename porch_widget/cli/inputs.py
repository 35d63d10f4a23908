"""Where a command's input comes from, whichever shell started it."""

import glob
import os
import sys
from typing import IO


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise ValueError("standard input is closed, so there is nothing for - to read")
    return sys.stdin.buffer


def expanded(arguments: list[str]) -> list[str]:
    """The arguments, with `*.txt` turned into names. Windows' shells leave that to the program."""
    return [name for argument in arguments for name in _matches(argument) or [argument]]


def _matches(pattern: str) -> list[str]:
    if "\n" in pattern or not {"*", "?"} & set(pattern) or os.path.exists(pattern):  # noqa: PTH110
        return []
    # On Windows a bracket is only a part of a name.
    return sorted(glob.glob(pattern.replace("[", "[[]")))  # noqa: PTH207
