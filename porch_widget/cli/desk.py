"""Run a live class: serve the site to students, and a board to the teacher."""

import argparse
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ..extras import require_extra
from .listening import add_listening, require_free_port
from .site import add_site_options

_USUAL_PORT = 8877
_PORTS_TRIED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets in everyone on your network "
        "(default: 127.0.0.1, this computer alone)",
    )
    add_listening(parser, _USUAL_PORT)
    parser.add_argument(
        "--file",
        type=Path,
        help="where the class is kept; give each class its own "
        "(default: class.sqlite3, beside your saved games)",
    )
    add_site_options(parser)


def run(arguments: argparse.Namespace) -> int:
    require_extra("class")
    require_free_port(arguments.host, port := arguments.port)
    from ..hosting.desk.ledger import Ledger
    from ..hosting.desk.server import serve
    from ..hosting.site.folder import write_site
    from ..storage.disk import data_folder

    file = (arguments.file or data_folder() / "class.sqlite3").expanduser().absolute()
    ports = range(port, port + 1) if port else range(_USUAL_PORT, _USUAL_PORT + _PORTS_TRIED)
    with closing(Ledger(file)) as ledger, TemporaryDirectory(prefix="porch-class-") as folder:
        print("Preparing the site…", flush=True)
        write_site(Path(folder), arguments.lessons, arguments.pyodide)
        serve(Path(folder), ledger, arguments.host, ports, arguments.browser)
    return 0
