"""What saving costs, with no results stored and with 10,000: `python -m benchmarks.storage`.

With `--chromium PATH` it also times js/storage.ts on that browser's localStorage.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from porch_widget.klondike import Deal, Game
from porch_widget.klondike.record_reader import read_record
from porch_widget.storage import BrowserStore, SavedGame, Store
from porch_widget.storage.disk import SqliteStore
from porch_widget.storage.results import Result, write_export

MOVES = 150
RESULTS = (0, 10_000)
ROUNDS = 7

IN_THE_PAGE = """([fill, move]) => {
  localStorage.clear();
  const refused = [fill, move].map(porch.answer).find(Boolean);
  if (refused) throw new Error(refused.fault);
  const time = (times, work) => {
    const rounds = Array.from({ length: 7 }, () => {
      const start = performance.now();
      for (let count = 0; count < times; count++) work(count);
      return (performance.now() - start) / times;
    });
    return rounds.sort((a, b) => a - b)[3];
  };
  const text = move.entries["game:main"];
  const save = (count) => porch.answer({ type: "write", entries: { "game:main": text + count } });
  return {
    "browser: open": time(20, porch.opening),
    "browser: save a move": time(200, save),
    "browser: fetch the results": time(3, () => porch.answer({ type: "results", ticket: 1 })),
  };
}"""


def milliseconds(work: Callable[[], object], times: int) -> float:
    """CPU time for one call: the median of the rounds' means."""
    rounds = []
    for _ in range(ROUNDS):
        start = time.process_time()
        for _ in range(times):
            work()
        rounds.append((time.process_time() - start) / times * 1000)
    return median(rounds)


def long_game() -> Game:
    game, chance = Game(Deal.numbered(815)), random.Random(1)
    while game.move_count < MOVES:
        game.play(chance.choice(game.legal_moves()))
    return game


def fill(store: Store, results: int, game: Game) -> None:
    first = Result.of(SavedGame(game, seconds=123.4))
    rows = (first._replace(id=SavedGame(game).id, ended=first.ended + n) for n in range(results))
    store.import_results(write_export(rows))
    store.save("main", SavedGame(game))


def on_disk(results: int, game: Game) -> dict[str, float]:
    saved = SavedGame(game)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def resume() -> None:
            with SqliteStore(folder) as store:
                store.load_settings()
                store.load("main")

        def save() -> None:
            saved.seconds += 1  # SQLite would skip writing a row that had not changed.
            store.save("main", saved)

        with SqliteStore(folder) as store:
            fill(store, results, game)
        figures = {"disk: open, resume and close": milliseconds(resume, 20)}
        with SqliteStore(folder) as store:
            figures["disk: save a move"] = milliseconds(save, 1000)
            figures["disk: statistics"] = milliseconds(lambda: store.statistics(json.dumps), 1)
            if notices := store.take_notices():
                raise SystemExit(notices[0].text)
        figures["baseline: rewrite a plain file"] = milliseconds(
            lambda: (folder / "game.json").write_text(saved.to_json(), encoding="utf-8"), 200
        )
    return figures


def in_browser(results: int, game: Game, chromium: str) -> dict[str, float]:
    from playwright.sync_api import sync_playwright

    requests: list[object] = []
    store = BrowserStore(requests.append)
    store.receive({"type": "opening"})
    fill(store, results, game)
    bundle = ["node_modules/.bin/esbuild", "js/storage.ts", "--bundle", "--global-name=porch"]
    script = subprocess.check_output(bundle, encoding="utf-8", cwd=Path(__file__).parents[1])
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        blank = Path(name) / "blank.html"
        blank.write_text(f"<script>{script}</script>", encoding="utf-8")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(blank.as_uri())
        figures: dict[str, float] = page.evaluate(IN_THE_PAGE, [requests[0], requests[-1]])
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
        on_disk(results, game) | (in_browser(results, game, chromium) if chromium else {})
        for results in RESULTS
    )
    print(f"{'ms, by results stored':32}{RESULTS[0]:>10,}{RESULTS[1]:>10,}")
    for name in none:
        print(f"{name:32}{none[name]:10.3f}{many[name]:10.3f}")


if __name__ == "__main__":
    main()
