"""Print a deal, as a table or in another program's format."""

import argparse

from ..formats import FORMATS, write_deal
from ..klondike import Deal, Position, Unreadable
from .deals import Starts, add_deal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal(parser)
    parser.add_argument(
        "--format",
        choices=(*FORMATS, "table"),
        default="cards",
        help="table is what a player sees; the others give every card (default: cards)",
    )


def run(arguments: argparse.Namespace) -> int:
    starts = Starts(arguments.deal, arguments.input_format)
    for place, table, _ in starts:
        text = _written(table, arguments.format)
        if place > 1 and "\n" in text:
            print()
        print(text)
    return starts.status


def _written(table: Deal | Position, format: str) -> str:
    if format == "table":
        return str(table.position() if isinstance(table, Deal) else table)
    if isinstance(table, Position):
        raise Unreadable("this is a game under way, not a deal: see it with --format table")
    return write_deal(table, format)
