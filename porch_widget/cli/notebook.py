"""Open JupyterLab on a table, with the tutorials beside it."""

import argparse
from pathlib import Path

from ..extras import require_extra
from .listening import add_listening, require_free_port


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        type=Path,
        help="where your copies of the tutorials are kept (default: ~/porch-tutorials)",
    )
    add_listening(parser, usual_port=8888)


def run(arguments: argparse.Namespace) -> int:
    require_extra("notebook")
    from ..hosting.tutorials import (
        copy_tutorials,
        default_folder,
        set_aside_if_damaged,
        shipped_folder,
    )

    require_free_port("127.0.0.1", arguments.port)
    folder = (arguments.folder or default_folder()).expanduser()
    if damaged := set_aside_if_damaged(folder / "play.ipynb"):
        print(f"Your play.ipynb could not be read. It is kept as {damaged.name}, beside a new one.")
    held_back = copy_tutorials(shipped_folder(), folder)
    print(f"Your notebooks are in {folder}")
    for name in held_back:
        print(f"Kept your changed {name}. To get the newer one, rename yours and run porch again.")
    print("Starting JupyterLab. Press Ctrl+C to stop it.", flush=True)

    from ..hosting.jupyterlab.launcher import run_lab

    run_lab(folder, arguments.port, arguments.browser)
    return 0
