"""The site beside a bare Pyodide page and native Python: python -m benchmarks.site"""

import argparse
import functools
import gzip
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from porch_widget.hosting.site.folder import write_site
from porch_widget.hosting.site.runtime import find_pyodide
from tests.browser.commands import Visitor
from tests.browser.hosts import launch_chromium
from tests.site_folder import Files, file_server, write_lesson

BARE_PAGE = """<!DOCTYPE html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
window.playable = window.done = performance.now();
</script>"""

# Turns the stock as soon as there are cards, and notes that, and when Python has counted the move.
FIRST_MOVE = """window.moves = sessionStorage.visits = +(sessionStorage.visits ?? 0) + 1;
new MutationObserver(() => {
  const root = document.querySelector(".porch-table:has([data-card])");
  if (!root || window.done) return;
  if (!window.pressed) {
    window.pressed = true;
    // The frame after the next is the first that begins with the cards on the screen.
    requestAnimationFrame(() => requestAnimationFrame(() => (window.playable = performance.now())));
    const key = new KeyboardEvent("keydown", { key: "d", code: "KeyD", bubbles: true });
    root.querySelector(".porch-place").dispatchEvent(key);
  } else if (root.querySelector(".porch-facts").textContent.includes(`${window.moves} move`)) {
    window.done = performance.now();
  }
}).observe(document, { subtree: true, childList: true, attributes: true });"""

# Asks the coach about a new deal, and turns the stock at a random moment while it thinks.
MOVE_WHILE_THINKING = """async ([wait, coached]) => {
  const root = document.querySelector(".porch-table");
  const key = new KeyboardEvent("keydown", { key: "d", code: "KeyD", bubbles: true });
  const answered = () => new Promise((resolve) => new MutationObserver((_, watching) => {
    if (root.dataset.pending === "0") resolve(watching.disconnect());
  }).observe(root, { attributeFilter: ["data-pending"] }));
  const press = async (label, rest) => {
    [...root.querySelectorAll("button")].find((one) => one.textContent === label).click();
    await answered();
    await new Promise((resolve) => setTimeout(resolve, rest));
  };
  await press("New", 150);
  if (coached) await press("Coach", wait);
  const thinking = !!root.querySelector(".porch-note[data-tone=thinking]");
  const began = performance.now();
  root.querySelector(".porch-place").dispatchEvent(key);
  await answered();
  return thinking === coached ? performance.now() - began : null;
}"""

TABLE = "from porch_widget import Table\nTable(winnable=False, controls=['new', 'coach'])"

SEARCHES = """
import json, time
from porch_widget import Deal, Game, Rules, coach, solve

def timed(search, games):
    seconds, answers = [], []
    for game in games:
        began = time.perf_counter()
        answers.append(str(search(game)))
        seconds.append(time.perf_counter() - began)
    return seconds, answers

games = [Game(Deal.numbered(number), Rules(draw)) for number in range(1, 21) for draw in (1, 3)]
other = Game(Deal.numbered(815))
solve(other.position), coach(other)
found = {
    "solver": timed(lambda game: solve(game.position, 200_000), games),
    "coach": timed(coach, games[:20]),
}
print(json.dumps(found))
"""


class Host(Files):
    """Compresses what a usual host would, notes what it sends, and may be on a slow line."""

    sent: list[tuple[float, int]]
    bytes_a_second = 0.0
    free_at = 0.0

    def send_head(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self.send_error(404)
        compressed = path.suffix not in (".bin", ".zip", ".png")
        body = zipped(path) if compressed else path.read_bytes()
        self.sent.append((time.time(), len(body)))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")  # As GitHub Pages does.
        if compressed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), 2**16):
            part = body[start : start + 2**16]
            if self.bytes_a_second:
                Host.free_at = max(Host.free_at, time.time()) + len(part) / self.bytes_a_second
                time.sleep(max(0, Host.free_at - time.time()))
            self.wfile.write(part)
        return None


@functools.cache
def zipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes())


