import nbformat

from porch_widget import solve
from porch_widget.hosting.tutorials import shipped_folder


def test_the_example_says_won_until_the_next_deal():
    names = {}
    for cell in nbformat.read(shipped_folder() / "embedding.ipynb", 4).cells[1:]:
        exec(cell.source, names)
    table, latest = names["table"], names["latest"]
    table.deal = 815
    for move in solve(table.game.position).moves:
        if table.status != "won":
            table.play(move)
    assert latest.value == "Won!"
    names["deal"].click()
    assert (table.status, latest.value) == ("playing", "")
    table.play("d")
    assert latest.value == "Last move: d"
    table.close()
