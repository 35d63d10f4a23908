"""Running a teacher's lesson in the very Python that the site has, to see what comes of it."""

import json
from pathlib import Path

from ..lesson_check import Ran, TrialRun
from ..notebook_files import Notebook, runs
from .archives import digest, importable_files
from .cache import cached
from .downloads import Announce
from .javascript import run_in_pyodide

MOST_SECONDS = 120


def trial_run(pyodide: Path, notebook: Notebook, announce: Announce) -> TrialRun:
    cells = [cell for cell in notebook["cells"] if runs(cell)]
    if not cells:
        return TrialRun([])
    given = [(cell["source"], cell["metadata"].get("pictures", {})) for cell in cells]
    installed, asked = importable_files(), json.dumps(given).encode()

    def make(folder: Path) -> None:
        (folder / "cells.json").write_bytes(asked)
        run_in_pyodide(pyodide, installed, "cells:try_all", folder, announce, MOST_SECONDS)

    folder = cached("trials", digest({**installed, "cells": asked}), make)
    found = json.loads((folder / "outcomes.json").read_bytes())
    return TrialRun(list(map(_ran, found["outcomes"], cells)), found["exercises"])


def _ran(outcome: dict[str, object], cell: dict[str, object]) -> Ran:
    fault = None
    if outcome["error"] == "KeyboardInterrupt":
        fault = (
            f"The lesson is still running here after {MOST_SECONDS} seconds. Tag this cell stored."
        )
    elif str(missing := outcome["missing"]).startswith("ipywidgets."):
        fault = f"It needs {missing}, which the site does not have. To ask something, use Question."
    elif missing:
        cure = (
            "Tag it stored" if cell["outputs"] else "Run it, save the notebook, and tag it stored"
        )
        fault = f"It needs {missing}, which the site does not have. {cure}, to show what it gave."
    elif outcome["error"]:
        fault = f"It fails with {outcome['error']}"
    return Ran(list(outcome["outputs"]), fault)  # type: ignore[call-overload]
