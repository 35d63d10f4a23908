"""Check the stored puzzles again, or find more.

    python -m scripts.mine_puzzles
    python -m scripts.mine_puzzles --deals 2000001 2001000 --draw 3 --source winning

The first retires each puzzle that today's playouts, habits or hint no longer bear out. The second
adds what it finds on those deals. No name ever passes to another position.
"""

import argparse
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from porch_widget import puzzles
from porch_widget.klondike import Rules
from porch_widget.puzzles import LEVELS, Theme
from porch_widget.puzzles.library import FILE_NAME
from porch_widget.puzzles.listed import ListedProblem
from porch_widget.puzzles.listing import Listing, read_listings, write_listings

from .puzzle_checks import Decision, Unfit, listed, rechecked
from .puzzle_sources import Source, decisions, overlooking, winning

SOURCES = {"overlooking": overlooking, "winning": winning}
CARDS_APART = 3


def puzzles_in(
    number: int, rules: Rules, source: Source, themes: Collection[Theme]
) -> Iterator[Listing]:
    taken: list[Decision] = []
    for decision in decisions(number, rules, source, themes):
        if all(differ(decision, earlier) for earlier in taken):
            with suppress(Unfit):
                yield listed(decision)
                taken.append(decision)


def differ(one: Decision, other: Decision) -> bool:
    """Two puzzles of one game are about other cards, with several turned up in between."""
    cards, others = ({each.answer.card, each.tempting.card} - {None} for each in (one, other))
    hidden = [sum(map(len, each.position.face_down)) for each in (one, other)]
    return not cards & others and abs(hidden[0] - hidden[1]) >= CARDS_APART


def add(listings: list[Listing], options: argparse.Namespace) -> None:
    counts = Counter(listing.theme for listing in listings)
    used = {ListedProblem(listing).deal for listing in listings}
    used_numbers = {deal.number for deal in used if deal}
    rules, (first, last) = Rules(options.draw, options.passes), options.deals
    for number in tqdm(sorted(set(range(first, last + 1)) - used_numbers), unit="deal"):
        for listing in puzzles_in(number, rules, SOURCES[options.source], options.themes):
            counts[listing.theme] += 1
            listings.append(listing._replace(name=f"{listing.theme}-{counts[listing.theme]}"))


def recheck(listings: list[Listing]) -> None:
    for place, listing in enumerate(tqdm(listings, unit="puzzle")):
        try:
            listings[place] = rechecked(listing)
        except Unfit as fault:
            tqdm.write(f"{listing.name} is retired: {fault}")
            listings[place] = listing._replace(standing="retired")


def print_counts(listings: list[Listing]) -> None:
    """A row of the table in docs/figures/puzzles.md for each theme."""
    offered = [ListedProblem(listing) for listing in listings if listing.standing == "ok"]
    for theme in (*Theme, None):
        own = [problem for problem in offered if theme in (None, problem.theme)]
        kinds = Counter(kind for one in own for kind in (one.draw, one.level, one.cost))
        plans = sum(problem.plan_length > 1 for problem in own)
        counts = (kinds[kind] for kind in (1, 3, *LEVELS))
        print(
            f"| {f'`{theme}`' if theme else 'all'}", *counts, plans, f"{kinds['game']} |", sep=" | "
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--deals", type=int, nargs=2, metavar=("FIRST", "LAST"))
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--passes", type=int, choices=(1, 3))
    parser.add_argument("--source", choices=SOURCES, default="overlooking")
    parser.add_argument("--themes", type=Theme, nargs="+", default=list(Theme))
    parser.add_argument("--file", type=Path, default=Path(puzzles.__file__).with_name(FILE_NAME))
    options = parser.parse_args()

    listings = read_listings(options.file.read_text(encoding="utf-8"))
    with suppress(KeyboardInterrupt):  # What is done by then is kept.
        if options.deals:
            add(listings, options)
        else:
            recheck(listings)
    listings.sort(key=lambda listing: list(Theme).index(Theme(listing.theme)))
    options.file.write_text(write_listings(listings), encoding="utf-8", newline="\n")
    print_counts(listings)


if __name__ == "__main__":
    main()
