"""The DEAL argument: a number, today, a Green Felt game, or a file of one deal or many."""

import argparse
import os
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..formats.deal_text import DealText
from ..formats.entries import NAMED_FORMATS, NoDeal, entries_of
from ..formats.lists import BY_ROWS, may_go_by_columns
from ..formats.reading import start_of
from ..formats.text import CannotOpen, Source
from ..formats.words import span
from ..klondike import Deal, Game, Position, Rules, Unreadable
from ..klondike.errors import quoted
from .inputs import expanded, standard_input
from .output import BAD_INPUT, complain


def add_deal(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deal",
        nargs="+",
        metavar="DEAL",
        help="a number, today, greenfelt:NUMBER, a game record, or a file of one deal or many "
        "(- for standard input)",
    )
    add_input_format(parser)


def add_input_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="input_format",
        choices=NAMED_FORMATS,
        help="the format of the deals. Needed only for 52 cards that go by columns: columns has "
        "the stock as drawn, and minimalklondike has it reversed (default: told from the text)",
    )


def source_of(argument: str) -> Source:
    """Standard input, the file of this name, or else the argument as text."""
    if argument == "-":
        return standard_input()
    # A number is a deal even where a file has that name; ./815 reaches the file.
    # `Path.exists` would raise for text too long to be a name.
    if not argument.isdigit() and os.path.exists(argument):  # noqa: PTH110
        return Path(argument)
    return argument


class Start(NamedTuple):
    """A deal or a game under way, and its place among those given, from 1."""

    place: int
    table: Deal | Position
    rules: Rules | None = None
    """Those that it came with, if any."""


class Starts:
    """What each DEAL holds. A bad deal is reported, and those after it are still read."""

    def __init__(self, arguments: list[str], format: str | None) -> None:
        self._arguments = expanded(arguments)
        self._format = format
        self._said: set[str] = set()
        self._place = 0
        self.status = 0
        """The exit status so far."""

    def __iter__(self) -> Iterator[Start]:
        for argument in self._arguments:
            if argument.lower() == "today":
                from ..dealer import daily_deal

                self._place += 1
                yield Start(self._place, daily_deal(date.today()))
                continue
            try:
                yield from self._starts_in(argument)
            except Unreadable as error:
                self._report(argument, error)

    def count(self) -> int | None:
        """How many deals there are; None for a stream, which can be read only once."""
        total = 0
        for source in map(source_of, self._arguments):
            if isinstance(source, str):
                total += 1
            elif not (isinstance(source, Path) and source.is_file()):
                return None
            else:
                try:
                    total += sum(1 for _ in entries_of(source, lambda _: None))
                except Unreadable:
                    return None
        return total

    def _starts_in(self, argument: str) -> Iterator[Start]:
        def remark(words: str) -> None:
            # A missing file's name is no title.
            if _name_of(argument):
                complain(_name_of(argument) + words)

        for entry in entries_of(source_of(argument), remark, self._format):
            self._place += 1
            try:
                found = entry.read()
            except Unreadable as error:
                self._report(argument, error)
                continue
            doubt = _assumption(entry, found)
            if doubt and doubt not in self._said:
                self._said.add(doubt)
                name = _name_of(argument)
                complain(f"{name}{span(entry.lines)}: {doubt}" if name else doubt)
            rules = found.rules if isinstance(found, Game) else None
            yield Start(self._place, start_of(found), rules)

    def _report(self, argument: str, error: Unreadable) -> None:
        self.status = BAD_INPUT
        if isinstance(error, CannotOpen):
            complain(error)
        elif name := _name_of(argument):
            complain(f"{name}{error}")
        elif isinstance(error, NoDeal):
            complain(f"there is no such file as {quoted(argument, 200)}, nor is that a deal")
        else:
            complain(str(error) if "\n" in argument else error.cause)


def _assumption(entry: DealText, found: Deal | Position | Game) -> str | None:
    """What was taken for granted in reading this entry."""
    if isinstance(found, Game) and found.move_count:
        return "this is a game record: its start is used, not its moves (see porch review)"
    if may_go_by_columns(entry):
        return (
            f"{BY_ROWS}. If they are from MinimalKlondike, "
            "give --from minimalklondike; --from cards drops this note"
        )
    return None


def _name_of(argument: str) -> str:
    """What to put before a remark on this argument: nothing, if it is itself the text."""
    if argument == "-":
        return "standard input: "
    return "" if isinstance(source_of(argument), str) else f"{argument}: "
