"""How fast the lab plays, what a second core adds, and whether its memory stays flat.

    python -m benchmarks.lab

The baseline is a bare loop of strategy and rules, with no guard, record or log. Games a second
are by CPU time. The speed-up is by the clock, so it needs a machine with two idle cores.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from porch_widget import Deal, Game
from porch_widget.experiments import compare
from porch_widget.experiments.strategies import BUILT_IN

SECONDS_ON_ONE_CORE = 5
ROUNDS = 7
# Not ru_maxrss, which a child inherits from its parent.
_PEAK = """
import sys
from porch_widget.experiments import compare
compare(lambda view: None, deals=int(sys.argv[1]), jobs=1, progress=False)
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
"""


def bare_loop(name: str, deals: int) -> None:
    for number in range(1, deals + 1):
        game = Game(Deal.numbered(number))
        while not game.won and (move := BUILT_IN[name](game.view)):
            game.play(move)


def lab(name: str, deals: int, jobs: int = 1) -> None:
    compare(name, deals=deals, jobs=jobs, progress=False)


def cpu_time() -> float:
    """Of this process and of the workers that it has ended."""
    return sum(os.times()[:4])


def seconds(clock: Callable[[], float], work: Callable[..., None], *arguments: object) -> float:
    began = clock()
    work(*arguments)
    return clock() - began


def time_two_cores(deals: int) -> None:
    """The speed-up of the lab, and of two bare loops, which is all that the machine can give."""
    start_up = seconds(time.perf_counter, lab, "hint", 8, 2)
    print(f"\nthe hint on {deals:,} deals; starting the workers: {start_up:.1f} s")
    with ProcessPoolExecutor(2) as pool:

        def bare_loops(name: str, deals: int, jobs: int) -> None:
            list(pool.map(bare_loop, [name] * jobs, [deals // jobs] * jobs))

        def speed_up(way: Callable[[str, int, int], None]) -> float:
            one, two = (seconds(time.perf_counter, way, "hint", deals, jobs) for jobs in (1, 2))
            return one / two

        bare_loops("hint", 8, 2)
        # In turns, so that a busy spell on the machine falls on both.
        rounds = [(speed_up(lab), speed_up(bare_loops)) for _ in range(ROUNDS)]
    for name, ratios in zip(("lab", "bare loops"), zip(*rounds, strict=True), strict=True):
        print(f"{name}: median {median(ratios):.2f}x, {min(ratios):.2f} to {max(ratios):.2f}")


def main() -> None:
    lab("hint", 2)
    rates = {}
    print("games a second on one core    lab   bare loop")
    for name, deals in (("simple", 1000), ("hint", 200)):
        rates[name], bare = (
            deals / seconds(cpu_time, way, name, deals) for way in (lab, bare_loop)
        )
        print(f"{name:<26} {rates[name]:6.0f} {bare:11.0f}")

    time_two_cores(round(SECONDS_ON_ONE_CORE * rates["hint"]))

    if sys.platform == "linux":
        print("\npeak memory, with a strategy that gives up at once")
        for deals in (1_000, 10_000):
            peak = subprocess.check_output([sys.executable, "-c", _PEAK, str(deals)], text=True)
            print(f"{deals:>7,} deals: {float(peak):.1f} MB")


if __name__ == "__main__":
    main()
