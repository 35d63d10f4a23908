"""Choosing the command, and turning bad input into one line and status 2.

A command is a module with `add_arguments(parser)` and `run(arguments) -> int`. Its docstring is
its help, and it imports what is heavy only when it runs.
"""

import argparse
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import NoReturn

from ..extras import MissingExtra
from . import coach, lab, live_class, notebook, review, serve, show, site, solve
from .output import (
    BAD_INPUT,
    INTERRUPTED,
    complain,
    drop_unwritten_output,
    even_if_unread,
    prepare_streams,
)

_COMMANDS = {
    "serve": serve,
    "site": site,
    "class": live_class,
    "show": show,
    "solve": solve,
    "coach": coach,
    "lab": lab,
    "review": review,
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run `porch` with these arguments, and return its exit status."""
    prepare_streams()
    status = 0
    try:
        with even_if_unread():
            status = _run(sys.argv[1:] if argv is None else argv)
            sys.stdout.flush()
    except (ValueError, OSError, MissingExtra) as error:
        complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        drop_unwritten_output()
    return status


def _run(argv: Sequence[str]) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.command and argv[0] != arguments.command:
        # The command's own defaults would quietly replace what came before it.
        parser.error(f"put the options after the command, as in porch {arguments.command} ...")
    status: int = arguments.run(arguments)
    return status


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see {self.prog} --help)")
        self.exit(BAD_INPUT)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> NoReturn:
        from .. import __version__
        from ..solver import COMPILED

        kernel = "compiled" if COMPILED else "uncompiled"
        print(f"porch-widget {__version__} ({kernel} kernel)")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="porch",
        description="Klondike solitaire that teaches you to win. "
        "With no command, it opens JupyterLab on a table, with the tutorials beside it.",
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, help="show the version and which kernel runs"
    )
    _attach(notebook, parser)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="[COMMAND]")
    for name, module in _COMMANDS.items():
        summary = (module.__doc__ or "").partition("\n")[0]
        _attach(module, commands.add_parser(name, help=summary, description=summary))
    return parser


def _attach(module: ModuleType, parser: argparse.ArgumentParser) -> None:
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)
