"""Loads a kernel: compiled if an extension was built from this very source, else the source.

A kernel is a file named `*kernel.py`, in Cython's pure-Python mode. Its extension is named after
a hash of the source, so one left over from before an edit is never picked up. setup.py runs this
file on its own to get those names, so it imports nothing from the package.
"""

import os
import zlib
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType


def compiled_name(module: str, source: Path) -> str:
    """The name of the extension that is built from `source`, the file of `module`."""
    # Read as text, so that a checkout's line endings do not count.
    return f"{module}_{zlib.crc32(source.read_text(encoding='utf-8').encode()):08x}"


def load_kernel(module: str) -> ModuleType:
    """The kernel of this dotted name. PORCH_UNCOMPILED=1 in the environment asks for its source."""
    spec = find_spec(module)
    if spec and spec.origin and os.environ.get("PORCH_UNCOMPILED", "0") in ("", "0"):
        try:
            return import_module(compiled_name(module, Path(spec.origin)))
        except (ImportError, OSError):
            # Not built, or installed with no source file to compare: slower, but as right.
            pass
    return import_module(module)


def is_compiled(kernel: ModuleType) -> bool:
    """Whether `load_kernel` found an extension for this kernel."""
    return not kernel.__name__.endswith("kernel")
