"""Find more puzzles, and add them to the stored ones. No name ever passes to another position.

python -m scripts.mine_puzzles 2000001 2001000 --draw 3 --source winning
"""

import argparse
from collections import Counter
from collections.abc import Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from tqdm import tqdm

from porch_widget.klondike import Rules
from porch_widget.puzzles import Problem, Theme
from porch_widget.puzzles.library import STORED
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
    used = {Problem(listing).deal for listing in listings}
    used_numbers = {deal.number for deal in used if deal}
    rules, (first, last) = Rules(options.draw, options.passes), options.deals
    for number in tqdm(sorted(set(range(first, last + 1)) - used_numbers), unit="deal"):
        for listing in puzzles_in(number, rules, SOURCES[options.source], options.themes):
            counts[listing.theme] += 1
            listings.append(listing._replace(name=f"{listing.theme}-{counts[listing.theme]}"))


def renewed(listing: Listing) -> Listing:
    try:
        return rechecked(listing)
    except Unfit as fault:
        if listing.standing == "ok":
            print(f"{listing.name} is retired: {fault}")
        return listing._replace(standing="retired")


def renew() -> None:
    """Give each puzzle today's chances, or retire it if the players no longer bear it out."""
    with ProcessPoolExecutor() as pool:
        store(list(pool.map(renewed, stored(), chunksize=20)))


def stored() -> list[Listing]:
    return read_listings(STORED.read_text(encoding="utf-8"))


def store(listings: list[Listing]) -> None:
    listings.sort(key=lambda listing: list(Theme).index(Theme(listing.theme)))
    STORED.write_text(write_listings(listings), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("deals", type=int, nargs=2, help="the first and the last")
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--passes", type=int, choices=(1, 3))
    parser.add_argument("--source", choices=SOURCES, default="overlooking")
    parser.add_argument("--themes", type=Theme, nargs="+", default=list(Theme))
    options, listings = parser.parse_args(), stored()
    with suppress(KeyboardInterrupt):  # What is found by then is kept.
        add(listings, options)
    store(listings)


if __name__ == "__main__":
    main()
