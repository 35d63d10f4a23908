"""Play strategies over many deals, and report their win rates."""

from __future__ import annotations

import argparse
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..formats import read_deals
from ..formats.text import whole_text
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
    from ..experiments.lab import Deals
    from ..experiments.strategies import AnyStrategy

_STRATEGY_FAILED = 1
_LONGEST_KEY = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "strategies",
        nargs="+",
        metavar="STRATEGY",
        help="random, simple, hint, coach, FILE.py, FILE.py:FUNCTION or MODULE:FUNCTION; "
        "or a FOLDER of students' files, for a leaderboard",
    )
    parser.add_argument(
        "--deals",
        type=_deals,
        default=200,
        metavar="N|FILE",
        help="play N deals (default: 200), or those in a file. The N are secret shuffles with a "
        "folder or --key-file, and else those numbered from 1",
    )
    parser.add_argument(
        "--key-file",
        type=Path,
        metavar="FILE",
        help="play N secret shuffles made from the key in this file; a missing one is created",
    )
    add_input_format(parser)
    add_rules(parser)
    add_jobs(parser, default=ALL_CORES)
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        metavar="SECONDS",
        help="for one move, after which the game is lost as a fault; or none "
        "(default: 30, or 5 with a folder)",
    )
    parser.add_argument(
        "--csv", type=new_file, metavar="FILE", help="save every game, with its record"
    )
    parser.add_argument(
        "--plot", type=chart_file, metavar="FILE", help="save a chart: .png, .svg or .pdf"
    )


def run(arguments: argparse.Namespace) -> int:
    from ..experiments import Leaderboard

    deals = _deals_of(arguments)
    if deals is None:
        return BAD_INPUT
    results = _play(arguments, deals)
    # Saved first, in case nobody reads the output to its end.
    save(arguments.csv, results.to_csv)
    if results.names:
        save(arguments.plot, lambda path: results.plot().savefig(path, dpi=200))
    with even_if_unread():
        print(results)
        # A record holds its whole deal, and a report is for showing.
        if not (arguments.key_file or isinstance(results, Leaderboard)):
            _print_examples(results)
    if results.interrupted:
        return INTERRUPTED
    unranked = isinstance(results, Leaderboard) and results.unranked
    return _STRATEGY_FAILED if unranked or any(results.faults()) else 0


def _play(arguments: argparse.Namespace, deals: Deals) -> Comparison:
    from ..experiments import compare, contest
    from ..experiments.strategies import BUILT_IN

    given = arguments.strategies
    folders = [place for place in given if place not in BUILT_IN and Path(place).is_dir()]
    if len(folders) > 1:
        raise ValueError(f"a contest has one folder, not {' and '.join(folders)}")
    strategies = [_strategy(place) for place in given if place not in folders]
    options: dict[str, Any] = {"deals": deals, "rules": rules_of(arguments), "jobs": arguments.jobs}
    if arguments.time_limit:
        options["time_limit"] = arguments.time_limit
    if folders:
        return contest(folders[0], *strategies, **options)
    return compare(*strategies, **options)


def _deals_of(arguments: argparse.Namespace) -> Deals | None:
    """None if they are in a file with faults, which have been reported."""
    from ..experiments import secret_deals

    given: int | Path = arguments.deals
    if arguments.key_file:
        if isinstance(given, Path):
            raise ValueError("with --key-file, --deals is how many secret shuffles to play")
        refuse_to_overwrite(arguments.csv, [arguments.key_file])
        return secret_deals(_key_in(arguments.key_file), given)
    if not isinstance(given, Path):
        return given
    refuse_to_overwrite(arguments.csv, [given])
    deals = _DealFile(given, arguments.input_format)
    if not deals.sound:
        return None
    rules = rules_of(arguments)
    if others := {str(own) for own in deals.own_rules if rules_of(arguments, own) != rules}:
        complain(
            f"{given} has games of {'; '.join(sorted(others))}, but every deal is "
            f"played as {rules}. To choose, give --draw and --passes"
        )
    return deals


def _key_in(path: Path) -> str:
    from ..experiments.shuffles import new_key

    if not path.exists():
        if re.fullmatch("[0-9a-f]{32}", str(path)):
            raise ValueError("--key-file takes a file's name. Save that key in a file, and name it")
        path.touch(0o600, exist_ok=False)
        path.write_text(f"{new_key()}\n", encoding="utf-8")
        complain(f"wrote a new key to {path}. Keep it, to play the same deals again")
    if not (key := whole_text(path, _LONGEST_KEY).strip()):
        raise ValueError(f"{path} is empty. Write a long phrase in it, or remove it for a new key")
    return key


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
    from ..experiments.files import load_strategy

    place, colon, name = argument.rpartition(":")
    if argument.endswith(".py"):
        place, name = argument, ""
    elif not colon:
        return argument
    called, function = load_strategy(place, name)
    # Any number of files may each have a function called strategy.
    return {Path(place).stem if (called, name) == ("strategy", "") else called: function}
