"""Find out whether a deal can be won, and how."""

from __future__ import annotations

import argparse
import json
import sys
import time
from collections import Counter
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..formats.reading import game_from
from ..klondike import Deal, Move, Position, Rules
from .deals import Start, Starts, add_deal
from .options import add_jobs, add_rules, count, rules_of
from .workers import in_order


class _Answer(NamedTuple):
    start: Start
    rules: Rules
    verdict: str
    moves: list[Move]
    nodes: int
    seconds: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal(parser)
    add_rules(parser)
    parser.add_argument(
        "--budget", type=count, metavar="NODES", help="give up on a deal after this many positions"
    )
    add_jobs(parser, default=1)
    parser.add_argument(
        "--json",
        action="store_true",
        help="print one object a line, with verdict, moves, nodes and seconds",
    )


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    starts = Starts(arguments.deal, arguments.input_format)
    # Counting reads the file an extra time, which is worth it only for a bar that is seen.
    total = starts.count() if sys.stderr.isatty() else None
    tasks = ((start, rules_of(arguments, start.rules)) for start in starts)
    answers = in_order(partial(_solved, arguments.budget), tasks, arguments.jobs)
    all_rules: set[Rules] = set()
    verdicts: Counter[str] = Counter()
    for answer in tqdm(
        answers, total=total, unit=" deals", leave=False, disable=total == 1 or None
    ):
        verdicts[answer.verdict] += 1
        all_rules.add(answer.rules)
        tqdm.write(_as_json(answer) if arguments.json else _in_words(answer))
        sys.stdout.flush()
    if verdicts.total() > 1 and not arguments.json:
        tally = ", ".join(
            f"{verdicts[name]:,} {name}" for name in ("winnable", "lost", "undecided")
        )
        rules = all_rules.pop() if len(all_rules) == 1 else "mixed rules"
        print(f"{verdicts.total():,} deals, {rules}: {tally}.")
    return starts.status


def _solved(budget: int | None, task: tuple[Start, Rules]) -> _Answer:
    from ..solver import solve

    start, rules = task
    position = game_from(start.table, rules).position
    began = time.perf_counter()
    solution = solve(position, budget)
    seconds = time.perf_counter() - began
    return _Answer(start, rules, solution.verdict, list(solution.moves), solution.nodes, seconds)


def _as_json(answer: _Answer) -> str:
    return json.dumps(
        {
            "index": answer.start.place,
            "verdict": answer.verdict,
            "moves": list(map(str, answer.moves)),
            "nodes": answer.nodes,
            "seconds": round(answer.seconds, 6),
        }
    )


def _in_words(answer: _Answer) -> str:
    (place, table, _), rules = answer.start, answer.rules
    number = table.number if isinstance(table, Deal) else None
    name = f"Deal {number}" if number else f"Entry {place}"
    effort = f"{answer.nodes:,} positions searched in {answer.seconds:.2f} s"
    if answer.verdict == "lost":
        return f"{name}, {rules}: lost. No way of playing wins it ({effort})."
    if answer.verdict == "undecided":
        return f"{name}, {rules}: undecided ({effort}). A larger --budget may settle it."
    heading = f"{name}, {rules}: winnable in {len(answer.moves)} moves ({effort})."
    return "\n".join([heading, *_steps(game_from(table, rules).position, answer.moves)])


def _steps(position: Position, moves: list[Move]) -> list[str]:
    """The line in words, a move a row, with turns of the stock that follow each other on one."""
    words = []
    for move in moves:
        words.append(position.describe(move))
        position = position.play(move)
    rows, number = [], 1
    for text, run in groupby(words):
        times = len(list(run))
        rows.append(f"{number:>5}. {text}" + f" {times} times" * (times > 1))
        number += times
    return rows
