"""Serve the dashboard and the lessons to browsers, with Voila."""

import argparse

from ..extras import require_extra
from .listening import add_host, add_listening, require_free_port
from .options import count
from .output import complain
from .site import add_lesson_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_host(parser)
    add_listening(parser, usual_port=8866)
    add_lesson_option(parser)
    parser.add_argument(
        "--kernels",
        type=count,
        default=40,
        metavar="N",
        help="the most pages open at once; each has a Python kernel of its own (default: 40)",
    )
    parser.add_argument(
        "--idle",
        type=count,
        default=1800,
        metavar="SECONDS",
        help="how long a page that nobody touches keeps its kernel (default: 1800)",
    )


def run(arguments: argparse.Namespace) -> int:
    require_extra("dashboard")
    require_free_port(arguments.host, arguments.port)
    from ..hosting.voila.server import serve

    serve(
        arguments.host,
        arguments.port,
        arguments.browser,
        arguments.kernels,
        arguments.idle,
        arguments.lessons,
        complain,
    )
    return 0
