"""Open JupyterLab on a table, with the tutorials beside it."""

import argparse
from functools import partial
from pathlib import Path

from ..extras import require_extra
from .listening import add_listening, require_free_port


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        type=Path,
        help="where your copies of the tutorials are kept (default: ~/porch-tutorials)",
    )
    parser.add_argument(
        "--language",
        help="that of the lessons, such as es (default: JupyterLab's, or else the system's)",
    )
    add_listening(parser, usual_port=8888)


def run(arguments: argparse.Namespace) -> int:
    require_extra("notebook")
    from ..hosting.jupyterlab.reader import readers_language
    from ..hosting.lesson_translation import translated_file
    from ..hosting.tutorials import (
        copy_tutorials,
        default_folder,
        set_aside_if_damaged,
        shipped_folder,
    )
    from ..text.languages import ENGLISH, checked_language

    code = checked_language(arguments.language or readers_language())
    require_free_port("127.0.0.1", arguments.port)
    folder = (arguments.folder or default_folder()).expanduser()
    if code != ENGLISH:
        # A copy that has been run counts as changed, and would keep its language for ever.
        folder /= code
    if damaged := set_aside_if_damaged(folder / "play.ipynb"):
        print(f"Your play.ipynb could not be read. It is kept as {damaged.name}, beside a new one.")
    held_back = copy_tutorials(shipped_folder(), folder, partial(translated_file, code=code))
    print(f"Your notebooks are in {folder}")
    for name in held_back:
        print(f"Kept your changed {name}. To get the newer one, rename yours and run porch again.")
    print("Starting JupyterLab. Press Ctrl+C to stop it.", flush=True)

    from ..hosting.jupyterlab.launcher import run_lab

    run_lab(folder, arguments.port, arguments.browser)
    return 0
