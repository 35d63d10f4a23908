"""Checks of what a table shows that hold for every scene and dialog."""

from pathlib import Path

_AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_SMALL = """(root) => [...root.querySelectorAll("button, input, textarea")]
  .filter((control) => control.checkVisibility())
  .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
  .map((control) => control.outerHTML)"""


def violations(player):
    """What axe-core finds wrong."""
    if not player.page.evaluate("'axe' in window"):
        player.page.evaluate(f"() => {{ const define = undefined; {_AXE.read_text('utf-8')} }}")
    found = player.root.evaluate("async (root) => (await axe.run(root)).violations")
    return [(fault["id"], node["html"][:200]) for fault in found for node in fault["nodes"]]


def small_controls(player):
    return player.root.evaluate(_SMALL)
