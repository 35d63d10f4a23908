"""Whom the review blames, and for what: `python -m benchmarks.blame`.

A careless player's losses should seldom be put down to luck, a sound player should seldom be
blamed, and a player with one bad habit should be told of that habit before any other.
"""

import argparse
from collections import Counter

from porch_widget import Game, Rules, review
from porch_widget.advice import hinted_move
from porch_widget.analysis.findings import Finding
from porch_widget.analysis.review import review_steps
from porch_widget.course.habits import LAPSES
from porch_widget.experiments import play
from porch_widget.solver import verdict_of


def losing_move(game: Game) -> Finding | None:
    """The finding for the move that lost the game, without the rest of the review."""
    for so_far in filter(None, review_steps(game)):
        if so_far.lost_at is None or so_far.findings:
            return next(iter(so_far.findings), None)
    return None


def losses(player: str, rules: Rules, numbers: range) -> str:
    counts: Counter[str] = Counter()
    for game in (play(player, number, rules) for number in numbers):
        counts["not won"] += not game.won
        if not game.won and (finding := losing_move(game)):
            before = game.after(finding.index)
            hinted = hinted_move(before.view)
            saving = hinted and verdict_of(before.position.play(hinted)) == "winnable"
            counts.update(["lost", finding.nature])
            counts["missed"] += bool(saving) and finding.nature == "bad luck"
    return (
        f"{player}, {rules}: {counts['not won']} not won, {counts['lost']} lost on the way, "
        f"{counts['mistake']} by a mistake; {counts['missed']} put down to luck, though the hint "
        "had a saving move"
    )


def told(lapser: str, numbers: range) -> str:
    """How often each habit is named among the key findings, in the games that were not won."""
    games = [game for number in numbers if not (game := play(LAPSES[lapser], number)).won]
    named = Counter(
        kind
        for game in games
        for kind in {str(one.kind) for one in review(game).key_findings if one.kind}
    )
    return f"{lapser}, in {len(games)} games not won: {dict(named.most_common())}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="how many, for each draw")
    parser.add_argument("--first", type=int, default=900_001, help="the first deal's number")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.deals)
    for player in ("simple", "hint"):
        for draw in (1, 3):
            print(losses(player, Rules(draw), numbers), flush=True)
    for lapser in ("plays every waste card", "never empties a column for a King"):
        print(told(lapser, numbers[: len(numbers) // 5]), flush=True)


if __name__ == "__main__":
    main()
