"""What each rule of the Draw 3 lesson is worth: `python -m benchmarks.draw_three`.

A player with all of the rules, beside the same player with one lapse, on plain shuffles that had
no part in choosing them. With --store, the outcomes go into the package, for the lesson to show.
"""

import argparse
from statistics import median

from porch_widget import Deal
from porch_widget.advice.mistakes import mistakes_in
from porch_widget.course.draw_three import KEEPER, LAPSES
from porch_widget.course.draw_three_worth import PLAYERS, cost_table, store_outcomes
from porch_widget.course.worth import FIRST_DEAL

GAMES_JUDGED = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--store", action="store_true")
    arguments = parser.parse_args()
    deals = [Deal.numbered(FIRST_DEAL + n) for n in range(arguments.deals)]
    outcomes = {}
    for name, player in PLAYERS.items():
        outcomes[name] = "".join(str(int(player.play(deal).won)) for deal in deals)
        print(f"{name}: {outcomes[name].count('1'):,} won", flush=True)
    table = cost_table(outcomes, LAPSES)
    print(table, f"With every rule: {table.keeper}", sep="\n")
    if arguments.store:
        store_outcomes(outcomes)
    games = list(map(KEEPER.play, deals[:GAMES_JUDGED]))
    mistakes = sum(len(mistakes_in(game)) for game in games)
    print(
        f"In its first {len(games)} games, the habits' detector objects to {mistakes} of "
        f"{sum(game.move_count for game in games):,} moves, and a win takes a median of "
        f"{median([game.move_count for game in games if game.won] or [0]):g}."
    )


if __name__ == "__main__":
    main()
