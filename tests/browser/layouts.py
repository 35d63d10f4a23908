"""Positions that the browser tests play on, and how to put one on a table."""

from porch_widget import Game, Rules
from tests.support import position

# 7♥ fits on both black 8s; column 4 holds a run; column 7 is empty and K♦ could fill it.
CHOICES = position(
    "| 7H", "| 8S", "| 8C", "| TC 9D", "| AS", "| KD", "", waste="JH", stock="2S 6C JD"
)
LONGEST = position("| KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS", "| 3D", "| 3H", "| 9C", "| 9D")
STUCK_AFTER_A_PASS = position(
    *(f"| {card}" for card in ["5S", "5C", "9S", "9C", "KS", "KC", "7S"]),
    stock="7C 3S 3C",
)
ONE_TO_UNCOVER = position(
    "QS | KH", "KS QH", stock="KD KC", home="JS JH QD QC", rules=Rules(scoring="vegas")
)


def table_on(notebook, start, arguments=""):
    """Show a table on this position, and return a player at it."""
    notebook.run(f"from porch_widget import read_game; record = {record_of(start)!r}")
    return notebook.show(f"Table(game=read_game(record), {arguments})")


def record_of(start):
    return Game.from_position(start).record


def moves_played(notebook):
    return notebook.value("' '.join(map(str, table.game.moves))")


def assert_page_agrees(notebook, player):
    """The page shows every card where Python has it."""
    notebook.run("from porch_widget.scenes.snapshot import board_of")
    assert player.settled().piles() == notebook.value("board_of(table.game.view)['piles']")
