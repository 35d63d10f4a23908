"""A progress bar that leaves nothing behind in a notebook or a log."""

import sys
from typing import Any


def progress_bar(total: int | None, unit: str, shown: bool) -> Any:
    """A tqdm bar: a widget in a notebook, text on a terminal, and nothing anywhere else."""
    options: dict[str, Any] = {"total": total, "unit": f" {unit}", "leave": False}
    ipython = sys.modules.get("IPython")
    if not (shown and ipython and hasattr(ipython.get_ipython(), "kernel")):
        from tqdm import tqdm

        return tqdm(disable=None if shown else True, **options)

    from tqdm.notebook import tqdm_notebook

    bar = tqdm_notebook(display=False, **options)
    # A saved notebook would keep the widget's text, a bar for ever at 0%.
    ipython.display.display(bar.container._repr_mimebundle_() | {"text/plain": ""}, raw=True)
    return bar
