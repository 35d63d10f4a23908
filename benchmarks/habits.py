"""What each habit is worth: one player with all four, beside the same player with one lapse.

With --store, the counts go into the package, where the lessons show them.
"""

import argparse
import time

from porch_widget import Rules
from porch_widget.course.worth import FIRST_DEAL, STORED, measure, write_measures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--jobs", type=int, help="how many cores; all by default")
    parser.add_argument("--store", action="store_true")
    arguments = parser.parse_args()
    deals = range(FIRST_DEAL, FIRST_DEAL + arguments.deals)
    measures = []
    for rules in (Rules(), Rules(draw=3), Rules(passes=1)):
        start = time.perf_counter()
        measures.append(measure(rules, deals, arguments.jobs))
        print(f"{measures[-1]}\n({time.perf_counter() - start:.0f} s)\n", flush=True)
    if arguments.store:
        STORED.write_text(write_measures(measures), encoding="utf-8")


if __name__ == "__main__":
    main()
