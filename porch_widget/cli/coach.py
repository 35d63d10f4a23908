"""Advise on a position, even one whose hidden cards are not known."""

import argparse
from pathlib import Path

from ..klondike import Deal, Game, Memory, Unreadable
from ..text import capitalised
from .deals import source_of
from .options import add_rules, rules_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "position",
        nargs="+",
        metavar="FILE",
        help="a table with ?? for what is unknown, the seven cards of a new deal, a game record "
        "or a deal's number; in a file, or as it is (- for standard input)",
    )
    add_rules(parser)
    parser.add_argument("--move", help="judge this move instead, such as 7H-3, 7H-f or d")


def run(arguments: argparse.Namespace) -> int:
    from ..advice.coaching import coach
    from ..advice.judging import judge

    memory = _memory(arguments)
    if arguments.move:
        print(judge(memory, arguments.move))
        return 0
    advice = coach(memory)
    print(f"{memory.view.rules}\n{memory.view}\n\n{advice}")
    if len(advice.choices) > 1:
        print()
        for choice in advice.choices:
            print(f"{choice.figure:>9}  {capitalised(choice.label)}")
    return 0


def _memory(arguments: argparse.Namespace) -> Memory:
    from ..formats import read_position

    given = " ".join(arguments.position)
    if given.isdecimal():
        return Game(Deal.numbered(int(given)), rules_of(arguments)).memory
    source = source_of(given)
    is_a_name = isinstance(source, str) and Path(source).suffix[1:].isalpha() and " " not in source
    memory = read_position(Path(given) if is_a_name else source, rules_of(arguments))
    own = memory.view.rules
    if rules_of(arguments, own).key != own.key:
        raise Unreadable(f"that position has its own rules, {own}, which cannot be changed")
    return memory
