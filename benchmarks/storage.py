"""What saving costs, with no games stored and with 10,000: `python -m benchmarks.storage`.

With `--chromium PATH` it also times js/storage.ts on that browser's IndexedDB.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from porch_widget import Table, history
from porch_widget.klondike import Deal, Game
from porch_widget.klondike.record_reader import read_record
from porch_widget.storage import SavedGame, Store, results
from porch_widget.storage.coroutines import finish
from porch_widget.storage.disk import Disk
from porch_widget.storage.rows import FINISHED, PLAYING, Changes
from porch_widget.storage.slots import MAIN, slot_key

MOVES = 150
GAMES = (0, 10_000)
ROUNDS = 7
PAGE = 30

IN_THE_PAGE = """async ([games, move, kinds, page]) => {
  const ask = async (request) => {
    const replies = await porch.answer({ changes: {}, prefixes: [], newest: 0, ...request });
    if (replies.at(-1).fault) throw new Error(replies.at(-1).fault);
  };
  const time = async (times, work) => {
    const rounds = [];
    for (let round = 0; round < 7; round++) {
      const start = performance.now();
      for (let count = 0; count < times; count++) await work(count);
      rounds.push((performance.now() - start) / times);
    }
    return rounds.sort((a, b) => a - b)[3];
  };
  await ask({ changes: JSON.parse(games) });
  const [key, text] = move;
  const moved = (n) => ({ [key + (n % 2)]: null, [key + ((n + 1) % 2)]: text, "slot:main": key });
  return {
    "browser: save a move": await time(40, (n) => ask({ changes: moved(n), prefixes: [key] })),
    "browser: open": await time(20, () => porch.opening().then(() => ask({ prefixes: [key] }))),
    "browser: list for My games": await time(20, () => ask({ prefixes: [kinds[0]], newest: page })),
    "browser: read every game": await time(1, () => ask({ prefixes: kinds })),
  };
}"""


def milliseconds(
    work: Callable[[], object], times: int, clock: Callable[[], float] = time.process_time
) -> float:
    """The time for one call: the median of the rounds' means."""
    rounds = []
    for _ in range(ROUNDS):
        start = clock()
        for _ in range(times):
            work()
        rounds.append((clock() - start) / times * 1000)
    return median(rounds)


def long_game() -> Game:
    game, chance = Game(Deal.numbered(815)), random.Random(1)
    while game.move_count < MOVES:
        game.play(chance.choice(game.legal_moves()))
    return game


def finished_games(count: int, game: Game) -> Changes:
    """Games that differ in every field that would: a repeated value is checked only once."""
    first, chance = SavedGame(game).entry("lost"), random.Random(1)
    entries = (
        first._replace(
            id=chance.randbytes(8).hex(),
            name=f"{chance.randbytes(4).hex()}-{MOVES}",
            played=first.played - 600 * number,
            deal=chance.randrange(1, 2**31),
            seconds=chance.randrange(9000) / 10,
            record=f"{game.record[:-8]}{number:08x}",
        )
        for number in range(count)
    )
    return {entry.key: entry.to_json() for entry in entries}


def on_disk(games: Changes, game: Game) -> dict[str, float]:
    saved = SavedGame(game.copy())
    with tempfile.TemporaryDirectory() as name:
        os.environ["PORCH_HOME"] = name
        store = Store(Disk())
        store.backend.write(games)

        def save() -> None:
            saved.game.redo() if saved.game.can_redo else saved.game.undo()
            store.save(saved, {slot_key(MAIN): None})

        def rewrite() -> None:
            with Path(name, "game.json").open("w", encoding="utf-8") as file:
                file.write(saved.entry().to_json())
                file.flush()
                os.fsync(file.fileno())

        figures = {
            "disk: save a move": milliseconds(save, 50),
            "disk: save a move, elapsed": milliseconds(save, 50, time.perf_counter),
            "baseline: rewrite and sync a file": milliseconds(rewrite, 50, time.perf_counter),
            "disk: Table(), and close it": milliseconds(lambda: Table().close(), 10),
            "disk: list for My games": milliseconds(lambda: finish(store.history(PAGE)), 20),
            "disk: history()": milliseconds(history, 1),
            "disk: statistics": milliseconds(lambda: finish(results.statistics(store)), 1),
        }
        if store.backend.unsaved or store.backend.take_notices():
            raise SystemExit(f"The store met trouble: {store.backend.unsaved or 'damage'}.")
        return figures | {"disk: megabytes": Disk().path.stat().st_size / 1e6}


def in_browser(games: Changes, game: Game, chromium: str) -> dict[str, float]:
    from playwright.sync_api import sync_playwright

    entry = SavedGame(game).entry()
    arguments = [json.dumps(games), [entry.key, entry.to_json()], [PLAYING, FINISHED], PAGE]
    bundle = ["node_modules/.bin/esbuild", "js/storage.ts", "--bundle", "--global-name=porch"]
    script = subprocess.check_output(bundle, encoding="utf-8", cwd=Path(__file__).parents[1])
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        blank = Path(name) / "blank.html"
        blank.write_text(f"<script>{script}</script>", encoding="utf-8")
        # A profile on disk, since a private window keeps IndexedDB in memory.
        profile = playwright.chromium.launch_persistent_context(
            Path(name) / "profile", executable_path=chromium
        )
        page = profile.new_page()
        page.goto(blank.as_uri())
        figures: dict[str, float] = page.evaluate(IN_THE_PAGE, arguments)
        profile.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chromium", metavar="PATH")
    chromium = parser.parse_args().chromium
    game = long_game()
    record = game.record
    print(f"A game of {MOVES} moves has a record of {len(record)} characters,")
    print(f"written in {milliseconds(lambda: game.record, 500):.3f} ms", end=" ")
    print(f"and read in {milliseconds(lambda: read_record(record), 20):.2f} ms.\n")
    none, many = (
        on_disk(games, game) | (in_browser(games, game, chromium) if chromium else {})
        for games in (finished_games(count, game) for count in GAMES)
    )
    print(f"{'ms, by games stored':36}{GAMES[0]:>10,}{GAMES[1]:>10,}")
    for name in none:
        print(f"{name:36}{none[name]:10.3f}{many[name]:10.3f}")


if __name__ == "__main__":
    main()
