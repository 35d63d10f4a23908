"""Renew the stored measurements that are out of date, or else those that are named."""

import argparse
import time

from porch_widget.advice.coaching import is_reduced

from .table import MEASUREMENTS, changed_players, renew


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.measurements", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MEASUREMENTS))
    named = parser.parse_args().names
    if unknown := set(named) - set(MEASUREMENTS):
        parser.error(f"{unknown.pop()} is none of {', '.join(MEASUREMENTS)}")
    if is_reduced():
        parser.error("the kernels are not compiled: run python setup.py build_ext --inplace")
    for name in MEASUREMENTS:
        if name in named if named else changed_players(name):
            began = time.monotonic()
            renew(name)
            print(f"{name}: renewed in {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
