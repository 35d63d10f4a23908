"""The table's speed and size, beside a bare anywidget. Needs Chromium and a quiet machine.

python -m benchmarks.table [state] [start-up] [drag] [moves]
"""

import argparse
import compileall
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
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
_FIRST_TABLE = "from porch_widget import Table; table = Table()"
_WITH_OWN_SCRIPT = """
import anywidget
from porch_widget.widgets.front_end import built
class Table(anywidget.AnyWidget):
    _esm, _css = built("porch.js"), built("porch.css")
"""
_STATE_SIZES = """
import ipywidgets, json
for count in (1, 9):
    kept = [Table() for _ in range(count)]
    print(len(json.dumps(ipywidgets.Widget.get_manager_state())) / 1000)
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
for number in range(1, 11):
    table = Table(deal=number, draw=1 + 2 * (number % 2), save="benchmark")
    for move in solve(table.game.position).moves:
        if table.game.won:
            break
        began = time.perf_counter()
        table.play(move)
        ours.append(time.perf_counter() - began)
        time.sleep(0.015)
        began = time.perf_counter()
        bare.text = table._snapshot
        bares.append(time.perf_counter() - began)
        time.sleep(0.015)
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


def printed_by(code: str) -> bytes:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-c", code]
        return subprocess.check_output(command, env={**os.environ, "PORCH_HOME": home})


def start_up(code: str) -> list[float]:
    """The milliseconds and megabytes of a new interpreter that runs `code`."""
    return json.loads(printed_by(_START_UP.format(code)))


def measure_state() -> None:
    print(f"bundle: {sum(path.stat().st_size for path in _STATIC.iterdir()) / 1000:.1f} KB")
    kinds = {"tables": "from porch_widget import Table", "bare, with script": _WITH_OWN_SCRIPT}
    for name, code in kinds.items():
        one, ten = map(float, printed_by(code + _STATE_SIZES).split())
        print(f"widget state of {name}: {one:.0f} KB for one, {ten:.0f} KB for ten")


def time_start_up() -> None:
    compileall.compile_dir(_STATIC.parents[1], quiet=1)  # As pip did for the baseline.
    # In turns, so that a busy spell on the machine falls on both.
    runs = [start_up(_BARE) + start_up(_FIRST_TABLE) for _ in range(15)]
    bare_ms, bare_mb, ms, mb = map(statistics.median, zip(*runs, strict=True))
    print(f"bare anywidget: {bare_ms:.0f} ms, {bare_mb:.1f} MB")
    print(f"import and first Table(): {ms - bare_ms:+.0f} ms, {mb - bare_mb:+.1f} MB")


def time_moves(notebook: Notebook) -> None:
    names = ("a move, saved and sent", "bare: the same text sent")
    times = notebook.run(_BARE + _MOVES, "[ours, bares]")
    for name, seconds in zip(names, times, strict=True):
        cuts = statistics.quantiles(seconds, n=20)
        median, p95 = 1000 * cuts[9], 1000 * cuts[18]
        print(f"{name}: median {median:.2f} ms, p95 {p95:.2f} ms ({len(seconds)})")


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


def in_a_notebook(measure: Callable[[Notebook], None]) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        running_lab(Path(folder)) as lab,
    ):
        measure(Notebook(launch_chromium(playwright), lab))


def main() -> None:
    parts = {
        "state": measure_state,
        "start-up": time_start_up,
        "drag": partial(in_a_notebook, time_drag),
        "moves": partial(in_a_notebook, time_moves),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="all of them, if none is named")
    names = parser.parse_args().parts or list(parts)
    if unknown := [name for name in names if name not in parts]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(parts)}")
    for name in names:
        parts[name]()


if __name__ == "__main__":
    main()
