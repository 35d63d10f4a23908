"""The coach's takings under Vegas: `python -m benchmarks.vegas --draw 3 --games 3000`.

It plays the deals of `benchmarks.coach` for money. The baselines, on the same deals, are the hint
and the coach when it plays only to win. The score that it said to expect, at the start and at two
later moves, is set beside the score that it got.
"""

import argparse
from pathlib import Path

from porch_widget.advice.coaching import coach, is_reduced
from porch_widget.course import takings
from porch_widget.experiments import WinRate, play
from porch_widget.klondike import Game, Rules
from porch_widget.klondike.scoring import proposed_passes, vegas_score

from .coach import SELECTIONS, coached_games, deals_for


def score(game: Game) -> float:
    return vegas_score(game.position.cards_home)


def report_promises(games: list[Game]) -> None:
    # A move drawn from each game would favour the early moves of short games, which are lost.
    for move_count in (0, 30, 60):
        going = [game for game in games if game.move_count > move_count]
        errors = (score(one) - coach(one.after(move_count)).choices[0].dollars for one in going)
        print(f"got, less what it said after {move_count} moves: {takings(errors)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), default=3)
    parser.add_argument("--deals", choices=SELECTIONS, help="by default, plain shuffles")
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--asked", type=int, default=1000, help="how many games to question it on")
    parser.add_argument("--records", type=Path, help="a folder that keeps the games between runs")
    asked = parser.parse_args()
    vegas = Rules(asked.draw, proposed_passes("vegas", asked.draw), "vegas")
    print(f"{vegas}, {asked.deals or 'plain'} deals, {'un' * is_reduced()}compiled")
    played = {}
    for aim, rules in (("money", vegas), ("win", Rules(vegas.draw, vegas.passes))):
        records = asked.records and asked.records / f"{aim}-{rules.key}-{asked.deals or 'plain'}"
        deals = deals_for("benchmark", asked.deals, rules)
        played[f"coach, for {aim}"] = coached_games(deals, rules, asked.games, records)
    ours = played["coach, for money"]
    played["hint"] = [play("hint", game.deal, vegas) for game in ours]
    for name, games in played.items():
        print(f"{name}: {takings(map(score, games))}")
        print(f"  won {WinRate(sum(game.won for game in games), len(games))}")
        if games is not ours:
            gains = (score(one) - score(other) for one, other in zip(ours, games, strict=True))
            print(f"  playing for money gains {takings(gains)}")
    if asked.asked:
        report_promises(ours[: asked.asked])


if __name__ == "__main__":
    main()
