"""Verdicts, speed and lines beside other solvers: `python -m benchmarks.solver`.

The deals and their verdicts are the sample in verdicts.tsv. `--outside FOLDER` takes another
solver's in their place: random.txt, with a deal a line; random-draw1.tsv and random-draw3.tsv,
with a `verdict` column; and shortest.tsv, with the fewest moves that win some deals.

`--rival NAME=COMMAND` races another solver. COMMAND may hold {draw} and {budget}. It gets deals on
standard input, one a line, and prints for each what `porch solve --json` does, with `seconds` the
CPU time of its search alone.
"""

import argparse
import csv
import json
import shlex
import subprocess
import time
from collections import Counter
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from benchmarks.verdicts import DEALS, verdicts_under
from porch_widget.formats import read_deal, write_deal
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.solver import COMPILED, solve
from porch_widget.solver.searching import search_steps
from porch_widget.solver.steps import run_to_end

SETTLED_IN = 10**6
PYKSOLVE_STATES = 100_000


class Result(NamedTuple):
    verdict: str
    nodes: int | None
    seconds: float
    moves: int


def ours(deals: list[Deal], draw: int, budget: int) -> list[Result]:
    results, shortening = [], []
    for deal in deals:
        start = deal.position(Rules(draw))
        began = time.process_time()
        verdict, _, nodes = run_to_end(search_steps(start, SETTLED_IN))
        if verdict == "undecided":
            # The budget shapes the search, so a larger one is a run of its own.
            began = time.process_time()
            verdict, _, nodes = run_to_end(search_steps(start, budget))
            nodes = max(nodes, SETTLED_IN + 1)
        searched = time.process_time()
        moves = len(solve(start, SETTLED_IN).moves) if verdict == "winnable" else 0
        if moves:
            shortening.append(time.process_time() - searched)
        results.append(Result(verdict, nodes, searched - began, moves))
    print(f"solve() with its short line: median {median(shortening) * 1000:.0f} ms")
    return results


def pyksolve(deals: list[Deal], draw: int) -> list[Result]:
    from pyksolve.solver import Solitaire, SolveResult

    verdicts = {SolveResult.CouldNotComplete: "undecided", SolveResult.Impossible: "lost"}
    results = []
    for deal in deals:
        solver = Solitaire()
        solver.draw_count = draw
        solver.load_solitaire(write_deal(deal, "digits").strip())
        solver.reset_game()
        began = time.process_time()
        verdict = verdicts.get(solver.solve_fast(0, 0, PYKSOLVE_STATES), "winnable")
        moves = solver.moves_made_normalized_count if verdict == "winnable" else 0
        results.append(Result(verdict, None, time.process_time() - began, moves))
    return results


def rival(command: str, deals: list[Deal], draw: int, budget: int) -> list[Result]:
    words = [word.format(draw=draw, budget=budget) for word in shlex.split(command)]
    text = "".join(f"{deal}\n" for deal in deals)
    done = subprocess.run(words, input=text, capture_output=True, encoding="utf-8", check=True)
    rows = map(json.loads, done.stdout.splitlines())
    return [Result(row["verdict"], row["nodes"], row["seconds"], len(row["moves"])) for row in rows]


def report(name: str, results: list[Result], truth: list[str]) -> None:
    settled = [result for result in results if result.verdict != "undecided"]
    wrong = sum(
        {result.verdict, known} == {"winnable", "lost"}
        for result, known in zip(results, truth, strict=False)
    )
    parts = [f"{dict(Counter(result.verdict for result in results))}", f"{wrong} wrong"]
    if nodes := [result.nodes for result in settled if result.nodes]:
        counts = [sum(each <= limit for each in nodes) for limit in (10**4, 10**5, SETTLED_IN)]
        parts.append(f"settled in 10^4, 10^5, 10^6 nodes: {counts}")
    easiest = len(results) * 95 // 100
    if len(settled) >= easiest:
        seconds = sum(sorted(result.seconds for result in settled)[:easiest])
        parts.append(f"easiest {easiest} in {seconds:.3f} s")
    parts.append(f"all in {sum(result.seconds for result in results):.2f} s")
    if lines := [result.moves for result in results if result.moves]:
        parts.append(f"median line {median(lines):g}, longest {max(lines)}")
    print(f"{name}: {'; '.join(parts)}", flush=True)


def known(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def deals_with_verdicts(draw: int, most: int, folder: Path | None) -> tuple[list[Deal], list[str]]:
    if folder is None:
        sample = verdicts_under(Rules(draw))
        numbers = range(1, min(most, DEALS) + 1)
        return list(map(Deal.numbered, numbers)), [sample[number] for number in numbers]
    lines = (folder / "random.txt").read_text(encoding="utf-8").splitlines()
    verdicts = [row["verdict"] for row in known(folder / f"random-draw{draw}.tsv")]
    return [Deal(line.split()) for line in lines[:most]], verdicts


def compare_with_shortest(folder: Path) -> None:
    ratios, with_turning_over = [], []
    for row in known(folder / "shortest.tsv"):
        if row["verdict"] == "winnable":
            rules = Rules(int(row["draw"]), 1 if row["passes"] == "1" else None)
            game = Game(read_deal(row["digits"]), rules)
            for move in solve(game.position).moves:
                game.play(move)
            if not game.won:
                raise SystemExit(f"No line was found for {row['digits']}.")
            # The known counts leave out turning the waste over.
            counted = game.move_count - (game.position.pass_number - 1)
            ratios.append(counted / int(row["fewest_moves"]))
            with_turning_over.append(game.move_count / int(row["fewest_moves"]))
    print(
        f"Our line over the fewest moves, {len(ratios)} deals: mean {mean(ratios):.3f}, "
        f"worst {max(ratios):.3f}; mean {mean(with_turning_over):.3f} if turning over counts"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--budget", type=int, default=2 * SETTLED_IN)
    parser.add_argument("--pyksolve-deals", type=int, default=50, help="it is slow; 0 skips it")
    parser.add_argument("--rival", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--outside", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    print("compiled" if COMPILED else "uncompiled")
    if arguments.pyksolve_deals and not find_spec("pyksolve"):
        print("pyksolve is not installed, and is left out.")
        arguments.pyksolve_deals = 0
    if arguments.outside:
        compare_with_shortest(arguments.outside)
    for draw in (1, 3):
        print(f"\nDraw {draw}")
        deals, truth = deals_with_verdicts(draw, arguments.deals, arguments.outside)
        results = ours(deals, draw, arguments.budget)
        report("porch", results, truth)
        for name, _, command in (text.partition("=") for text in arguments.rival):
            report(name, rival(command, deals, draw, arguments.budget), truth)
        if few := arguments.pyksolve_deals:
            report(f"porch, first {few}", results[:few], truth)
            report(f"pyksolve, first {few}", pyksolve(deals[:few], draw), truth)


if __name__ == "__main__":
    main()
