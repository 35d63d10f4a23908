"""The trainer, measured: `python -m benchmarks.insights naming|sound|skill|speed`.

naming  Is the habit named first, from 30 games, the one whose cure gains most?
sound   Is a player with no lapse accused of any?
skill   How many games does each measure take to tell two players apart?
speed   The time to analyse a game, and to open My progress.

The amateurs and deals here had no part in setting the prices.
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from statistics import fmean, median, variance

from benchmarks.amateurs import LAPSES, Amateur
from benchmarks.mistakes import coached_game
from porch_widget import Game, Rules, Table, insights, review
from porch_widget.advice.habits import Theme
from porch_widget.experiments import play
from porch_widget.solver.steps import run_to_end
from porch_widget.storage import SavedGame, open_store
from porch_widget.storage.coroutines import finish
from porch_widget.trainer.analysis import Analysis, analysis_steps
from porch_widget.trainer.costs import costly_habits
from porch_widget.trainer.history import History

GAMES, DEALS = 30, 4000
FIRST_SEED, FIRST_DEAL = 5000, 3_000_001
WORTH_CURING = {1: 2.0, 3: 1.0}
"""By draw. Below this many games in a hundred, `DEALS` cannot say which cure gains most."""
TO_TELL_APART = (1.96 + 0.84) ** 2
"""For a test at 5% to succeed four times in five."""


def deals_for(place: int, count: int = GAMES) -> range:
    return range(FIRST_DEAL + count * place, FIRST_DEAL + count * (place + 1))


def quickly(games: list[Game]) -> list[Analysis]:
    """Playouts change no count and no price, so a large trial does without them."""
    return [run_to_end(analysis_steps(game, quick=True)) for game in games]


def naming(draw: int, count: int) -> None:
    seen: Counter[str] = Counter()
    shortfalls = []
    for place in range(count):
        amateur = Amateur.drawn(FIRST_SEED + place, Rules(draw))
        gains = amateur.gains(DEALS)
        best, second = sorted(gains.values(), reverse=True)[:2]
        if best < WORTH_CURING[draw]:
            continue
        analyses = quickly(amateur.games(deals_for(place)))
        habits = costly_habits(analyses)
        gained = gains.get(habits[0].theme, 0) if habits else 0
        commonest = max(LAPSES, key=lambda t: sum(one.tallies[t].lapses for one in analyses))
        is_clear = best - second >= WORTH_CURING[draw] / 2
        seen.update(
            amateurs=1,
            right=gained == best,
            silent=not habits,
            commonest_right=gains.get(commonest) == best,
            clear=is_clear,
            clear_right=is_clear and gained == best,
            named=len(habits),
            not_theirs=sum(habit.theme not in gains for habit in habits),
            in_interval=sum(one.low <= gains.get(one.theme, 0) <= one.high for one in habits),
        )
        shortfalls.append(best - gained)
        if gained < best:
            true = {str(theme): round(gain, 1) for theme, gain in gains.items()}
            print(f"  missed {FIRST_SEED + place}: {true}, named {habits}", flush=True)
    print(f"Draw {draw}, of {count} drawn: {dict(seen)}; mean shortfall {fmean(shortfalls):.2f}")


def sound(draw: int, count: int) -> None:
    rules = Rules(draw)
    cured = [Amateur.drawn(FIRST_SEED + place, rules).cured(*LAPSES) for place in range(count)]
    named = [costly_habits(quickly(one.games(deals_for(n)))) for n, one in enumerate(cured)]
    print(f"Draw {draw}, {count} cured amateurs: {[habits for habits in named if habits]}")
    hint = insights([play("hint", number, rules) for number in deals_for(0)])
    coach = insights([coached_game(number, rules, guesses=64) for number in deals_for(0)])
    for name, found in (("hint", hint), ("coach", coach)):
        print(f"  the {name}: {found.habits}, gives away {found.given_away[draw].mean:.3f}")


def skill(draw: int, count: int) -> None:
    rules, quirks = Rules(draw), frozenset({"plans", "greedy"})
    some = (Theme.DIG_DEEP, Theme.NEEDLESS_WASTE, Theme.EVEN_FOUNDATIONS, Theme.EMPTY_COLUMN)
    players = {
        "no lapse": Amateur({}, "each move", quirks, rules),
        "four lapses, half the time": Amateur(dict.fromkeys(some, 0.5), "each move", quirks, rules),
        "four lapses, always": Amateur(dict.fromkeys(some, 1.0), "each move", quirks, rules),
        "no room, every other game": Amateur({Theme.NO_ROOM: 0.5}, "each game", quirks, rules),
    }
    measured = {}
    for place, (name, player) in enumerate(players.items()):
        found, wins = insights(player.games(deals_for(place, count))), player.win_rate(5 * DEALS)
        trends = found.given_away[draw].values, found.lost_to_habits[draw].values
        measured[name] = [(wins, wins * (1 - wins)), *((fmean(v), variance(v)) for v in trends)]
    print(f"Draw {draw}: wins, chances given away, lost to habits (games to tell from the first)")
    for name, measures in measured.items():
        cells = []
        for (mean, spread), (first, its_spread) in zip(measures, measured["no lapse"], strict=True):
            games = (
                TO_TELL_APART * (spread + its_spread) / (mean - first) ** 2 if mean != first else 0
            )
            cells.append(f"{mean:.1%} ({games:.0f})")
        print(f"  {name:28}", *cells)


def timed(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def speed(draw: int, count: int) -> None:
    amateurs = (Amateur.drawn(FIRST_SEED + place, Rules(draw)) for place in range(100 * count))
    played = (one.games(deals_for(place, 1))[0] for place, one in enumerate(amateurs))
    long_enough = (game.after(150) for game in played if game.move_count >= 150)
    games = [next(long_enough) for _ in range(count)]
    ways = {
        "analysis": lambda game: run_to_end(analysis_steps(game)),
        "quick analysis": lambda game: quickly([game]),
        "baseline, a review": review,
    }
    for name, way in ways.items():
        times = [timed(lambda: way(game)) for game in games[: 5 if way is review else None]]  # noqa: B023
        print(
            f"Draw {draw}, 150 moves, {name}: median {median(times):.3f} s, most {max(times):.3f}"
        )
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PORCH_HOME"] = folder
        fill_store(games, 1000)
        table = Table()
        for page in ("progress", "statistics"):
            times = [timed(lambda: ask(table, page)) for _ in range(11)]  # noqa: B023
            first, later = 1000 * times[0], 1000 * median(times[1:])
            print(f"  opening {page}, 1,000 games: {later:.0f} ms, the first time {first:.0f}")
        table.close()


def fill_store(games: list[Game], count: int) -> None:
    store, analyses = open_store(print), [run_to_end(analysis_steps(game)) for game in games]
    entries = [SavedGame(games[n % len(games)]).entry() for n in range(count)]
    entries = [entry if entry.won else entry._replace(status="lost") for entry in entries]
    store.backend.write({entry.key: entry.to_json() for entry in entries})
    history = finish(History.load(store))
    for place, entry in enumerate(entries):
        history.keep(entry, analyses[place % len(games)])


def ask(table: Table, page: str) -> None:
    """As a page would, under a new name each time."""
    heading = {"sender": f"view {time.perf_counter_ns()}", "number": 1, "revision": 0}
    table._handle_custom_msg({"type": page, **heading}, [])


def main() -> None:
    parts = {
        "naming": (naming, 80),
        "sound": (sound, 10),
        "skill": (skill, 100),
        "speed": (speed, 20),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--draw", type=int, choices=(1, 3), help="both by default")
    parser.add_argument("--count", type=int, help="of amateurs, or for skill and speed, of games")
    options = parser.parse_args()
    part, count = parts[options.part]
    for draw in [options.draw] if options.draw else (1, 3):
        part(draw, options.count or count)


if __name__ == "__main__":
    main()
