"""Take the README's picture, of a table in JupyterLab: `python -m scripts.photograph_table`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.hosts import launch_chromium
from tests.browser.lab import Notebook, running_lab

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "table.png"

# Follows the hint into the middle of a game, and stops where it is about to uncover a card.
_PLAY_A_WHILE = """
from porch_widget import hint
game = table.game
while (advice := hint(game.view)).move and (game.move_count < 45 or advice.reason != "uncover"):
    table.play(advice.move)
"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        running_lab(Path(folder)) as lab,
    ):
        notebook = Notebook(launch_chromium(playwright), lab)
        player = notebook.show("Table(deal=815)")
        notebook.run(_PLAY_A_WHILE)
        player.press_button("Hint").root.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
