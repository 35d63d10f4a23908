"""The DEAL argument: a number, today, a Green Felt game, or a file of one deal or many."""

import argparse
import os
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..formats.entries import entries_of
from ..formats.text import Source
from ..klondike import Deal, Position, Unreadable
from ..klondike.errors import quoted
from .output import BAD_INPUT, complain


def add_deal(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deal",
        metavar="DEAL",
        help="a number, today, greenfelt:NUMBER, or a file of one deal or many "
        "(- for standard input)",
    )


def source_of(argument: str) -> Source:
    """Standard input, the file of this name, or else the argument as text."""
    if argument == "-":
        return sys.stdin.buffer
    # A number is a deal even where a file has that name; ./815 reaches the file.
    # `Path.exists` would raise for text too long to be a name.
    if not argument.isdigit() and os.path.exists(argument):  # noqa: PTH110
        return Path(argument)
    return argument


class Start(NamedTuple):
    """A deal or a game under way, and its place among those given, from 1."""

    place: int
    table: Deal | Position


class Starts:
    """What DEAL holds. A bad deal in a file is reported, and those after it are still read."""

    def __init__(self, argument: str) -> None:
        self._argument = argument
        self._source = source_of(argument)
        self.status = 0
        """The exit status so far."""

    def __iter__(self) -> Iterator[Start]:
        if self._argument.lower() == "today":
            from ..dealer import daily_deal

            yield Start(1, daily_deal(date.today()))
            return
        try:
            for place, entry in enumerate(entries_of(self._source), 1):
                try:
                    yield Start(place, entry.read())
                except Unreadable as error:
                    self._report(error)
        except Unreadable as error:
            self._report(error)

    def count(self) -> int | None:
        """How many deals there are; None for a stream, which can be read only once."""
        if isinstance(self._source, str):
            return 1
        if not (isinstance(self._source, Path) and self._source.is_file()):
            return None
        try:
            return sum(1 for _ in entries_of(self._source))
        except Unreadable:
            return None

    def _report(self, error: Unreadable) -> None:
        self.status = BAD_INPUT
        complain(_blame(self._argument, error))


def _blame(argument: str, error: Unreadable) -> str:
    """The error, with what it was found in."""
    source, cause = source_of(argument), str(error)
    if not isinstance(source, str):
        name = "standard input" if argument == "-" else argument
        return cause if cause.startswith("cannot read") else f"{name}: {cause}"
    if cause.startswith("there is no"):
        return f"there is no such file as {quoted(argument, 200)}, nor is that a deal"
    return cause.removeprefix("line 1: ").removeprefix("line 1, ")
