import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Rules, solve

from .layouts import assert_page_agrees


@pytest.mark.parametrize(
    ("way", "draw", "motion"),
    [
        pytest.param("drag", 3, "no-preference", marks=pytest.mark.slow),
        pytest.param("taps", 1, "reduce", marks=pytest.mark.slow),
        ("keys", 3, "reduce"),
    ],
)
def test_a_whole_game_is_won(notebook, way, draw, motion):
    notebook.page.emulate_media(reduced_motion=motion)
    solutions = ((n, solve(Deal.numbered(n).position(Rules(draw)))) for n in range(1, 50))
    number, line = next((n, found.moves) for n, found in solutions if found.verdict == "winnable")
    player = notebook.show(f"Table(deal={number}, draw={draw})")
    height = player.root.bounding_box()["height"]
    if way == "keys":
        player.place(0).focus()

    played = []
    for move in line:
        getattr(player, f"play_by_{way}")(move)
        played.append(str(move))
        if not any(None in pile for pile in player.piles()[6:]) and notebook.value(
            "table.game.won"
        ):
            break

    expect(player.banner).to_contain_text("You won!")
    expect(player.heard).to_contain_text("You won!")
    assert notebook.value("[str(move) for move in table.game.moves]")[: len(played)] == played
    assert notebook.value("table.status") == "won"
    assert player.root.bounding_box()["height"] == height
    assert_page_agrees(notebook, player)
