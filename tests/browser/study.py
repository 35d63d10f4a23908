"""Putting a replay, a review or a puzzle in the notebook, and reading where it stands."""

from playwright.sync_api import expect

from .audit import small_controls, violations

PHONE = "layout={'width': '360px'}"

_SPILLING = """(root) => {
  const edge = root.getBoundingClientRect();
  const outside = (box) => box.right > edge.right + 1 || box.bottom > edge.bottom + 1;
  const parts = root.querySelectorAll(".porch-plank, .porch-note, .porch-scrubber, .porch-tray");
  return [...parts].filter((part) => outside(part.getBoundingClientRect())).map((p) => p.className);
}"""


def study(notebook, expression, **games):
    """Show a widget, which may use these games by name, and return a player at it."""
    lines = [f"{name} = read_game({game.record!r})" for name, game in games.items()]
    notebook.run("\n".join(["from porch_widget import *", *lines]))
    player = notebook.show(expression)
    player.root.scroll_into_view_if_needed()
    return player


def slider(player):
    return player.root.get_by_role("slider")


def expect_step(player, step):
    expect(slider(player)).to_have_attribute("aria-valuenow", str(step))


def point_on_slider(player, share):
    box = player.root.locator(".porch-rail").bounding_box()
    return box["x"] + box["width"] * share, box["y"] + box["height"] / 2


def faults(player):
    """Whatever is hard to read, too small to touch, or cut off by the table's edge."""
    player.settled()
    return violations(player) + small_controls(player) + player.root.evaluate(_SPILLING)
