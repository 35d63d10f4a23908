"""A progress bar that leaves nothing behind in a notebook or a log."""

import sys
from typing import Any

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def progress_bar(total: int | None, unit: str, shown: bool) -> Any:
    """A tqdm bar: a widget in a notebook, text on a terminal, and nothing anywhere else."""
    from tqdm import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # Its monitor is a thread, and a browser has none.
    options: dict[str, Any] = {"total": total, "unit": f" {unit}", "leave": False}
    ipython = sys.modules.get("IPython")
    if not (shown and ipython and hasattr(ipython.get_ipython(), "kernel")):
        return tqdm(disable=None if shown else True, **options)

    from tqdm.notebook import tqdm_notebook

    bar = tqdm_notebook(display=False, **options)
    # A saved notebook would keep the widget's text, a bar for ever at 0%.
    view = {"version_major": 2, "version_minor": 0, "model_id": bar.container.model_id}
    ipython.display.display({_WIDGET_VIEW: view, "text/plain": ""}, raw=True)
    return bar
