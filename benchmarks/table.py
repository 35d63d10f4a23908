"""The table's speed and size, beside a bare anywidget. Needs Chromium and a quiet machine."""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.hosts import launch_chromium
from tests.browser.lab import Notebook, running_lab
from tests.browser.layouts import LONGEST, table_on

_STATIC = Path(__file__).resolve().parents[1] / "porch_widget" / "widgets" / "static"

_BARE = """
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = "export default { render() {} }"
    text = traitlets.Unicode().tag(sync=True)
bare = Bare()
"""
_START_UP = """
import json, time
began = time.perf_counter()
{}
seconds = time.perf_counter() - began
import psutil
print(json.dumps([1000 * seconds, psutil.Process().memory_info().rss / 1e6]))
"""
# Runs in the kernel, so that sending the snapshot is timed too.
_MOVES = """
import time
from porch_widget import solve
ours, bares = [], []
for number in range(1, 41):
    table = Table(deal=number, draw=1 + 2 * (number % 2), save="benchmark")
    for move in solve(table.game.position).moves:
        if table.game.won:
            break
        began = time.perf_counter()
        table.play(move)
        between = time.perf_counter()
        bare.text = table._snapshot
        ours.append(between - began)
        bares.append(time.perf_counter() - between)
    table.close()
"""
_RECORD_FRAMES = """() => {
  const times = (window.frameTimes = []);
  const note = (time) => {
    times.push(time);
    if (window.frameTimes === times) requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}"""


def start_up(code: str) -> tuple[float, float]:
    """Median milliseconds and megabytes of a new interpreter that runs `code`."""
    runs = []
    for _ in range(15):
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-c", _START_UP.format(code)]
            output = subprocess.check_output(command, env={**os.environ, "PORCH_HOME": home})
        runs.append(json.loads(output))
    milliseconds, megabytes = map(statistics.median, zip(*runs, strict=True))
    return milliseconds, megabytes


def time_moves(notebook: Notebook) -> None:
    ours, bares = notebook.run(_BARE + _MOVES, "[ours, bares]")
    for name, seconds in (("a move, saved and sent", ours), ("bare: the same text sent", bares)):
        cuts = statistics.quantiles(seconds, n=20)
        print(f"{name}: median {1000 * cuts[9]:.2f} ms, p95 {1000 * cuts[18]:.2f} ms ({len(ours)})")


def time_drag(notebook: Notebook) -> None:
    player, page = table_on(notebook, LONGEST), notebook.page
    x, y = player.point("KS")
    for name, dragging in (("bare: the pointer alone", False), ("dragging 13 cards", True)):
        page.mouse.move(x, y)
        page.evaluate(_RECORD_FRAMES)
        if dragging:
            page.mouse.down()
        for step in range(600):
            page.mouse.move(x + 250 - 250 * math.cos(step / 30), y + 60 * math.sin(step / 30))
        times = page.evaluate("window.frameTimes")
        page.mouse.up()
        frames = [after - before for before, after in pairwise(times)]
        long = sum(frame > 33 for frame in frames)
        print(f"{name}: {long} of {len(frames)} frames over 33 ms, longest {max(frames):.0f} ms")


def main() -> None:
    print(f"bundle: {sum(path.stat().st_size for path in _STATIC.iterdir()) / 1000:.1f} KB")
    bare, ours = start_up(_BARE), start_up("from porch_widget import Table; table = Table()")
    print(f"bare anywidget: {bare[0]:.0f} ms, {bare[1]:.1f} MB")
    print(f"import and first Table(): {ours[0] - bare[0]:+.0f} ms, {ours[1] - bare[1]:+.1f} MB")
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        running_lab(Path(folder)) as lab,
    ):
        browser = launch_chromium(playwright)
        time_drag(Notebook(browser, lab))
        time_moves(Notebook(browser, lab))


if __name__ == "__main__":
    main()
