"""Play strategies over many deals, and report their win rates."""

from __future__ import annotations

import argparse
import math
import runpy
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from inspect import isfunction
from pathlib import Path
from typing import TYPE_CHECKING

from ..formats import read_deals
from ..klondike import Deal, Position, Rules
from ..klondike.errors import quoted
from .deals import Starts, add_input_format
from .options import (
    ALL_CORES,
    add_jobs,
    add_rules,
    chart_file,
    count,
    new_file,
    refuse_to_overwrite,
    rules_of,
)
from .output import BAD_INPUT, INTERRUPTED, complain, even_if_unread, save

if TYPE_CHECKING:
    from ..experiments import Comparison
    from ..experiments.strategies import AnyStrategy

_STRATEGY_FAILED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "strategies",
        nargs="+",
        metavar="STRATEGY",
        help="random, simple, hint, coach, FILE.py, FILE.py:FUNCTION or MODULE:FUNCTION",
    )
    parser.add_argument(
        "--deals",
        type=_deals,
        default=200,
        metavar="N|FILE",
        help="play the deals numbered 1 to N, or those in a file (default: 200)",
    )
    add_input_format(parser)
    add_rules(parser)
    add_jobs(parser, default=ALL_CORES)
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        metavar="SECONDS",
        help="for one move, after which the game is lost as a fault; or none (default: 30)",
    )
    parser.add_argument(
        "--csv", type=new_file, metavar="FILE", help="save every game, with its record"
    )
    parser.add_argument(
        "--plot", type=chart_file, metavar="FILE", help="save a chart: .png, .svg or .pdf"
    )


def run(arguments: argparse.Namespace) -> int:
    from ..experiments.lab import TIME_LIMIT, compare

    deals = arguments.deals
    if isinstance(deals, Path):
        refuse_to_overwrite(arguments.csv, [deals])
        deals = _DealFile(deals, arguments.input_format)
        if not deals.sound:
            return BAD_INPUT
        rules = rules_of(arguments)
        if others := {str(own) for own in deals.own_rules if rules_of(arguments, own) != rules}:
            complain(
                f"{arguments.deals} has games of {'; '.join(sorted(others))}, but every deal is "
                f"played as {rules}. To choose, give --draw and --passes"
            )
    results = compare(
        *map(_strategy, arguments.strategies),
        deals=deals,
        rules=rules_of(arguments),
        jobs=arguments.jobs,
        time_limit=arguments.time_limit or TIME_LIMIT,
    )
    # Saved first, in case nobody reads the output to its end.
    save(arguments.csv, results.to_csv)
    save(arguments.plot, lambda path: results.plot().savefig(path, dpi=200))
    with even_if_unread():
        print(results)
        _print_examples(results)
    if results.interrupted:
        return INTERRUPTED
    return _STRATEGY_FAILED if any(results.faults()) else 0


def _print_examples(results: Comparison) -> None:
    for pair in results.differences:
        winner, loser = (pair.first, pair.second) if pair.gain >= 0 else (pair.second, pair.first)
        if deal := results.first_deal(won_by=winner, lost_by=loser):
            print(f"\nThe first deal that {winner} won and {loser} lost:")
            for name in (winner, loser):
                print(f"{name}: {results.record(name, deal)}")


class _DealFile:
    """Checked before a game is played, and then read again as the deals are wanted."""

    def __init__(self, path: Path, format: str | None) -> None:
        self._path, self._format, self._count = path, format, 0
        starts = Starts([str(path.absolute())], format)
        self.own_rules: set[Rules] = set()
        for _, table, rules in starts:
            if rules:
                self.own_rules.add(rules)
            self._count += 1
            if isinstance(table, Position):
                raise ValueError(f"{path}: entry {self._count} is a game under way, not a deal")
        self.sound = not starts.status

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Deal]:
        return read_deals(self._path, format=self._format, remark=lambda _: None)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if (seconds := math.inf if text.lower() == "none" else float(text)) > 0:
            return seconds
    raise argparse.ArgumentTypeError(f"expected seconds above 0, or none, not {quoted(text)}")


def _deals(text: str) -> int | Path:
    if not text.isdigit() and Path(text).is_file():
        return Path(text)
    try:
        return count(text)
    except argparse.ArgumentTypeError as error:
        raise argparse.ArgumentTypeError(f"{error}; nor is that a file") from None


def _strategy(argument: str) -> str | dict[str, AnyStrategy]:
    """A built-in's name as it is, or the function that the argument points to."""
    place, colon, name = argument.rpartition(":")
    if argument.endswith(".py"):
        place, name = argument, ""
    elif not colon:
        return argument
    names = _run_code(place)
    if not name:
        own = [k for k, v in names.items() if isfunction(v) and v.__module__ == names["__name__"]]
        if len(own) != 1:
            choices = f"{place}:FUNCTION, one of {', '.join(own)}" if own else "it defines none"
            raise ValueError(f"which function in {place} is the strategy? {choices}")
        name = own[0]
    function = names.get(name)
    if not callable(function):
        raise ValueError(f"there is no function called {name} in {place}")
    return {name: function}


def _run_code(place: str) -> dict[str, object]:
    is_file = place.endswith(".py")
    # As for `python FILE` and `python -m MODULE`, the code may import its neighbours.
    sys.path.append(str(Path(place).resolve().parent if is_file else Path.cwd()))
    try:
        return runpy.run_path(place) if is_file else vars(import_module(place))
    except (Exception, SystemExit) as error:
        raise ValueError(f"cannot load {place}: {type(error).__name__}: {error}") from error
