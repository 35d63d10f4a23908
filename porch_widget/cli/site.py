"""Write the dashboard and the lessons as plain files, which any web host can serve."""

import argparse
import re
import warnings
from collections.abc import Sequence
from pathlib import Path

from .output import complain
from .steps import steps_shown


def add_lesson_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lesson",
        dest="lessons",
        action="append",
        default=[],
        type=Path,
        metavar="NOTEBOOK",
        help="a notebook of your own, to follow the course's lessons; may be given again",
    )


def add_site_options(parser: argparse.ArgumentParser) -> None:
    add_lesson_option(parser)
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help="Pyodide's archive, or where it is unpacked (default: fetch it, once)",
    )


def _address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s?#]+", text):
        raise argparse.ArgumentTypeError("an address is like https://example.org/porch/")
    return f"{text.rstrip('/')}/"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a new or empty folder, or an earlier site"
    )
    add_site_options(parser)
    parser.add_argument(
        "--remove-lesson",
        dest="removed",
        action="append",
        default=[],
        metavar="NAME",
        help="take a lesson of your own off an earlier site; may be given again",
    )
    parser.add_argument(
        "--address",
        type=_address,
        metavar="URL",
        help="where the site will be, so that a link to it has a picture in a chat "
        "(default: as in the earlier site)",
    )
    parser.add_argument(
        "--notebooks",
        action=argparse.BooleanOptionalAction,
        help="add JupyterLite, so that visitors can change and run the tutorials, or take it "
        "away (default: as in the earlier site)",
    )


def prepare_site(
    folder: Path,
    arguments: argparse.Namespace,
    notebooks: bool | None = None,
    removed: Sequence[str] = (),
    address: str | None = None,
) -> None:
    """Write the site that the options of `add_site_options` ask for, saying how it goes."""
    from ..hosting.site.folder import write_site

    with (
        warnings.catch_warnings(record=True) as remarks,
        steps_shown("Preparing the site:") as announce,
    ):
        warnings.simplefilter("always", UserWarning)
        write_site(
            folder, arguments.lessons, arguments.pyodide, notebooks, announce, removed, address
        )
    for remark in remarks:
        complain(remark.message)


def run(arguments: argparse.Namespace) -> int:
    prepare_site(
        folder := arguments.folder,
        arguments,
        arguments.notebooks,
        arguments.removed,
        arguments.address,
    )
    quoted = f'"{folder}"' if " " in str(folder) else folder
    print(f"The site is in {folder}. Put that folder on any web host.")
    print("To try it here, run this and open http://127.0.0.1:8000/")
    print(f"  python -m http.server 8000 --bind 127.0.0.1 --directory {quoted}")
    return 0