def visit(visitor: Visitor, url: str) -> tuple[float, float, float]:
    """Seconds until a card can be picked up and until done; MB of every file begun by then."""
    Host.sent, page = [], visitor.page
    page.goto(url, wait_until="commit")
    page.wait_for_function("window.done && window.playable", polling=200, timeout=300_000)
    playable, done, origin = page.evaluate("[playable, done, performance.timeOrigin]")
    size = sum(size for at, size in Host.sent if at < (origin + done) / 1000)
    return playable / 1000, done / 1000, size / 1e6


def two_visits(browser, url: str) -> tuple[float, ...]:
    with Visitor(browser) as visitor:
        visitor.context.add_init_script(FIRST_MOVE)
        first = visit(visitor, url)
        if "/site/" in url:
            visitor.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        return *first, visit(visitor, url)[0]


def loading(browser, url: str, rounds: int) -> None:
    pages = {"the site": "site/", "a bare Pyodide page": "bare/"}
    print(f"| | {' | '.join(pages)} | ratio |\n| --- | ---: | ---: | ---: |")
    two_visits(browser, f"{url}/bare/")  # The host compresses each file once.
    for line, megabits in (("no limit", 0), ("20 Mbit/s", 20)):
        Host.bytes_a_second = megabits * 1e6 / 8
        visits = [
            [two_visits(browser, f"{url}/{page}") for page in pages.values()] for _ in range(rounds)
        ]
        medians = [
            map(statistics.median, zip(*one, strict=True)) for one in zip(*visits, strict=True)
        ]
        playable, seconds, megabytes, returning = zip(*medians, strict=True)
        print(row(f"seconds until a card can be picked up, {line}", *playable))
        print(row("the same, returning", *returning))
        print(row("seconds until the first move is counted", *seconds))
    print(row("MB downloaded before it", *megabytes))
    Host.bytes_a_second = 0


def searching(browser, url: str, rounds: int) -> None:
    print("\n| Seconds | the site | native | ratio |\n| --- | ---: | ---: | ---: |")
    runs = []
    with Visitor(browser, service_workers="block") as visitor:
        for _ in range(rounds):
            visitor.page.goto(f"{url}/site/lessons/searches/")
            printed = visitor.page.locator(".site-output > pre").inner_text(timeout=900_000)
            # A new process each time, since the coach remembers its answers.
            native = subprocess.check_output([sys.executable, "-c", SEARCHES])
            runs.append((json.loads(printed), json.loads(native)))
    for name in runs[0][0]:
        assert all(site[name][1] == native[name][1] for site, native in runs), "the answers differ"
        sides = (zip(*(run[side][name][0] for run in runs), strict=True) for side in (0, 1))
        print(row(name, *(sum(map(min, times)) for times in sides)))


def moving(browser, url: str, tries: int) -> None:
    with Visitor(browser, reduced_motion="reduce") as visitor:
        visitor.open(f"{url}/site/lessons/coach/")
        waits = [7 * number % 30 for number in range(tries)]
        pairs = [
            [visitor.page.evaluate(MOVE_WHILE_THINKING, [wait, asked]) for asked in (True, False)]
            for wait in waits
        ]
    thinking, idle = (list(filter(None, times)) for times in zip(*pairs, strict=True))
    print(f"\n| ms, {len(thinking)} moves | the coach thinking | idle | ratio |")
    print("| --- | ---: | ---: | ---: |")
    print(row("median", *map(statistics.median, (thinking, idle))))
    print(row("p95", *(statistics.quantiles(times, n=20)[-1] for times in (thinking, idle))))


def row(name: str, ours: float, other: float) -> str:
    return f"| {name} | {ours:.2f} | {other:.2f} | {ours / other:.2f}× |"


def main() -> None:
    parts = {"loading": (loading, 5), "searching": (searching, 3), "moving": (moving, 150)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--rounds", type=int)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        lesson = write_lesson(folder / "searches.ipynb", SEARCHES)
        write_site(folder / "site", [lesson, write_lesson(folder / "coach.ipynb", TABLE)])
        (shutil.copytree(find_pyodide(), folder / "bare") / "index.html").write_text(BARE_PAGE)
        Host.sent, browser = [], launch_chromium(playwright)
        with file_server(folder, Host) as url:
            for name, (measure, rounds) in parts.items():
                if arguments.only in (None, name):
                    measure(browser, url, arguments.rounds or rounds)


if __name__ == "__main__":
    main()
