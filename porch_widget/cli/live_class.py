"""Run a live class: serve the site to students, and a board to the teacher."""

import argparse
import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ..extras import require_extra
from ..klondike.errors import quoted
from .listening import add_host, add_listening, require_free_port
from .site import add_site_options, prepare_site

_USUAL_PORT = 8877
_PORTS_TRIED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_host(parser)
    add_listening(parser, _USUAL_PORT)
    parser.add_argument(
        "--address",
        type=_address,
        help="this computer's address or name, for the students' link and its QR code "
        "(default: the likeliest that it has)",
    )
    parser.add_argument(
        "--file",
        type=Path,
        help="where the class is kept; give each class its own "
        "(default: class.sqlite3, beside your saved games)",
    )
    add_site_options(parser)


def _address(text: str) -> str:
    if re.fullmatch(r"[\w.-]{1,253}|[0-9a-fA-F]*(:[0-9a-fA-F]*){2,7}", text):
        return text
    raise argparse.ArgumentTypeError(
        f"an address is like 10.0.0.7 or room4.local, not {quoted(text)}"
    )


def run(arguments: argparse.Namespace) -> int:
    require_extra("class")
    require_free_port(arguments.host, port := arguments.port)
    from ..hosting.classroom.class_file import ClassFile
    from ..hosting.classroom.server import Listening, serve
    from ..storage.disk import data_folder

    file = (arguments.file or data_folder() / "class.sqlite3").expanduser().absolute()
    ports = range(port, port + 1) if port else range(_USUAL_PORT, _USUAL_PORT + _PORTS_TRIED)
    with (
        closing(ClassFile(file)) as class_file,
        TemporaryDirectory(prefix="porch-class-") as folder,
    ):
        prepare_site(Path(folder), arguments)
        serve(
            Path(folder),
            class_file,
            Listening(arguments.host, ports, arguments.address),
            arguments.browser,
        )
    return 0
