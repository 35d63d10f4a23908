"""Options that several commands share."""

import argparse
import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..klondike import Rules
from ..klondike.errors import quoted
from .output import cannot_write

ALL_CORES = -1


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--draw", type=int, choices=(1, 3), help="cards at each turn (default: 1)")
    parser.add_argument(
        "--passes",
        choices=("1", "3", "unlimited"),
        help="times through the stock (default: unlimited)",
    )


def rules_of(arguments: argparse.Namespace, own: Rules | None = None) -> Rules:
    """The rules that the options give; where they are silent, a game's `own` or the usual ones."""
    own = own or Rules()
    passes = {None: own.passes, "unlimited": None, "1": 1, "3": 3}[arguments.passes]
    return Rules(arguments.draw or own.draw, passes)


def add_jobs(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--jobs",
        "-j",
        type=_jobs,
        nargs="?",
        const=ALL_CORES,
        default=default,
        metavar="N",
        help="how many cores to use; with no number, all of them "
        f"(default: {'all' if default == ALL_CORES else default})",
    )


def count(text: str) -> int:
    """A whole number from 1 up, written as 1000000, 1,000,000, 1_000_000 or 1e6."""
    if match := re.fullmatch(r"(\d{1,18}|\d{1,3}(?:[,_]\d{3}){1,5})(?:[eE](\d\d?))?", text):
        number = int(re.sub("[,_]", "", match[1])) * 10 ** int(match[2] or 0)
        if 1 <= number <= 10**18:
            return int(number)
    raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {quoted(text)}")


def new_file(text: str) -> Path:
    """A file to write. A slip in its name, or Excel's hold on it, is caught before a long run."""
    path = Path(text)
    if path.is_dir():
        raise argparse.ArgumentTypeError(f"{path} is a folder")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    try:
        if path.is_file():
            path.open("ab").close()
        elif not os.path.lexists(path):
            path.open("xb").close()
            path.unlink()
    except OSError as error:
        raise argparse.ArgumentTypeError(cannot_write(path, error)) from None
    return path


def refuse_to_overwrite(csv: Path | None, inputs: Iterable[str | Path]) -> None:
    if csv and os.path.realpath(csv) in map(os.path.realpath, inputs):
        raise ValueError(f"--csv would overwrite {csv}, which this command reads")


def chart_file(text: str) -> Path:
    if Path(text).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError("a chart's name must end in .png, .svg or .pdf")
    return new_file(text)


def _jobs(text: str) -> int:
    return ALL_CORES if text in ("all", "0", "-1") else count(text)
