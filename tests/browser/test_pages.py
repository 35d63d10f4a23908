"""Pages that are not plain: mirrored, scaled, recoloured, or with the table in a box."""

import io

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from .layouts import CHOICES, moves_played, table_on
from .player import column

_RESTYLE = "(root, style) => { root.parentElement.style.cssText = style }"


def colours_of(locator):
    """Red, green and blue of each pixel inside the border, from 0 to 1."""
    return imread(io.BytesIO(locator.screenshot()))[6:-6, 6:-6, :3].reshape(-1, 3)


@pytest.mark.parametrize(
    "style",
    ["transform: scale(0.6); transform-origin: 0 0", "zoom: 0.7", "zoom: 1.3", "direction: rtl"],
)
def test_drags_and_taps_land_on_a_page_that_is_scaled_or_mirrored(notebook, style):
    player = table_on(notebook, CHOICES)
    player.root.evaluate(_RESTYLE, style)
    player.settled().root.scroll_into_view_if_needed()
    assert player.card("KD").bounding_box()["x"] == player.place(column(6)).bounding_box()["x"]
    player.play_by_drag("KD-7")
    player.play_by_taps("7H-3")
    assert moves_played(notebook) == "KD-7 7H-3"


def test_dark_forced_colours_leave_the_cards_their_own(notebook):
    player = table_on(notebook, CHOICES)
    notebook.page.emulate_media(forced_colors="active", color_scheme="dark")
    try:
        spade, heart = colours_of(player.card("8S")), colours_of(player.card("7H"))
        assert (spade.max(axis=1) < 0.3).mean() > 0.05 and (spade.min(axis=1) > 0.9).mean() > 0.5
        assert (heart[:, 0] - heart[:, 1] > 0.4).mean() > 0.05
        expect(player.press_button("Hint").note).to_have_css("background-color", "rgb(0, 0, 0)")
        expect(player.note).to_have_css("color", "rgb(255, 255, 255)")
    finally:
        notebook.page.emulate_media(forced_colors="null", color_scheme="null")


@pytest.mark.parametrize(
    ("children", "beside"),
    [("table", 0), ("table, Button()", 152), ("VBox([table]), VBox([Button()])", 152)],
)
def test_a_table_in_a_row_takes_the_width_that_its_neighbours_leave(notebook, children, beside):
    whole = notebook.show("Table(deal=815)").root.bounding_box()["width"]
    notebook.run_cell(f"from ipywidgets import Button, HBox, VBox; HBox([{children}])")
    assert notebook.player().root.bounding_box()["width"] == pytest.approx(whole - beside, abs=10)


def test_a_table_in_a_row_keeps_a_width_that_it_was_given(notebook):
    notebook.run("table = Table(deal=815, layout={'width': '400px'})")
    notebook.run_cell("from ipywidgets import HBox; HBox([table])")
    assert notebook.player().root.bounding_box()["width"] == 400


def test_columns_show_their_numbers(notebook):
    player = table_on(notebook, CHOICES, "left_handed=True")
    shown = "(place) => getComputedStyle(place, '::before').content"
    numbers = [player.place(column(number)).evaluate(shown) for number in range(1, 8)]
    assert numbers == [f'"{number}"' for number in range(1, 8)]


def test_a_decision_that_shows_its_stock_has_readable_cards_on_a_phone(notebook):
    notebook.run("from porch_widget import Puzzle\nfrom porch_widget.course.exercises import *")
    notebook.run("table = Puzzle(decision_in('stock-order'), height=480)")
    notebook.run_cell("table.layout.width = '366px'; table")
    player = notebook.player()
    expect(player.root.locator(".porch-seen")).to_be_visible()
    assert player.place(column(1)).bounding_box()["width"] >= 45
